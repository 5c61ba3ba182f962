//! A file of named entries, `Name { … }`: Fractint's `.l` and `.ifs`, and our own `.fractal`.
//!
//! An entry is parsed only when it is asked for, so a faulty one does not spoil the others.

use std::io::Read;

use anyhow::{Result, anyhow, ensure};

use super::lsystem::LSystem;
use super::statement::{Fault, Statement, number_in, printable, quoted};
use super::{Design, text};

const MAX_FILE_MIB: u64 = 4;
const MAX_NAME_CHARACTERS: usize = 60;
pub(crate) const UNNAMED: &str = "My figure";
/// Where DOS ends a file.
const END_MARK: char = '\u{1a}';

pub(crate) struct Collection {
    /// Never empty.
    entries: Vec<Entry>,
}

#[derive(Default)]
struct Entry {
    name: String,
    line: usize,
    statements: Vec<(usize, String)>,
    is_closed: bool,
}

impl Collection {
    pub fn read(stream: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        (stream.take((MAX_FILE_MIB << 20) + 1)).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= MAX_FILE_MIB << 20,
            "a file of figures may be up to {MAX_FILE_MIB} MiB"
        );
        Ok(Self::parse(&encoding_rs::UTF_8.decode(&bytes).0)?)
    }

    /// A text with no braces at all is one entry, as it is typed into the panel.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let text = text.split(END_MARK).next().unwrap_or_default();
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines = (1..).zip(text.lines()).map(|(line, text)| Statement {
            line,
            text: trimmed(text.split(';').next().unwrap_or_default()),
        });
        let lines = Vec::from_iter(lines.filter(|it| !it.text.is_empty()));
        let mut entries = entries_in(&lines);
        entries.retain(Entry::is_figure);
        if !lines.iter().any(|it| it.text.contains(['{', '}'])) && lines.iter().any(is_statement) {
            entries.push(Entry {
                name: UNNAMED.into(),
                line: 1,
                statements: lines.iter().map(|it| (it.line, it.text.into())).collect(),
                is_closed: true,
            });
        }
        if entries.is_empty() {
            let cause =
                "there is no figure: expected an axiom and rules, or an entry like Name { … }";
            return Err(Fault::on(lines.first().map_or(1, |it| it.line), cause));
        }
        Ok(Self { entries })
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// The place of the entry with this name in any letter case, with or without its `(3D)`.
    pub fn find(&self, name: &str) -> Result<usize> {
        let wanted = name.trim().to_lowercase();
        let place = |shorten: fn(&str) -> &str| {
            (self.names()).position(|it| shorten(it).to_lowercase() == wanted)
        };
        place(|name| name)
            .or_else(|| place(|name| name.split('(').next().unwrap_or(name).trim_end()))
            .ok_or_else(|| anyhow!("there is no entry called {}", quoted(name)))
    }

    pub fn design(&self, place: usize) -> Result<Design, Fault> {
        let entry = &self.entries[place];
        let refusal = |cause| Err(Fault::on(entry.line, format!("{} {cause}", entry.name)));
        if entry.name.to_lowercase().contains("(3d)") {
            return refusal("has three dimensions, and only flat figures can be drawn");
        }
        if !entry.is_closed {
            return refusal("has no } to end it. Is the text cut short?");
        }
        text::read(&entry.name, &entry.statements(), entry.line)
    }
}

impl Entry {
    fn statements(&self) -> Vec<Statement<'_>> {
        let statements = self.statements.iter();
        (statements.map(|&(line, ref text)| Statement { line, text })).collect()
    }

    /// Braces also stand around comments, and in the prose between entries.
    fn is_figure(&self) -> bool {
        let is_named = self.name != UNNAMED && !self.name.contains(' ');
        let is_inline = matches!(self.statements[..], [(line, _)] if line == self.line);
        !self.name.eq_ignore_ascii_case("comment")
            && (self.statements().iter().any(is_statement) || (is_named && !is_inline))
    }
}

fn is_statement(statement: &Statement) -> bool {
    let words = statement.text.split_whitespace();
    LSystem::owns(statement)
        || text::is_own(statement)
        || (words.clone().count() > 2 && words.map(number_in).all(|number| number.is_some()))
}

fn entries_in(lines: &[Statement]) -> Vec<Entry> {
    let mut entries = Vec::<Entry>::new();
    // The name may stand on the line before its brace.
    let mut loose = "";
    for &Statement { line, text } in lines {
        for part in text.split_inclusive(['{', '}']) {
            let words = trimmed(part.trim_end_matches(['{', '}']));
            let open = entries.last_mut().filter(|entry| !entry.is_closed);
            if part.ends_with('{') {
                let name = [words, loose, UNNAMED]
                    .into_iter()
                    .find(|it| !it.is_empty());
                entries.push(Entry {
                    name: printable(name.unwrap_or_default(), MAX_NAME_CHARACTERS),
                    line,
                    ..Entry::default()
                });
                loose = "";
            } else if let Some(entry) = open {
                (entry.statements).extend((!words.is_empty()).then(|| (line, words.into())));
                entry.is_closed = part.ends_with('}');
            } else {
                loose = words;
            }
        }
    }
    entries
}

/// Also without what web pages hide in text, and a chat's code fence.
fn trimmed(text: &str) -> &str {
    let text =
        text.trim_matches(|it: char| it.is_whitespace() || matches!(it, '\u{200b}' | '\u{feff}'));
    if text.starts_with("```") { "" } else { text }
}
