//! Reads the line `x = 3, y = 3, rule = B3/S23`, whatever a forum or a web page has put around it.

use super::text::{self, QUOTATION_MARKS, is_runs, names_a_rule, skip_markup};
use crate::automaton::lines::after;

/// Only this many bytes of a line are searched for a header, since the runs after it may be
/// gigabytes.
const MAX_BYTES: usize = 4096;

#[derive(Default)]
pub(super) struct Header<'a> {
    pub width: Option<u64>,
    pub height: Option<u64>,
    /// The rule as written. It is empty if the line ends after `rule =`.
    pub rule: Option<&'a str>,
    /// The words before the first field.
    pub label: &'a str,
    /// The runs of the pattern, if a chat program has joined them to this line.
    pub runs: &'a str,
}

impl<'a> Header<'a> {
    /// Reads `line` as a header, which has both sizes or a rule, in any order, and perhaps other
    /// fields.
    pub fn parse(line: &'a str) -> Option<Self> {
        if line.starts_with('#') {
            return None;
        }
        let start = &line[..line.floor_char_boundary(MAX_BYTES)];
        if !is_runs(start) && is_only_a_rule(start) {
            let rule = Some(after(start, "rule ").unwrap_or(start));
            return Some(Self {
                rule,
                ..Self::default()
            });
        }
        let is_known = |(key, _): (&str, _)| is_one_of(key, &["x", "y", "rule", "rules"]);
        let first = word_starts(start).find(|&at| field(&start[at..]).is_some_and(is_known))?;
        let mut header = Self {
            label: &line[..first],
            ..Self::default()
        };
        let mut rest = &start[first..];
        while let Some((key, text)) = field(rest) {
            rest = skip_separators(header.read_field(key, text));
        }
        let has_size = header.width.is_some() && header.height.is_some();
        if starts_with_runs(rest) {
            header.runs = &line[start.len() - rest.len()..];
        } else if let Some(words) = Some(rule_at(rest).0).filter(|words| names_a_rule(words)) {
            // The rule has no key, as in `x = 3, y = 3, B36/S23`.
            header.rule = header.rule.or(Some(words));
        }
        (has_size || header.rule.is_some()).then_some(header)
    }

    /// Reads the value of `key` from the start of `text`, and returns what follows it.
    fn read_field(&mut self, key: &str, text: &'a str) -> &'a str {
        let (rule, after_rule) = rule_at(text);
        if is_one_of(key, &["rule", "rules"]) {
            self.rule = Some(rule);
            return after_rule;
        }
        let size = match key {
            "x" | "X" => &mut self.width,
            "y" | "Y" => &mut self.height,
            _ => {
                self.rule = self.rule.or(text::looks_like_a_rule(rule).then_some(rule));
                return after_rule;
            }
        };
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        *size = Some(text[..text.len() - rest.len()].parse().unwrap_or(0));
        rest
    }
}

/// Whether a line is just `B36/S23` or `Rule 23/36`. A date such as 12/25 is neither.
fn is_only_a_rule(line: &str) -> bool {
    after(line, "rule ").is_some_and(|rest| text::looks_like_a_rule(rest.trim_start()))
        || text::rule_among_words(line) == Some(line)
}

fn is_one_of(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| known.eq_ignore_ascii_case(key))
}

fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    // `\n` in a quoted string ends a word as a line end would.
    let ends_a_word =
        |before: &str| !before.ends_with(char::is_alphanumeric) || before.ends_with("\\n");
    (text.char_indices().map(|(at, _)| at)).filter(move |&at| ends_a_word(&text[..at]))
}

/// Splits `text` into the key that it starts with, and all that follows its `=` or `:`.
fn field(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let key = &text[..text.len() - rest.len()];
    let sign = skip_markup(rest);
    let value = skip_markup(sign.strip_prefix(['=', ':'])?);
    // A colon may as well begin a sentence.
    let is_value = sign.starts_with('=')
        || value.starts_with(|c: char| c.is_ascii_digit())
        || (is_one_of(key, &["rule", "rules"]) && names_a_rule(rule_at(value).0));
    (!key.is_empty() && is_value).then_some((key, value))
}

fn skip_separators(text: &str) -> &str {
    skip_markup(skip_markup(text).trim_start_matches([',', ';', '*']))
}

/// Splits `text` into the rule that it starts with, and the rest. A rule may hold commas and
/// spaces.
fn rule_at(text: &str) -> (&str, &str) {
    let is_field = |text: &str| {
        let rest = skip_separators(text);
        let sign = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        sign.len() < rest.len() && skip_markup(sign).starts_with('=')
    };
    let ends_here = |&(at, c): &(usize, char)| match c {
        '<' | '[' | ']' | '(' | ')' | '\\' => true,
        ',' | ';' => is_field(&text[at..]),
        _ if c.is_whitespace() => {
            let is_last = !text[at + c.len_utf8()..].starts_with(char::is_whitespace);
            is_last && (is_field(&text[at..]) || starts_with_runs(&text[at..]))
        }
        _ => QUOTATION_MARKS.contains(&c) || text[at..].starts_with("**"),
    };
    let end = text.char_indices().find(ends_here);
    let (rule, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    (rule.trim_end_matches([',', ';', '.', '!', ' ']), rest)
}

fn starts_with_runs(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    is_runs(word) && word.contains(['$', '!', 'o', 'A'])
}

/// Whether a line above the cells reads as words. Anything else might be a damaged row, which must
/// not be skipped.
pub(super) fn is_title(line: &str) -> bool {
    let has_cells = line.contains(['O', 'o', 'X', '*'])
        || line.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let mut letters = line
        .chars()
        .filter(|&c| c.is_alphabetic() && !"OoXb".contains(c));
    let is_underline = line.bytes().all(|byte| byte == b'-');
    let is_words = !line.is_empty()
        && !line.contains('$')
        && !line.starts_with('.')
        && text::apgcode_strips(line).is_none()
        && (!has_cells || is_underline || letters.nth(1).is_some());
    is_words || Header::parse(line).is_some()
}

/// Whether a line can only be the first of a pattern.
pub(super) fn starts_pattern(line: &str) -> bool {
    let has_size =
        |header: Header| header.label.is_empty() && header.width.and(header.height).is_some();
    has_signature(line)
        || after(line, "#CXRLE").is_some()
        || Header::parse(line).is_some_and(has_size)
}

/// Whether a line begins a Life 1.05, Life 1.06, macrocell or MCell file.
pub(super) fn has_signature(line: &str) -> bool {
    let version = after(line, "#Life").map(str::trim_start);
    version.is_some_and(|version| version.starts_with("1.05") || version.starts_with("1.06"))
        || after(line, "#MCell").or(after(line, "[M2]")).is_some()
}
