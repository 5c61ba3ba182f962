//! Lines, markers and numbers, as the formats have them in common.

use crate::automaton::Rule;
use crate::automaton::error::{Error, ErrorKind, Result, quoted};

pub(super) const QUOTATION_MARKS: [char; 10] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»'];

/// The lines of a text, whether they end in LF, CRLF or CR, without a forum's indent.
#[derive(Clone)]
pub(in crate::automaton) struct Lines<'a> {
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
pub(in crate::automaton) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '>' | '\u{1a}')
}

/// A whole text without the quotation marks around it.
pub(super) fn unquoted(text: &str) -> &str {
    let inside = text.trim_matches(is_padding).strip_prefix(QUOTATION_MARKS);
    let inside = inside.filter(|inside| inside.ends_with(QUOTATION_MARKS));
    inside.map_or(text, |inside| inside.trim_matches(QUOTATION_MARKS))
}

/// `text` without the padding, quotation marks, tags and escaped line ends that it starts with.
pub(super) fn skip_markup(mut text: &str) -> &str {
    const LONGEST_TAG: usize = 40;
    loop {
        text = text.trim_start_matches(|c| is_padding(c) || QUOTATION_MARKS.contains(&c));
        let after_tag = [('<', b'>'), ('[', b']')]
            .into_iter()
            .find_map(|(open, close)| {
                let tag = text.strip_prefix(open)?;
                let length = tag.bytes().take(LONGEST_TAG).position(|c| c == close)?;
                (!tag[..length].contains(['$', '\n', '\r'])).then(|| &tag[length + 1..])
            });
        let mut escapes = ["\\n", "\\r", "&nbsp;"].into_iter();
        match after_tag.or_else(|| escapes.find_map(|escape| text.strip_prefix(escape))) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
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

/// The rule on a line such as `#R 23/36`, `#Rule: HighLife` or `!Rule = B36/S23`.
pub(super) fn marked_rule(line: &str) -> Option<&str> {
    let comment = line.strip_prefix(['#', '!'])?.trim_start();
    let after_word = after(comment, "Rule").map(str::trim_start);
    let rule = match marker(line) {
        // An old offset.
        (Some('R'), place) if pair(place).is_some() => return None,
        (Some('R'), rule) if line.starts_with("#r") => return Some(rule).filter(|r| !r.is_empty()),
        (Some('R'), rule) => rule,
        _ => after_word?.strip_prefix([':', '='])?,
    };
    Some(rule.trim()).filter(|rule| names_a_rule(rule))
}

/// Tells a rule, supported or not, from a sentence about one.
pub(super) fn names_a_rule(text: &str) -> bool {
    let is_one_word = text.split_whitespace().count() == 1;
    (is_one_word && text.contains(char::is_alphanumeric)) || text.parse::<Rule>().is_ok()
}

/// The first word that can only be a rule, as in `A replicator (B36/S23)`.
pub(super) fn rule_among_words(line: &str) -> Option<&str> {
    let words = line.split_whitespace();
    let mut words = words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    words.find(|word| {
        looks_like_a_rule(word) && word.contains(['B', 'b']) && word.contains(['S', 's'])
    })
}

/// Whether a word has the shape of `B3/S23` or `23/3`, be it a rule that we run or not.
pub(super) fn looks_like_a_rule(word: &str) -> bool {
    let counts = word.trim_start_matches(['B', 'b', 'S', 's']);
    counts.starts_with(|c: char| c.is_ascii_digit() || c == '/')
        && word.contains('/')
        && !word.contains(' ')
}

/// The rest of `text` after `prefix`, in any letter case.
pub(in crate::automaton) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) fn non_empty(text: &str) -> Option<String> {
    Some(text.trim())
        .filter(|text| !text.is_empty())
        .map(str::to_owned)
}

/// Two whole numbers, as in `3 -4`, `3,-4` or `(3, -4)`.
pub(super) fn pair(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text
        .split([' ', '\t', ',', ';', '(', ')', '[', ']'])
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

pub(in crate::automaton) fn expected(what: &str, found: &str) -> Error {
    ErrorKind::Malformed.because(format!("expected {what}, but found {}", quoted(found)))
}
