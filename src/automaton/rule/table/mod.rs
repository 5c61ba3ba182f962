//! Golly's `.rule` files: a name, a table or a tree, and colours.

mod symmetry;
mod transitions;
mod tree;

use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex};

use super::{Block, intern, letters_and_digits};
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::lines::{Lines, after, expected};
use crate::support::text;
use transitions::Transitions;
use tree::Tree;

pub(super) const MAX_MIB: usize = 32;
const MAX_NAME_BYTES: usize = 200;
/// The headings of the two kinds of section that define a rule.
const RULE_HEADINGS: [&str; 2] = ["@TABLE", "@TREE"];

static BUILT_IN: LazyLock<Vec<&RuleFile>> = LazyLock::new(|| {
    let texts = [
        include_str!("../../../../assets/rules/WireWorld.rule"),
        include_str!("../../../../assets/rules/Langtons-Ant.rule"),
    ];
    texts.into_iter().flat_map(RuleFile::read).collect()
});

pub(in crate::automaton) struct RuleFile {
    pub name: String,
    pub states: usize,
    /// The text of the file, without its description, comments and icons.
    pub text: String,
    lookup: Lookup,
    #[cfg_attr(
        not(feature = "game"),
        allow(dead_code, reason = "only for the picture")
    )]
    pub appearance: Appearance,
}

#[cfg_attr(
    not(feature = "game"),
    allow(dead_code, reason = "only for the picture")
)]
/// How a rule file wants its states to be shown.
pub(in crate::automaton) struct Appearance {
    pub is_hexagonal: bool,
    pub colours: Vec<Option<[u8; 3]>>,
    pub state_names: Vec<Option<String>>,
}

enum Lookup {
    Table(Transitions),
    Tree(Tree),
}

/// The lines of a section that hold more than a comment, with their numbers.
type Section<'a> = Vec<(usize, &'a str)>;

impl RuleFile {
    pub fn read(text: &str) -> Result<&'static Self> {
        let name = Lines::new(text).find_map(|line| after(line, "@RULE"));
        let name = name
            .and_then(|rest| rest.split_whitespace().next())
            .unwrap_or_default();
        if !is_file_name(name) {
            return Err(expected(
                "@RULE and a name of letters, digits, - and _",
                name,
            ));
        }
        Self::read_file(name, text, None)
    }

    /// Reads the file of the rule `name`, whose letter case the text's own `@RULE` line decides.
    ///
    /// `implied_heading` is for a `.table` or `.tree` file, which is one section without a heading.
    pub fn read_file(
        name: &str,
        text: &str,
        implied_heading: Option<&'static str>,
    ) -> Result<&'static Self> {
        static KNOWN: Mutex<Vec<&RuleFile>> = Mutex::new(Vec::new());
        text::check_size(text.len() as u64, MAX_MIB)?;
        let own_name = Lines::new(text)
            .find_map(|line| after(line, "@RULE"))
            .map(str::trim);
        let name = own_name
            .filter(|own| own.eq_ignore_ascii_case(name))
            .unwrap_or(name);
        let whole_text = || Some((implied_heading?, 1, uncommented_lines(text).collect()));
        let (heading, line, law) = section(text, &RULE_HEADINGS)
            .or_else(whole_text)
            .ok_or_else(|| {
                ErrorKind::Unsupported.because(format!("the rule {name} has no @TABLE or @TREE"))
            })?;
        let (lookup, states, is_hexagonal) = if heading == "@TABLE" {
            let table = Transitions::read(&law, line)?;
            let (states, is_hexagonal) = (table.states, table.is_hexagonal);
            (Lookup::Table(table), states, is_hexagonal)
        } else {
            let tree = Tree::read(&law, line)?;
            let states = tree.states;
            (Lookup::Tree(tree), states, false)
        };
        let [colours, names] =
            ["@COLORS", "@NAMES"].map(|it| section(text, &[it]).unwrap_or_default().2);
        let mut text = format!("@RULE {name}\n");
        for (heading, lines) in [(heading, &law), ("@COLORS", &colours), ("@NAMES", &names)] {
            let lines = std::iter::once(heading).chain(lines.iter().map(|line| line.1));
            text.extend(lines.flat_map(|line| [line, "\n"]));
        }
        let file = Self {
            name: name.into(),
            states,
            text,
            lookup,
            appearance: Appearance {
                is_hexagonal,
                colours: read_colours(&colours, states),
                state_names: read_names(&names, states),
            },
        };
        if file.next_state(&[0; 9]) != 0 {
            let cause =
                format!("the rule {name} is not supported: it must leave empty space empty");
            return Err(ErrorKind::Unsupported.because(cause).on_line(line));
        }
        Ok(intern(&KNOWN, file))
    }

    #[inline]
    pub fn next_state(&self, block: &Block) -> u8 {
        match &self.lookup {
            Lookup::Table(table) => table.next_state(block),
            Lookup::Tree(tree) => tree.next_state(block),
        }
    }
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.text == other.text
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

