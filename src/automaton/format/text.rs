//! Lines, markers and numbers, as the formats have them in common.

use crate::automaton::error::{Error, ErrorKind, Result, quoted};

/// The lines of a text, whether they end in LF, CRLF or CR, without a forum's indent.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    /// The text not yet given out.
    pub rest: &'a str,
    /// The number of the line last given out, from 1.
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

/// White space, what web pages hide in text, a mail's quote mark, and the end mark of DOS.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '>' | '\u{1a}')
}

/// Splits `#C text` into its letter, in upper case, and its text. Other lines have no letter.
pub(super) fn marker(line: &str) -> (Option<char>, &str) {
    let Some(text) = line.strip_prefix('#') else {
        return (None, line);
    };
    // A rule must not pass for a comment, however it is joined on: `#RB36/S23`, `#Rule: 23/36`.
    if let Some(rule) = after(text, "Rule")
        .or(after(text, "R"))
        .map(|rule| rule.trim_start_matches([' ', ':', '=']))
        && looks_like_a_rule(rule)
    {
        return (Some('R'), rule);
    }
    let mut characters = text.chars();
    match (characters.next(), characters.as_str()) {
        // A letter that runs on into a word, as in `#Note`, is no marker.
        (Some(letter), rest)
            if letter.is_ascii_alphabetic() && !rest.starts_with(char::is_alphabetic) =>
        {
            (Some(letter.to_ascii_uppercase()), rest)
        }
        _ => (None, text),
    }
}

/// Whether a word has the shape of `B3/S23` or `23/3`, be it a rule that we run or not.
pub(super) fn looks_like_a_rule(word: &str) -> bool {
    let counts = word.trim_start_matches(['B', 'b', 'S', 's']);
    counts.starts_with(|c: char| c.is_ascii_digit() || c == '/')
        && word.contains('/')
        && !word.contains(' ')
}

/// The rest of `text` after `prefix`, in any letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) fn non_empty(text: &str) -> Option<String> {
    Some(text.trim())
        .filter(|text| !text.is_empty())
        .map(str::to_owned)
}

/// Two whole numbers, apart by spaces or a comma.
pub(super) fn pair(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .map(str::parse);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Some((x, y)),
        _ => None,
    }
}

pub(super) fn generation(text: &str) -> Result<u64> {
    let number = text.trim().replace(',', "").parse();
    number.map_err(|_| expected(&format!("a generation from 0 to {}", u64::MAX), text.trim()))
}

pub(super) fn expected(what: &str, found: &str) -> Error {
    ErrorKind::Malformed.because(format!("expected {what}, but found {}", quoted(found)))
}
