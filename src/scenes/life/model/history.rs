//! Undo and redo, under a memory cap.

use std::collections::VecDeque;

use crate::automaton::{Rect, Universe};

const MAX_BYTES: usize = 256 << 20;
const MAX_VERSIONS: usize = 1000;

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
    fn bytes(&self) -> usize {
        let mut distinct = vec![&self.start, &self.base, &self.now];
        distinct.dedup_by_key(|universe| universe.generation());
        distinct.into_iter().map(Universe::snapshot_bytes).sum()
    }
}

/// Each version has its size beside it.
pub(super) struct History {
    past: VecDeque<(Version, usize)>,
    future: VecDeque<(Version, usize)>,
    max_bytes: usize,
}

impl Default for History {
    fn default() -> Self {
        Self {
            past: VecDeque::new(),
            future: VecDeque::new(),
            max_bytes: MAX_BYTES,
        }
    }
}

impl History {
    pub fn record(&mut self, version: Version) {
        self.future.clear();
        push(&mut self.past, version);
        self.trim();
    }

    /// Exchanges `present` for the version before it, if there is one.
    pub fn undo(&mut self, present: &mut Version) -> bool {
        let moved = exchange(present, &mut self.past, &mut self.future);
        self.trim();
        moved
    }

    pub fn redo(&mut self, present: &mut Version) -> bool {
        let moved = exchange(present, &mut self.future, &mut self.past);
        self.trim();
        moved
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The board as it was last edited at or before `generation`.
    pub fn base_for(&self, generation: u64) -> Option<&Universe> {
        let mut bases = self.past.iter().rev().map(|(version, _)| &version.base);
        bases.find(|base| base.generation() <= generation)
    }

    fn bytes(&self) -> usize {
        self.past
            .iter()
            .chain(&self.future)
            .map(|(_, bytes)| bytes)
            .sum()
    }

    /// Forgets what is farthest from the present. One step each way stays, however big.
    fn trim(&mut self) {
        while self.bytes() > self.max_bytes || self.past.len() > MAX_VERSIONS {
            let Some(side) = [&mut self.past, &mut self.future]
                .into_iter()
                .find(|side| side.len() > 1)
            else {
                return;
            };
            side.pop_front();
        }
    }
}

fn push(side: &mut VecDeque<(Version, usize)>, version: Version) {
    let bytes = version.bytes();
    side.push_back((version, bytes));
}

fn exchange(
    present: &mut Version,
    from: &mut VecDeque<(Version, usize)>,
    to: &mut VecDeque<(Version, usize)>,
) -> bool {
    let Some((version, _)) = from.pop_back() else {
        return false;
    };
    push(to, std::mem::replace(present, version));
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_cell_at(x: i64) -> Version {
        let mut universe = Universe::default();
        universe.set(x, 0, true).unwrap();
        Version::starting_with(universe, true)
    }

    #[test]
    fn past_its_cap_the_history_forgets_the_oldest_versions() {
        let max_bytes = 10 * one_cell_at(0).bytes();
        let mut history = History {
            max_bytes,
            ..History::default()
        };
        (0..50).for_each(|x| history.record(one_cell_at(x)));
        assert_eq!(history.bytes(), max_bytes);
        assert!(history.past[0].0.now.get(40, 0));
    }

    #[test]
    fn an_edit_of_a_board_bigger_than_the_cap_can_still_be_undone() {
        let mut history = History {
            max_bytes: 1,
            ..History::default()
        };
        (0..3).for_each(|x| history.record(one_cell_at(x)));
        let mut present = one_cell_at(3);
        assert!(history.undo(&mut present) && present.now.get(2, 0));
        assert!(history.redo(&mut present) && present.now.get(3, 0));
    }
}