pub(super) fn built_in(name: &str) -> Option<&'static RuleFile> {
    let is_named = |file: &&RuleFile| letters_and_digits(&file.name) == letters_and_digits(name);
    BUILT_IN.iter().copied().find(is_named)
}

/// Whether `text` has a table or a tree.
pub(in crate::automaton) fn defines_rule(text: &str) -> bool {
    uncommented_lines(text).any(|(_, line)| is_rule_heading(line))
}

/// Whether `line` begins a table or a tree.
pub(in crate::automaton) fn is_rule_heading(line: &str) -> bool {
    RULE_HEADINGS
        .iter()
        .any(|heading| heading.eq_ignore_ascii_case(without_comment(line)))
}

/// Whether a rule's name is safe as a file's name. A stranger's pattern must not lead out of a folder.
pub(super) fn is_file_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES
        && name.starts_with(char::is_alphanumeric)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_+.~".contains(c))
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Returns the lines that hold more than a comment, with their numbers.
fn uncommented_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(Lines::new(text).map(without_comment));
    lines.filter(|(_, line)| !line.is_empty())
}

/// Finds the first section under one of `headings`, and returns that heading, its line number and
/// its lines.
fn section<'a>(
    text: &'a str,
    headings: &[&'static str],
) -> Option<(&'static str, usize, Section<'a>)> {
    let mut lines = uncommented_lines(text);
    let (heading, number) = lines.find_map(|(number, line)| {
        Some((
            *headings.iter().find(|it| it.eq_ignore_ascii_case(line))?,
            number,
        ))
    })?;
    Some((
        heading,
        number,
        lines.take_while(|line| !line.1.starts_with('@')).collect(),
    ))
}

/// Reads `@COLORS`. As in Golly, a line that gives no colour is skipped.
fn read_colours(lines: &Section, states: usize) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states];
    for (_, line) in lines {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match Vec::from_iter(words.map_while(|word| word.parse::<u8>().ok()))[..] {
            [r0, g0, b0, r1, g1, b1, ..] => {
                for (step, colour) in colours[1..].iter_mut().enumerate() {
                    let share = step as f32 / (states - 2).max(1) as f32;
                    let mix = |(from, to): (u8, u8)| {
                        f32::from(from) * (1.0 - share) + f32::from(to) * share
                    };
                    *colour =
                        Some([(r0, r1), (g0, g1), (b0, b1)].map(|ends| mix(ends).round() as u8));
                }
            }
            [state, r, g, b, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([r, g, b])
            }
            _ => {}
        }
    }
    colours
}

fn read_names(lines: &Section, states: usize) -> Vec<Option<String>> {
    const MAX_CHARACTERS: usize = 60;
    let mut names = vec![None; states];
    for (state, name) in lines
        .iter()
        .filter_map(|line| line.1.split_once(char::is_whitespace))
    {
        if let Some(place) = state
            .parse()
            .ok()
            .and_then(|state: usize| names.get_mut(state))
        {
            *place = Some(name.trim().chars().take(MAX_CHARACTERS).collect());
        }
    }
    names
}
