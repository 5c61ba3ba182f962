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

/// How a ghost meets the cells under it.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum PasteMode {
    /// Its cells are added.
    #[default]
    Or,
    /// Where two cells meet, both die.
    Xor,
    /// All in its box gives way.
    Copy,
}

impl PasteMode {
    pub fn next(self) -> Self {
        match self {
            Self::Or => Self::Xor,
            Self::Xor => Self::Copy,
            Self::Copy => Self::Or,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::Xor => "xor",
            Self::Copy => "copy",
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
    /// The phases that it has been stepped through, the latest last.
    earlier: Vec<Universe>,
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
            earlier: Vec::new(),
        })
    }

    pub fn lift(board: &Universe, area: Rect, grip: Place) -> Self {
        Self {
            pattern: board.copy(area),
            frame: area,
            grip,
            over: grip,
            lifted_from: Some(area),
            earlier: Vec::new(),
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
        let mut phases = self.earlier.iter_mut().chain([&mut self.pattern]);
        phases.try_for_each(|phase| phase.turn(turn))?;
        (self.frame, self.grip) = (turn.of_rect(self.frame), turn.of_cell(self.grip));
        Ok(())
    }

    /// It goes on following the pointer, at this much more distance.
    pub fn nudge(&mut self, (dx, dy): Place) {
        self.grip = (self.grip.0 - dx, self.grip.1 - dy);
    }

    /// How many phases it has been stepped on.
    pub fn phase(&self) -> usize {
        self.earlier.len()
    }

    /// It runs as it would on `board`. Says whether there is a next phase with cells.
    pub fn next_phase(&mut self, board: &Universe) -> Result<bool, Error> {
        let mut next = self.pattern.clone();
        let ruling = if board.extent().is_some() {
            board
        } else {
            &next
        };
        next.set_rule(ruling.rule().unbounded())?;
        next.advance_phase()?;
        let Some(frame) = next.extent() else {
            return Ok(false);
        };
        self.earlier
            .push(std::mem::replace(&mut self.pattern, next));
        self.frame = frame;
        Ok(true)
    }

    /// Says whether there was one.
    pub fn previous_phase(&mut self) -> bool {
        let Some(pattern) = self.earlier.pop() else {
            return false;
        };
        (self.frame, self.pattern) = (pattern.extent().unwrap_or(self.frame), pattern);
        true
    }

    pub fn place_on(&self, board: &mut Universe, mode: PasteMode) -> Result<(), Error> {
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
        if let (PasteMode::Copy, Some(area)) = (mode, self.footprint()) {
            board.clear(area);
        }
        match mode {
            PasteMode::Xor => board.toggle(&self.pattern, dx, dy),
            _ => board.paste(&self.pattern, dx, dy),
        }
    }
}
