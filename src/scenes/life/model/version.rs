//! One state of the board, as undo brings it back and as it is kept between runs.

use super::credit;
use crate::automaton::{Notes, Rect, Universe};
use crate::shell::documents::DocumentId;

/// The board's first, last edited and present generations, and all else that an undo restores.
#[derive(Clone)]
pub(crate) struct Version {
    /// The generation on screen.
    pub now: Universe,
    /// The board as the last edit left it. `now` follows from it by the rule alone.
    pub edited: Universe,
    /// The first generation, to which a reset goes.
    pub start: Universe,
    pub selection: Option<Rect>,
    /// The document that holds this board, or will once the player changes it.
    pub document: DocumentId,
    pub origin: Origin,
    /// A number shared by the versions in the history that descend from one opened or new board.
    pub board_number: u64,
    /// Whether the player chose the rule, as opposed to a pattern having brought it.
    pub has_chosen_rule: bool,
    /// Whether the name and author came with a pattern that was pasted on the empty board.
    pub has_pasted_notes: bool,
}

/// Who made the board, which decides whether it is kept as a document.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// The board is as it was opened, so it need not be kept.
    Opened,
    /// The board is an unedited random soup. It is kept, but the next soup overwrites its document.
    Soup,
    /// The player has changed the board.
    Player,
}

impl Version {
    /// Makes a board that starts with `universe`, and belongs to a new document.
    pub fn starting_with(universe: Universe) -> Self {
        Self {
            now: universe.clone(),
            edited: universe.clone(),
            start: universe,
            selection: None,
            document: DocumentId::random(),
            origin: Origin::Opened,
            board_number: 0,
            has_chosen_rule: false,
            has_pasted_notes: false,
        }
    }

    /// Makes `after` the present generation, as the result of an edit.
    ///
    /// An edit that wipes out the player's work starts a new document. The old document keeps the
    /// work and its name.
    pub(super) fn take_edit(&mut self, mut after: Universe, is_by_player: bool) {
        let (was_empty, is_empty) = (self.now.extent().is_none(), after.extent().is_none());
        let is_new_start = was_empty || self.now.generation() == self.start.generation();
        let had_died_out = was_empty && self.edited.extent().is_some();
        let is_wiped = is_empty && self.now.population() > 1;
        if (had_died_out || is_wiped) && after.notes == self.now.notes {
            after.notes = Notes::default();
        }
        if had_died_out || is_wiped || (is_new_start && !is_by_player) {
            self.leave_document();
        }
        if is_by_player && !is_empty {
            self.origin = Origin::Player;
        }
        if !after.has_same_cells(&self.now) {
            credit::drop_library_notes(&mut after.notes);
        }
        if is_new_start {
            self.start = after.clone();
        }
        (self.edited, self.now) = (after.clone(), after);
    }

    /// Switches to a new document, so that later changes do not overwrite the present one.
    pub(super) fn leave_document(&mut self) {
        (self.document, self.origin) = (DocumentId::random(), Origin::Opened);
    }

    /// Returns the memory taken. It is an upper bound, since versions share their unedited parts.
    pub(super) fn bytes(&self) -> usize {
        let mut distinct = vec![&self.start, &self.edited, &self.now];
        distinct.dedup_by_key(|universe| universe.generation());
        distinct.into_iter().map(Universe::snapshot_bytes).sum()
    }
}
