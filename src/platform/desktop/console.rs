//! Messages for whoever started the program.

use std::fmt::Display;
use std::io::{self, Write};

/// Prints `label: message` on standard error. Unlike `eprintln!`, it never panics.
pub(crate) fn complain(label: &str, message: impl Display) {
    _ = writeln!(io::stderr(), "{label}: {}", escaped(&message.to_string()));
}

/// Prints the error that ends the program.
pub(crate) fn give_up(cause: impl Display) {
    complain("error", cause);
}

/// Escapes the control characters in `text`, so that a file cannot send commands to the terminal.
pub(crate) fn escaped(text: &str) -> String {
    let spell = |c: char| match c {
        _ if c.is_control() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(spell).collect()
}
