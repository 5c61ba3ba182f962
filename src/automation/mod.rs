//! Plays scripts, and writes what a run was asked for: pictures, sound and the report.

mod frame_times;
pub(crate) mod json;
mod off_screen;
mod outputs;
pub(crate) mod phase;
pub(crate) mod plan;
mod playback;
mod recording;
pub(crate) mod report;
pub(crate) mod script;
mod sound_recording;

use bevy::prelude::*;

use crate::shell::options::Options;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        playback::plugin,
        outputs::plugin,
        report::plugin,
        frame_times::plugin,
        recording::plugin,
        sound_recording::plugin,
    ));
    let options = app.world().resource::<Options>();
    if options.headless && options.has_picture() {
        app.add_plugins(off_screen::plugin);
    }
}
