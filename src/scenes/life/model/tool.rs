//! What the player is in the middle of: a drag, or a pattern not yet put down.

use bevy::prelude::Resource;

use super::Place;
use super::shapes::{middle, shifted};
use crate::automaton::{Error, Rect, Rule, Turn, Universe};

#[derive(Resource, Default)]
pub(crate) struct Tool {
    pub gesture: Option<Gesture>,
    pub ghost: Option<Ghost>,
}

impl Tool {
    /// Time waits for a stroke or a move, which would otherwise fall apart under the pointer.
    pub fn holds_time(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke { .. } | Gesture::Move))
    }
}

/// The state that a stroke draws.
#[derive(Resource)]
pub(crate) struct Pen(pub u8);

impl Default for Pen {
    fn default() -> Self {
        Self(1)
    }
}

impl Pen {
    pub fn state_under(&self, rule: Rule) -> u8 {
        let has_palette = rule.states() > 2;
        if has_palette && usize::from(self.0) < rule.states() {
            self.0
        } else {
            1
        }
    }
}

/// What a drag does, which is settled as it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// `begun` once it has changed a cell, and so has its entry in the history.
    Stroke {
        state: u8,
        begun: bool,
    },
    /// It has dropped the selection, and becomes a stroke if it leaves this cell.
    Deselect(Place),
    Select {
        anchor: Place,
    },
    /// It carries the selection as a ghost.
    Move,
    Pan,
}

/// A pattern that follows the pointer until it is placed.
#[derive(Clone)]
pub(crate) struct Ghost {
    pub pattern: Universe,
    /// Around the pattern, in its own coordinates.
    frame: Rect,
    /// The cell of the pattern that is under the pointer.
    grip: Place,
    /// The cell of the board that is under the pointer.
    pub over: Place,
    /// What placing it clears first.
    pub lifted_from: Option<Rect>,
}

impl Ghost {
    /// Held by its middle. An empty pattern gives none.
    pub fn of(pattern: Universe, over: Place) -> Option<Self> {
        let frame = pattern.extent()?;
        Some(Self {
            pattern,
            frame,
            grip: middle(frame),
            over,
            lifted_from: None,
        })
    }

    pub fn lift(board: &Universe, area: Rect, grip: Place) -> Self {
        Self {
            pattern: board.copy(area),
            frame: area,
            grip,
            over: grip,
            lifted_from: Some(area),
        }
    }

    /// From the pattern's coordinates to the board's.
    pub fn offset(&self) -> Place {
        (self.over.0 - self.grip.0, self.over.1 - self.grip.1)
    }

    /// Where it would land.
    pub fn footprint(&self) -> Option<Rect> {
        shifted(self.frame, self.offset())
    }

    pub fn turn(&mut self, turn: Turn) -> Result<(), Error> {
        self.pattern.turn(turn)?;
        (self.frame, self.grip) = (turn.of_rect(self.frame), turn.of_cell(self.grip));
        Ok(())
    }

    pub fn place_on(&self, board: &mut Universe) -> Result<(), Error> {
        let (dx, dy) = self.offset();
        match self.lifted_from {
            Some(area) => board.clear(area),
            // On an empty board there is no rule to keep but the pattern's own.
            None if board.extent().is_none() => {
                board.notes = self.pattern.notes.clone();
                if board.rule().unbounded() != self.pattern.rule().unbounded() {
                    board.set_rule(self.pattern.rule().unbounded())?;
                }
            }
            None => {}
        }
        board.paste(&self.pattern, dx, dy)
    }
}
