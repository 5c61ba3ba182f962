//! Counts the board's changes, so that anything computed from the board can tell when it is stale.

/// How often the board has changed, by kind of change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ChangeCounts {
    /// Counts every change, steps in time included.
    pub all: u64,
    /// Counts every change but the steps in time.
    pub edits: u64,
    /// Counts the changes that break continuity with the previous board: an undo, a jump in time,
    /// or another pattern.
    pub breaks: u64,
}

impl ChangeCounts {
    /// Returns whether the board has only stepped forward since `earlier`, with no edit or jump.
    pub fn has_run_on_from(self, earlier: Self) -> bool {
        self.all > earlier.all && (self.edits, self.breaks) == (earlier.edits, earlier.breaks)
    }
}
