//! The edits that take longer the more cells there are.

use super::ghost::{Ghost, PasteMode};
use super::shapes::turned_in_place;
use super::version::Version;
use crate::automaton::{Error, Rect, Turn, Universe};
use crate::shell::seed::SeededRng;

/// This share of a random soup's cells is alive.
pub(crate) const SOUP_LIVE_SHARE: f64 = 0.5;

/// An edit that may touch millions of cells, and so may have to run in the background.
#[derive(Clone)]
pub(crate) enum BulkEdit {
    /// Turns the cells of the area about its middle.
    Turn(Rect, Turn),
    /// Puts a ghost down. A stamp leaves it in the player's hand.
    Place {
        ghost: Box<Ghost>,
        mode: PasteMode,
        is_stamp: bool,
    },
    /// Runs the cells inside the area for a generation, or those outside it.
    Advance { area: Rect, is_inside: bool },
    /// Fills the area with random cells.
    Soup { area: Rect, rng: SeededRng },
}

impl BulkEdit {
    /// Estimates how many cells the edit handles.
    pub fn cell_count(&self, board: &Universe) -> u128 {
        match self {
            Self::Turn(area, _) => board.copy(*area).population(),
            Self::Place { ghost, .. } => ghost.pattern.population(),
            Self::Advance { .. } => board.population(),
            Self::Soup { area, .. } => u128::from(area.width) * u128::from(area.height) / 2,
        }
    }

    /// Returns the cells of `board` after the edit.
    pub fn applied_to(&self, board: &Version) -> Result<Universe, Error> {
        let mut cells = board.now.clone();
        match self {
            Self::Turn(area, turn) => turn_within(&mut cells, *area, *turn)?,
            Self::Place { ghost, mode, .. } => cells = ghost.placed_on(board, *mode)?,
            Self::Advance { area, is_inside } => cells.advance_part(*area, *is_inside)?,
            Self::Soup { area, rng } => {
                cells.fill_soup(*area, SOUP_LIVE_SHARE, &mut rng.clone())?
            }
        }
        Ok(cells)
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
