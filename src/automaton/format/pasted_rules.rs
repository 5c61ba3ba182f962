//! Finds the `.rule` files that stand in a pattern's text, and writes them back below it.
//!
//! People paste them above or below a pattern. We write them last, where Golly passes over them:
//! as they are after the `!` of RLE, and as comments that start with `#|` or `!|` in other formats.

use std::io::Write;

use super::header::starts_pattern;
use super::text::marker;
use crate::automaton::Rule;
use crate::automaton::error::Result;
use crate::automaton::lines::{Lines, after, is_padding};
use crate::automaton::rule::{defines_rule, is_rule_heading};
use crate::automaton::universe::{PastedRule, Universe};

pub(super) const HASH_PREFIX: &str = "#|";
pub(super) const PLAINTEXT_PREFIX: &str = "!|";

/// Separates the rule files in `text` from the pattern, or returns `None` if it defines no rule.
///
/// The returned text has empty lines in their place, so that errors give the right line numbers.
pub(super) fn split(text: &str) -> Result<Option<(String, Vec<PastedRule>)>> {
    let starts = rule_file_starts(text);
    let Some(&first) = starts.first() else {
        return Ok(None);
    };
    let mut pattern = String::from(&text[..first]);
    let is_pattern = |line: &str| starts_pattern(line) || line.ends_with('!') && line.contains('$');
    let mut has_pattern = Lines::new(&pattern).any(is_pattern);
    let mut lines_above = Lines::new(&pattern).count();
    let mut files = Vec::new();
    let ends = starts[1..].iter().copied().chain([text.len()]);
    for (&start, end) in starts.iter().zip(ends) {
        let part = &text[start..end];
        let (file, rest) = part.split_at(rule_file_length(part, has_pattern));
        let file_text = String::from_iter(uncommented_lines(file).flat_map(|line| [line, "\n"]));
        let read = || Rule::from_rule_file(&("\n".repeat(lines_above) + &file_text));
        files.push(PastedRule {
            rule: defines_rule(&file_text).then(read).transpose()?,
            text: file_text.trim_end().into(),
        });
        if !rest.is_empty() {
            pattern += &"\n".repeat(Lines::new(file).count());
            pattern += rest;
            has_pattern = true;
        }
        lines_above += Lines::new(part).count();
    }
    let has_rule = files.iter().any(|file| file.rule.is_some());
    Ok(has_rule.then_some((pattern, files)))
}

/// Returns the offset of each line that starts with `@RULE`.
fn rule_file_starts(text: &str) -> Vec<usize> {
    let line_start = |at: usize| {
        after(&text[at..], "@RULE")?;
        let is_indent = |c: char| is_padding(c) && c != '\n' && c != '\r';
        let before = text[..at].trim_end_matches(is_indent);
        let uncommented = before
            .strip_suffix(HASH_PREFIX)
            .or(before.strip_suffix(PLAINTEXT_PREFIX));
        let before = uncommented.unwrap_or(before).trim_end_matches(is_indent);
        (before.is_empty() || before.ends_with(['\n', '\r'])).then_some(before.len())
    };
    Vec::from_iter(memchr::memchr_iter(b'@', text.as_bytes()).filter_map(line_start))
}

/// Returns how many bytes of `text` belong to the rule file that it starts with.
fn rule_file_length(text: &str, is_below_pattern: bool) -> usize {
    let is_commented = without_prefix(text).is_some();
    // A rule's description may hold example patterns, so only one below the table ends the file.
    let mut is_below_table = false;
    // Comments like `#C` just above a pattern's header are the pattern's.
    let mut length_above_comments = 0;
    let mut lines = Lines::new(text);
    loop {
        let length = text.len() - lines.rest.len();
        let Some(line) = lines.next() else {
            return length;
        };
        is_below_table |= is_rule_heading(line);
        if is_commented && !line.is_empty() && without_prefix(line).is_none() {
            return length;
        } else if !is_below_pattern && is_below_table && starts_pattern(line) {
            return length_above_comments;
        } else if !matches!(marker(line).0, Some('C' | 'D' | 'N' | 'O')) {
            length_above_comments = text.len() - lines.rest.len();
        }
    }
}

fn without_prefix(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(is_padding);
    let rest = line
        .strip_prefix(HASH_PREFIX)
        .or(line.strip_prefix(PLAINTEXT_PREFIX))?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

/// Splits `file` into lines that keep their indent, and removes the prefix that [`write()`] adds.
fn uncommented_lines(file: &str) -> impl Iterator<Item = &str> {
    let lines = file.lines().flat_map(|line| line.split('\r'));
    lines.map(|line| without_prefix(line).unwrap_or(line))
}

impl Universe {
    /// Returns the pasted rule file that defines the pattern's present rule, if there is one.
    pub(super) fn pasted_rule_in_use(&self) -> Option<&PastedRule> {
        let is_in_use = |file: &&PastedRule| file.rule == Some(self.rule.unbounded());
        self.notes.rule_files.iter().find(is_in_use)
    }
}

/// Writes the pattern's rule files, with `prefix` before each line.
///
/// `adds_own_table` also writes the table of its rule, if that was not among the pasted files.
pub(super) fn write(
    universe: &Universe,
    adds_own_table: bool,
    prefix: &str,
    out: &mut impl Write,
) -> Result<()> {
    let is_needed = adds_own_table && universe.pasted_rule_in_use().is_none();
    // Of two files with one name, the reader takes the first.
    let own = universe.rule.file_text().filter(|_| is_needed);
    let mut pasted = Vec::from_iter(&universe.notes.rule_files);
    pasted.sort_by_key(|&file| Some(file) != universe.pasted_rule_in_use());
    for text in own.into_iter().chain(pasted.iter().map(|file| &*file.text)) {
        for line in text.lines() {
            let space = if prefix.is_empty() || line.is_empty() {
                ""
            } else {
                " "
            };
            writeln!(out, "{prefix}{space}{line}")?;
        }
    }
    Ok(())
}
