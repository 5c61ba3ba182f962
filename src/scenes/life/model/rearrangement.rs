//! The edits that carry cells to other places, and so take longer the more cells there are.

use super::hand::Ghost;
use super::shapes::turned_in_place;
use crate::automaton::{Error, Rect, Turn, Universe};

#[derive(Clone)]
pub(crate) enum Rearrangement {
    /// Turns the cells of the area about its middle.
    Turn(Rect, Turn),
    Place(Box<Ghost>),
}

impl Rearrangement {
    pub fn cells_carried(&self, board: &Universe) -> u128 {
        match self {
            Self::Turn(area, _) => board.copy(*area).population(),
            Self::Place(ghost) => ghost.pattern.population(),
        }
    }

    pub fn apply(&self, board: &mut Universe) -> Result<(), Error> {
        match self {
            Self::Turn(area, turn) => turn_within(board, *area, *turn),
            Self::Place(ghost) => ghost.place_on(board),
        }
    }
}

fn turn_within(board: &mut Universe, area: Rect, turn: Turn) -> Result<(), Error> {
    let mut part = board.copy(area);
    part.turn(turn)?;
    let (from, to) = (turn.of_rect(area), turned_in_place(area, turn));
    board.clear(area);
    board.paste(
        &part,
        to.x.saturating_sub(from.x),
        to.y.saturating_sub(from.y),
    )
}
