//! Finds the entries, `Name { … }`, of a file of figures.
//!
//! An entry is parsed only when it is asked for, so a faulty one does not spoil the others.

use std::io::Read;
use std::ops::Range;

use anyhow::{Result, anyhow};

use super::entry::{self, FORMAT_VERSION};
use super::statement::{ParseError, Statement, printable, quoted, statements_in, trimmed};
use crate::geometry::fractal::design::Design;
use crate::support::text;

const MAX_FILE_MIB: usize = 4;
const MAX_NAME_CHARACTERS: usize = 60;
pub(crate) const UNNAMED: &str = "My figure";
/// DOS ends a file with Ctrl-Z.
const END_MARK: char = '\u{1a}';

/// A file with at least one entry.
pub(crate) struct Collection {
    text: String,
    entries: Vec<Entry>,
    /// Whether `text` has all of the file: no byte was undecodable, and nothing follows an end mark.
    pub(super) is_read_whole: bool,
}

struct Entry {
    name: String,
    /// The number of the line with the opening brace.
    line: usize,
    /// The entry's byte range in the file's text, from its name to its closing brace.
    span: Range<usize>,
    /// The byte range between the entry's braces.
    body: Range<usize>,
    is_closed: bool,
}

/// Parses the first entry of `text`.
pub(crate) fn parse_first(text: &str) -> Result<Design, ParseError> {
    Collection::parse(text)?.design(0)
}

impl Collection {
    pub fn read(stream: impl Read) -> Result<Self> {
        let bytes = text::read_bytes(stream, MAX_FILE_MIB)?;
        let text = text::decode(&bytes);
        let mut collection = Self::parse(&text)?;
        collection.is_read_whole &=
            !text.contains(char::REPLACEMENT_CHARACTER) || str::from_utf8(&bytes).is_ok();
        Ok(collection)
    }

    /// Finds the entries of `text`. A text with no braces is one entry, as it is typed into the panel.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (text, unread) = text.split_once(END_MARK).unwrap_or((text, ""));
        let text = text::tidy(text);
        let lines = Vec::from_iter(statements_in(&text, 1));
        let mut entries = entries_in(&text, &lines);
        entries.retain(|entry| entry.is_figure(&text));
        let has_braces = lines.iter().any(|it| it.text.contains(['{', '}']));
        if !has_braces && lines.iter().any(entry::is_statement) {
            entries.push(Entry {
                name: UNNAMED.into(),
                line: 1,
                span: 0..text.len(),
                body: 0..text.len(),
                is_closed: true,
            });
        }
        if entries.is_empty() {
            let cause =
                "there is no figure: expected an axiom and rules, or an entry like Name { … }";
            return Err(ParseError::on(lines.first().map_or(1, |it| it.line), cause));
        }
        let is_read_whole = text::tidy(unread).trim().is_empty();
        Ok(Self {
            text,
            entries,
            is_read_whole,
        })
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// Returns the index of the entry with this name in any letter case, with or without its `(3D)`.
    pub fn find(&self, name: &str) -> Result<usize> {
        let wanted = name.trim().to_lowercase();
        let index = |shorten: fn(&str) -> &str| {
            (self.names()).position(|it| shorten(it).to_lowercase() == wanted)
        };
        index(|name| name)
            .or_else(|| index(|name| name.split('(').next().unwrap_or(name).trim_end()))
            .ok_or_else(|| anyhow!("there is no entry called {}", quoted(name)))
    }

    /// Parses the entry at `index`.
    pub fn design(&self, index: usize) -> Result<Design, ParseError> {
        self.design_as(index, FORMAT_VERSION)
    }

    /// Parses the entry at `index`, as this `version` of the format unless it names another.
    pub(super) fn design_as(&self, index: usize, version: u64) -> Result<Design, ParseError> {
        let Entry {
            name,
            line,
            span,
            body,
            is_closed,
        } = &self.entries[index];
        let refusal = |cause| Err(ParseError::on(*line, format!("{name} {cause}")));
        if name.to_lowercase().contains("(3d)") {
            return refusal("has three dimensions, and only flat figures can be drawn");
        }
        if !is_closed {
            return refusal("has no } to end it. Is the text cut short?");
        }
        let opening = &self.text[span.start..body.start];
        let mut design = entry::read(name, opening, &self.text[body.clone()], *line, version)?;
        if let Some(wording) = &mut design.wording {
            let previous_end = self.entries[..index].last().map_or(0, |it| it.span.end);
            wording.before = self.text[previous_end..span.start].trim_start().into();
            if index + 1 == self.entries.len() {
                wording.after = self.text[span.end..].trim_end().into();
            }
            wording.index = index;
        }
        Ok(design)
    }

    /// Returns the whole text with `entry` in place of the one at `index`, or else added at the end.
    pub(super) fn text_with(&self, index: Option<usize>, entry: &str) -> String {
        let Some(index) = index else {
            return format!("{}\n\n{entry}\n", self.text.trim_end());
        };
        let mut text = self.text.clone();
        text.replace_range(self.entries[index].span.clone(), entry);
        text
    }
}

impl Entry {
    /// Tells whether the entry is a figure, since braces also occur around comments and in prose.
    fn is_figure(&self, text: &str) -> bool {
        let statements = Vec::from_iter(statements_in(&text[self.body.clone()], self.line));
        let is_named = self.name != UNNAMED && !self.name.contains(' ');
        let is_inline = matches!(statements[..], [only] if only.line == self.line);
        !self.name.eq_ignore_ascii_case("comment")
            && (statements.iter().any(entry::is_statement) || (is_named && !is_inline))
    }
}

/// Pairs the braces in `lines`, which are slices of `text`.
fn entries_in(text: &str, lines: &[Statement]) -> Vec<Entry> {
    let offset = |slice: &str| slice.as_ptr().addr() - text.as_ptr().addr();
    let mut entries = Vec::<Entry>::new();
    // The name may stand on the line before its brace.
    let mut words_before = "";
    for statement in lines {
        for part in statement.text.split_inclusive(['{', '}']) {
            let words = trimmed(part.trim_end_matches(['{', '}']));
            let end = offset(part) + part.len();
            let open = entries.last_mut().filter(|entry| !entry.is_closed);
            if part.ends_with('{') {
                let name = [words, words_before].into_iter().find(|it| !it.is_empty());
                entries.push(Entry {
                    name: printable(name.unwrap_or(UNNAMED), MAX_NAME_CHARACTERS),
                    line: statement.line,
                    span: offset(name.unwrap_or(part))..end,
                    body: end..end,
                    is_closed: false,
                });
                words_before = "";
            } else if let Some(entry) = open {
                entry.is_closed = part.ends_with('}');
                (entry.span.end, entry.body.end) = (end, end - usize::from(entry.is_closed));
            } else {
                words_before = words;
            }
        }
    }
    entries
}
