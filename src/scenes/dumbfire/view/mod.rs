//! Shows and sounds the game. Nothing here changes it.

mod arena;
mod bolts;
mod effects;
mod glyphs;
mod hud;
mod looks;
mod panel;
mod pieces;
mod report;
mod screens;
mod sound;

use bevy::prelude::*;

use super::SCENE;
use super::model::ARENA;
use crate::shell::ui::panel::Stage;
use crate::shell::ui::scoreboard::Strip;
use crate::shell::viewport::Viewport;

/// The glass reaches this far past the arena.
const RIM: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        hud::plugin,
        screens::plugin,
        panel::plugin,
        sound::plugin,
        report::plugin,
    ))
    .add_systems(Update, frame.run_if(in_state(SCENE)));
}

pub(super) fn picture_plugin(app: &mut App) {
    app.add_plugins((
        arena::plugin,
        glyphs::plugin,
        pieces::plugin,
        effects::plugin,
        bolts::plugin,
    ));
}

fn frame(stage: Res<Stage>, viewport: ResMut<Viewport>) {
    Strip::frame(ARENA.inflate(RIM).size(), &stage, viewport);
}
