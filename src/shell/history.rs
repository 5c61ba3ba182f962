//! Undo and redo, by keeping a whole copy of the state from before each change.

use std::collections::VecDeque;

/// The states that undo and redo lead to. The present state stays with its owner.
pub(crate) struct History<T> {
    past: VecDeque<Step<T>>,
    future: VecDeque<Step<T>>,
    max_steps: usize,
    max_bytes: usize,
    size_of: fn(&T) -> usize,
}

struct Step<T> {
    state: T,
    bytes: usize,
}

impl<T> History<T> {
    /// Makes an empty history that can undo up to `max_steps` changes.
    pub fn new(max_steps: usize) -> Self {
        Self {
            past: VecDeque::new(),
            future: VecDeque::new(),
            max_steps,
            max_bytes: usize::MAX,
            size_of: |_| 0,
        }
    }

    /// Limits the memory that the states take. One undo and one redo are kept, however large.
    pub fn with_memory_cap(self, max_bytes: usize, size_of: fn(&T) -> usize) -> Self {
        Self {
            max_bytes,
            size_of,
            ..self
        }
    }

    /// Records the state from before a change, and forgets what could have been redone.
    ///
    /// For a change that lasts, such as a drag, call this once, when it first alters something.
    pub fn record(&mut self, before: T) {
        self.future.clear();
        self.past.push_back(self.step(before));
        self.trim();
    }

    /// Replaces `present` with the state before it. Returns `false` if there is none.
    pub fn undo(&mut self, present: &mut T) -> bool {
        let Some(earlier) = self.past.pop_back() else {
            return false;
        };
        let undone = std::mem::replace(present, earlier.state);
        self.future.push_back(self.step(undone));
        self.trim();
        true
    }

    /// Replaces `present` with the state that was last undone. Returns `false` if there is none.
    pub fn redo(&mut self, present: &mut T) -> bool {
        let Some(later) = self.future.pop_back() else {
            return false;
        };
        let earlier = std::mem::replace(present, later.state);
        self.past.push_back(self.step(earlier));
        self.trim();
        true
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Lists the states that undo leads to, newest first.
    pub fn past(&self) -> impl Iterator<Item = &T> {
        self.past.iter().rev().map(|step| &step.state)
    }

    fn step(&self, state: T) -> Step<T> {
        let bytes = (self.size_of)(&state);
        Step { state, bytes }
    }

    fn bytes(&self) -> usize {
        let steps = self.past.iter().chain(&self.future);
        steps.map(|step| step.bytes).sum()
    }

    /// Forgets the states that are farthest from the present, until the limits hold.
    fn trim(&mut self) {
        while self.bytes() > self.max_bytes || self.past.len() > self.max_steps {
            let sides = [&mut self.past, &mut self.future];
            let Some(side) = sides.into_iter().find(|side| side.len() > 1) else {
                return;
            };
            side.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_either_limit_the_history_forgets_the_oldest_states() {
        let by_memory = History::new(1000).with_memory_cap(80, |_| 8);
        for mut history in [History::new(10), by_memory] {
            (0..50).for_each(|state| history.record(state));
            assert!(history.past().copied().eq((40..50).rev()));
        }
    }

    #[test]
    fn a_change_of_a_state_bigger_than_the_cap_can_still_be_undone() {
        let mut history = History::new(1000).with_memory_cap(1, |_| 8);
        (0..3).for_each(|state| history.record(state));
        let mut present = 3;
        assert!(history.undo(&mut present) && present == 2);
        assert!(history.redo(&mut present) && present == 3);
    }

    #[test]
    fn a_new_change_ends_what_could_be_redone() {
        let (mut history, mut present) = (History::new(10), 'b');
        history.record('a');
        assert!(history.undo(&mut present) && history.can_redo());
        history.record(present);
        assert!(!history.redo(&mut present) && present == 'a');
    }
}
