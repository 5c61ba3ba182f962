//! The cards, and the game's clock and score.

pub(super) mod faces;
mod game;
mod rules;

use bevy::prelude::*;
use rand::seq::{SliceRandom, index};
use serde::Serialize;

use self::faces::Face;
pub(super) use self::game::{Game, Outcome};
pub(crate) use self::rules::{BoardSize, Rules};
use super::SCENE;
use crate::shell::scene::Scene;
use crate::shell::seed::SeededRng;

/// A card's size in world units.
pub(super) const CARD_SIZE: Vec2 = vec2(100.0, 120.0);
/// The distance from one card's centre to the next.
const PITCH: Vec2 = vec2(112.0, 132.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum CardState {
    Down,
    Up,
    Matched,
}

#[derive(Component, Clone, Copy, Debug)]
#[require(DespawnOnExit<Scene> = DespawnOnExit(SCENE))]
pub(super) struct Card {
    /// The card's column and row, from the top left.
    pub slot: UVec2,
    pub face: Face,
    pub state: CardState,
}

/// The card that the keyboard has chosen.
#[derive(Resource, Default)]
pub(super) struct Cursor {
    pub slot: UVec2,
    /// If true, the cursor is not drawn, because the mouse is in use.
    pub hidden: bool,
}

/// Tells the views of something to show and sound.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(super) enum GameEvent {
    Turned(UVec2),
    Paired,
    Missed,
    Ended(Outcome),
}

/// Deals shuffled pairs of different faces, in reading order.
pub(super) fn deal(size: BoardSize, rng: &mut SeededRng) -> Vec<Card> {
    let chosen = index::sample(rng, Face::COUNT, size.pairs() as usize);
    let mut faces = Vec::from_iter(chosen.into_iter().flat_map(|face| [Face(face); 2]));
    faces.shuffle(rng);
    size.slots()
        .zip(faces)
        .map(|(slot, face)| Card {
            slot,
            face,
            state: CardState::Down,
        })
        .collect()
}

// These methods give places in the world, whose origin is the middle of the board.
impl BoardSize {
    pub(super) fn area(self) -> Rect {
        Rect::from_center_size(Vec2::ZERO, self.last_slot().as_vec2() * PITCH + CARD_SIZE)
    }

    pub(super) fn centre_of(self, slot: UVec2) -> Vec2 {
        (slot.as_vec2() - self.last_slot().as_vec2() / 2.0) * PITCH * vec2(1.0, -1.0)
    }

    /// Returns the slot of the card at `point`, or `None` beside the board and between cards.
    pub(super) fn slot_at(self, point: Vec2) -> Option<UVec2> {
        self.slots()
            .find(|&slot| Rect::from_center_size(self.centre_of(slot), CARD_SIZE).contains(point))
    }
}
