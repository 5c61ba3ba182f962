//! Messages for whoever started the program.

use std::fmt::Display;
use std::io::{self, Write};

/// Prints `error: …` or the like on standard error. A terminal that has closed is no cause to panic.
pub(crate) fn complain(label: &str, message: impl Display) {
    _ = writeln!(io::stderr(), "{label}: {}", escaped(&message.to_string()));
}

/// Says why the program ends.
pub(crate) fn give_up(cause: impl Display) {
    complain("error", cause);
}

/// `text` with its control characters spelt out, so that a file cannot command the terminal.
pub(crate) fn escaped(text: &str) -> String {
    let spell = |c: char| match c {
        _ if c.is_control() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(spell).collect()
}
