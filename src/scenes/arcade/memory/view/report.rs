//! The report's `memory` object.

use bevy::prelude::*;

use crate::automation::report::{AddReport, Object, object};
use crate::scenes::arcade::memory::SCENE;
use crate::scenes::arcade::memory::model::{Card, Cursor, Game};
use crate::shell::viewport::Viewport;

pub(super) fn plugin(app: &mut App) {
    app.report(SCENE, "memory", report);
}

fn report(
    game: Res<Game>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    cards: Query<&Card>,
) -> Object {
    let size = game.rules.size;
    let mut cards = Vec::from_iter(&cards);
    cards.sort_by_key(|card| (card.slot.y, card.slot.x));
    let describe = |card: &Card| {
        let pixel = viewport
            .to_pixel(size.centre_of(card.slot))
            .round()
            .as_ivec2();
        object! {"x": pixel.x, "y": pixel.y, "face": card.face.0, "state": card.state}
    };
    object! {
        "cards": Vec::from_iter(cards.into_iter().map(describe)),
        "remaining_ms": game.remaining_ms(),
        "score": game.score(),
        "outcome": game.outcome(),
        "width": size.sides().x,
        "height": size.sides().y,
        "pairs": game.pairs_found,
        "misses": game.misses,
        "cursor": cursor.slot.to_array(),
    }
}
