//! The edits that take longer the more cells there are.

use super::shapes::turned_in_place;
use super::tool::{Ghost, PasteMode};
use crate::automaton::{Error, Rect, Turn, Universe};
use crate::shell::seed::SeededRng;

pub(crate) const SOUP_LIVE_SHARE: f64 = 0.5;

#[derive(Clone)]
pub(crate) enum Rearrangement {
    /// Turns the cells of the area about its middle.
    Turn(Rect, Turn),
    Place {
        ghost: Box<Ghost>,
        mode: PasteMode,
        stays_in_hand: bool,
    },
    /// Runs the cells inside the area for a generation, or those outside.
    Advance { area: Rect, is_inside: bool },
    /// Fills the area with random cells: `afresh`, on a new board.
    Soup {
        area: Rect,
        afresh: bool,
        rng: SeededRng,
    },
}

impl Rearrangement {
    pub fn cells_carried(&self, board: &Universe) -> u128 {
        match self {
            Self::Turn(area, _) => board.copy(*area).population(),
            Self::Place { ghost, .. } => ghost.pattern.population(),
            Self::Advance { .. } => board.population(),
            Self::Soup { area, .. } => u128::from(area.width) * u128::from(area.height) / 2,
        }
    }

    /// Whether its result owes nothing to the cells that were there.
    pub fn is_afresh(&self) -> bool {
        matches!(self, Self::Soup { afresh: true, .. })
    }

    pub fn apply(&self, board: &mut Universe) -> Result<(), Error> {
        match self {
            Self::Turn(area, turn) => turn_within(board, *area, *turn),
            Self::Place { ghost, mode, .. } => ghost.place_on(board, *mode),
            Self::Advance { area, is_inside } => board.advance_part(*area, *is_inside),
            Self::Soup { area, afresh, rng } => {
                if *afresh {
                    *board = Universe::new(board.rule());
                }
                board.fill_soup(*area, SOUP_LIVE_SHARE, &mut rng.clone())
            }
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
