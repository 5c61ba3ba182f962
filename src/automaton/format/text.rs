//! Recognises the markup, markers, rules and numbers that the formats have in common.

use crate::automaton::Rule;
use crate::automaton::error::Result;
use crate::automaton::lines::{after, expected, is_padding};
use crate::support::numbers;

pub(super) const QUOTATION_MARKS: [char; 10] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»'];

/// Removes quotation marks from around a whole text.
pub(super) fn unquoted(text: &str) -> &str {
    let inside = text.trim_matches(is_padding).strip_prefix(QUOTATION_MARKS);
    let inside = inside.filter(|inside| inside.ends_with(QUOTATION_MARKS));
    inside.map_or(text, |inside| inside.trim_matches(QUOTATION_MARKS))
}

/// Skips the padding, quotation marks, tags and escaped line ends at the start of `text`.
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

/// Returns the rule on a line such as `#R 23/36`, `#Rule: HighLife` or `!Rule = B36/S23`.
pub(super) fn marked_rule(line: &str) -> Option<&str> {
    let comment = line.strip_prefix(['#', '!'])?.trim_start();
    let after_word = after(comment, "Rule").map(str::trim_start);
    let rule = match marker(line) {
        // Two numbers after `#R` are an obsolete offset.
        (Some('R'), place) if pair(place).is_some() => return None,
        (Some('R'), rule) if line.starts_with("#r") => return Some(rule).filter(|r| !r.is_empty()),
        (Some('R'), rule) => rule,
        _ => after_word?.strip_prefix([':', '='])?,
    };
    Some(rule.trim()).filter(|rule| names_a_rule(rule))
}

/// Whether `text` is a rule, supported or not, and not a sentence about one.
pub(super) fn names_a_rule(text: &str) -> bool {
    let is_one_word = text.split_whitespace().count() == 1;
    (is_one_word && text.contains(char::is_alphanumeric)) || text.parse::<Rule>().is_ok()
}

/// Returns the first word that can only be a rule, as in `A replicator (B36/S23)`.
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

pub(super) fn non_empty(text: &str) -> Option<String> {
    Some(text.trim())
        .filter(|text| !text.is_empty())
        .map(str::to_owned)
}

/// Reads two whole numbers, as in `3 -4`, `3,-4` or `(3, -4)`.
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
    let number = numbers::count(text);
    number.map_err(|_| expected(&format!("a generation from 0 to {}", u64::MAX), text.trim()))
}

/// Whether a line has nothing but runs, up to its `!`.
pub(super) fn is_runs(line: &str) -> bool {
    // Without a `$`, the letters of higher states could as well be a word.
    let has_rows = line.contains('$');
    let is_symbol = |c| {
        matches!(c, '0'..='9' | 'b' | 'o' | 'x'..='z' | '.' | 'A' | 'B' | 'O' | '$')
            || (has_rows && matches!(c, 'C'..='X' | 'p'..='w'))
    };
    let mut rest = line;
    loop {
        let next = skip_markup(rest.trim_start_matches(is_symbol));
        if next.is_empty() || next.starts_with('!') {
            return true;
        }
        if next.len() == rest.len() {
            return false;
        }
        rest = next;
    }
}

/// Returns the part after the `_`, if `code` has the shape of an apgcode.
pub(in crate::automaton) fn apgcode_strips(code: &str) -> Option<&str> {
    let (prefix, strips) = code.split_once('_')?;
    let is_prefix = matches!(prefix.as_bytes(), [b'x' | b'X', kind, number @ ..]
        if b"spqSPQ".contains(kind) && !number.is_empty() && number.iter().all(u8::is_ascii_digit));
    (is_prefix && !strips.is_empty() && strips.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        .then_some(strips)
}
