//! Shows and sounds the game. Nothing here changes it.

mod arena;
mod bolts;
mod effects;
mod glyphs;
mod hud;
mod lettering;
mod looks;
mod panel;
mod pieces;
mod report;
mod screens;
mod sound;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        hud::plugin,
        screens::plugin,
        panel::plugin,
        sound::plugin,
        report::plugin,
    ));
}

pub(super) fn picture_plugin(app: &mut App) {
    crate::scenes::arcade::backdrop::plugin(app);
    app.add_plugins((
        arena::plugin,
        glyphs::plugin,
        pieces::plugin,
        effects::plugin,
        bolts::plugin,
    ));
}
