//! One state of the board, as undo brings it back.

use crate::automaton::{Rect, Universe};

/// All that an undo brings back.
#[derive(Clone)]
pub(super) struct Version {
    pub now: Universe,
    /// The board as the last edit left it. `now` follows from it by the rule alone.
    pub base: Universe,
    /// Where a reset goes.
    pub start: Universe,
    pub selection: Option<Rect>,
    /// Whether it holds work that is in no file.
    pub unsaved: bool,
}

impl Version {
    pub fn starting_with(universe: Universe, unsaved: bool) -> Self {
        Self {
            now: universe.clone(),
            base: universe.clone(),
            start: universe,
            selection: None,
            unsaved,
        }
    }

    /// An upper bound, since versions share whatever an edit has not touched.
    pub fn bytes(&self) -> usize {
        let mut distinct = vec![&self.start, &self.base, &self.now];
        distinct.dedup_by_key(|universe| universe.generation());
        distinct.into_iter().map(Universe::snapshot_bytes).sum()
    }
}
