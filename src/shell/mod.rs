//! What every scene shares: the clock, input, panels, sound, stored settings and scripted play.
//!
//! The shell knows no scene by name. Each hands it a [`scene::SceneEntry`].

pub(crate) mod clock;
pub(crate) mod flash;
pub(crate) mod input;
pub(crate) mod job;
pub(crate) mod launch;
pub(crate) mod layer;
pub(crate) mod options;
pub(crate) mod output;
pub(crate) mod picture;
pub(crate) mod playthrough;
pub(crate) mod power;
pub(crate) mod saver;
pub(crate) mod scene;
pub(crate) mod script;
pub(crate) mod seed;
pub(crate) mod settings;
pub(crate) mod sound;
mod startup_failure;
pub(crate) mod storage;
#[cfg(test)]
pub(crate) mod test_player;
pub(crate) mod ui;
pub(crate) mod viewport;
mod window;

use bevy::prelude::*;

/// Everything that runs with or without a picture.
fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        input::plugin,
        scene::plugin,
        viewport::plugin,
        layer::plugin,
        flash::plugin,
        ui::plugin,
        storage::plugin,
        settings::plugin,
        sound::plugin,
        (job::plugin, saver::plugin),
        playthrough::plugin,
        output::plugin,
        power::plugin,
        window::plugin,
    ));
}
