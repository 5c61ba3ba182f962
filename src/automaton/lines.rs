//! Reads a text line by line, for pattern files and rule files alike.

use super::error::{Error, ErrorKind, Result, quoted};

/// An iterator over lines that end in LF, CRLF or CR. It trims them, which removes a forum's
/// indent.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    /// The text after the line that was last returned.
    pub rest: &'a str,
    /// The number of the line that was last returned, counted from 1.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            number: 0,
        }
    }

    /// Calls `read` on each line, and puts the line's number on its error.
    pub fn read_each(&mut self, mut read: impl FnMut(&'a str) -> Result<()>) -> Result<()> {
        self.try_for_each(&mut read)
            .map_err(|error| error.on_line(self.number))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let end = match self.rest.as_bytes().first()? {
            b'\n' | b'\r' => 0,
            _ => memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len()),
        };
        let (line, rest) = self.rest.split_at(end);
        self.rest = rest
            .strip_prefix("\r\n")
            .or(rest.get(1..))
            .unwrap_or_default();
        self.number += 1;
        Some(line.trim_matches(is_padding))
    }
}

/// Whether `c` is white space, an invisible character from a web page, a mail's `>`, or DOS's end
/// mark.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '>' | '\u{1a}')
}

/// Returns the rest of `text` if it starts with `prefix`, in any letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Makes the error "expected …, but found …".
pub(super) fn expected(what: &str, found: &str) -> Error {
    ErrorKind::Malformed.because(format!("expected {what}, but found {}", quoted(found)))
}
