//! Turns the engine's messages, which are clauses, into notices for the player.

use std::fmt::Display;

use crate::automaton::Universe;
use crate::shell::notice::Notice;

/// Tells the player why something cannot be done.
pub(super) fn refusal(cause: impl Display) -> Notice {
    Notice::problem(format!("Cannot do that: {cause}."))
}

/// Passes on the warnings that reading `pattern` gave.
pub(super) fn warnings_of(pattern: &Universe) -> impl Iterator<Item = Notice> {
    let warnings = pattern.warnings().iter();
    warnings.map(|warning| Notice::problem(format!("Note that {warning}.")))
}
