//! Shows and sounds the game. Nothing here changes it.

mod cards;
mod evening;
mod hud;
mod panel;
mod report;
mod sound;

use bevy::prelude::*;

use super::SCENE;
use super::model::{CARD_SIZE, Game};
use crate::shell::ui::panel::Stage;
use crate::shell::ui::scoreboard::Strip;
use crate::shell::viewport::Viewport;

/// A smaller board is framed as if it were this many cards across and down.
const MIN_CARDS_IN_VIEW: f32 = 2.8;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((hud::plugin, panel::plugin, sound::plugin, report::plugin))
        .add_systems(Update, frame.run_if(in_state(SCENE)));
}

pub(super) fn picture_plugin(app: &mut App) {
    app.add_plugins((cards::plugin, evening::plugin));
}

fn frame(game: Res<Game>, stage: Res<Stage>, viewport: ResMut<Viewport>) {
    let field = game
        .rules
        .size
        .area()
        .size()
        .max(CARD_SIZE * MIN_CARDS_IN_VIEW);
    Strip::frame(field, &stage, viewport);
}
