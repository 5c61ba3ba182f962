//! What the player is in the middle of: a drag, or a pattern not yet put down.

use bevy::prelude::Resource;

use super::Place;
use crate::automaton::{Error, Rect, Turn, Universe};

#[derive(Resource, Default)]
pub(crate) struct Hand {
    pub gesture: Option<Gesture>,
    pub ghost: Option<Ghost>,
}

impl Hand {
    /// Time waits for a stroke or a move, which would otherwise fall apart under the pointer.
    pub fn holds_time(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke { .. } | Gesture::Move))
    }
}

/// What a drag does, which is settled as it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// `begun` once it has changed a cell, and so has its entry in the history.
    Stroke {
        alive: bool,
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
        let frame = pattern.bounds()?;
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
            None if board.population() == 0 => {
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

pub(crate) fn middle(area: Rect) -> Place {
    (
        area.x + (area.width / 2) as i64,
        area.y + (area.height / 2) as i64,
    )
}

/// The part of the moved rectangle that is still within the coordinate range.
pub(crate) fn shifted(area: Rect, (dx, dy): Place) -> Option<Rect> {
    Rect {
        x: area.x.checked_add(dx)?,
        y: area.y.checked_add(dy)?,
        ..area
    }
    .intersection(Rect::EVERYTHING)
}

/// Where `area` lies after a turn about its middle. Turning back brings it back exactly.
pub(crate) fn turned_in_place(area: Rect, turn: Turn) -> Rect {
    let Rect { width, height, .. } = turn.of_rect(area);
    let slack = ((i128::from(area.width) - i128::from(width)) / 2) as i64;
    Rect::new(area.x + slack, area.y - slack, width, height)
}

/// Turns the cells of `area` about its middle.
pub(crate) fn turn_within(board: &mut Universe, area: Rect, turn: Turn) -> Result<(), Error> {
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

/// The cells of a straight line, both ends included, each touching the last.
pub(crate) fn line(from: Place, to: Place) -> impl Iterator<Item = Place> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = dx.abs().max(dy.abs());
    let part =
        move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| (from.0 + part(dx, step), from.1 + part(dy, step)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn a_line_joins_its_ends_without_a_gap(from in (-99..99_i64, -99..99_i64), to in (-99..99_i64, -99..99_i64)) {
            let cells: Vec<_> = line(from, to).collect();
            prop_assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
            for pair in cells.windows(2) {
                prop_assert_eq!((pair[0].0 - pair[1].0).abs().max((pair[0].1 - pair[1].1).abs()), 1);
            }
        }

        #[test]
        fn four_quarter_turns_leave_a_rectangle_where_it_was(x in -99..99_i64, width in 1..40_u64, height in 1..40_u64) {
            let area = Rect::new(x, -x, width, height);
            prop_assert_eq!([Turn::Clockwise; 4].into_iter().fold(area, turned_in_place), area);
        }
    }
}
