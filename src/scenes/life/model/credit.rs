//! Keeps a piece's name and discoverer from being claimed for what the player builds with it.

use crate::automaton::{Bundled, Notes};

/// Clears `notes` if they are a library pattern's, since those describe only the unedited pattern.
pub(super) fn drop_library_notes(notes: &mut Notes) {
    let mut library = Bundled::all().iter();
    if notes.name.is_some() && library.any(|pattern| pattern.universe.notes == *notes) {
        *notes = Notes::default();
    }
}

/// Moves the name and author into a comment, once their pattern has become a part of something.
pub(super) fn credit_as_part(notes: &mut Notes) {
    drop_library_notes(notes);
    if let Some(author) = notes.author.take() {
        let name = notes.name.take().unwrap_or_else(|| "a pattern".into());
        let credit = format!("Includes {name}, by {author}.");
        notes.comments.insert(0, credit);
    }
}
