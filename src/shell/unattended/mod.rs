//! Serves a game that is left running, with a frame limit, a sleep timer and a screensaver.

pub(crate) mod fade;
pub(crate) mod frame_limit;
pub(crate) mod screensaver;
pub(crate) mod sleep;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        fade::plugin,
        frame_limit::plugin,
        screensaver::plugin,
        sleep::plugin,
    ));
}
