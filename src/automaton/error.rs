//! What can go wrong, in words that a user can act on.

use std::fmt::Display;
use std::io;

/// Why a pattern could not be read, run, edited or written. It displays as a message for the user.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or stream failed.
    Io,
    /// The text is not a pattern, or is a damaged one.
    Malformed,
    /// The rule, topology or format is not one that this crate runs.
    Unsupported,
    /// The pattern is past a limit of its file format.
    TooBig,
    /// A cell would lie outside the grid or the coordinate range, or the generation would overflow.
    OutOfRange,
    /// The engine needs more than [`Universe::set_max_memory`](super::Universe::set_max_memory) allows,
    /// or than the system gives.
    OutOfMemory,
    /// [`Progress::cancel`](super::Progress::cancel) was called.
    Cancelled,
}

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

impl ErrorKind {
    /// Makes an error of this kind.
    pub(super) fn because(self, message: impl Into<String>) -> Error {
        Error {
            kind: self,
            message: message.into(),
        }
    }
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Puts a place, such as a file's name, before the message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        self.kind.because(format!("{place}: {}", self.message))
    }

    pub(super) fn on_line(self, number: usize) -> Self {
        self.at(format_args!("line {number}"))
    }

    pub(super) fn system_out_of_memory() -> Self {
        ErrorKind::OutOfMemory.because("the system has no more memory to give")
    }

    pub(super) fn past_coordinate_range() -> Self {
        ErrorKind::OutOfRange.because(
            "the pattern would pass the coordinate range, 2^62 cells each way from the origin",
        )
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::FileTooLarge => ErrorKind::TooBig,
            _ => ErrorKind::Io,
        };
        kind.because(error.to_string())
    }
}

/// Quotes a user's text for a message, shortened and without control characters.
pub(super) fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 120;
    let mut characters = text
        .chars()
        .map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = characters.by_ref().take(MAX_CHARS).collect();
    let ellipsis = if characters.next().is_some() {
        "…"
    } else {
        ""
    };
    format!("\"{start}{ellipsis}\"")
}
