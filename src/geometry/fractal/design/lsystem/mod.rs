//! Lindenmayer systems in Fractint's dialect: all symbols are replaced at once, and a turtle draws the result.

mod growth;
mod parse;
mod turtle;

pub(super) use self::growth::Growth;
use self::turtle::Command;

#[derive(Clone, Debug)]
pub(crate) struct LSystem {
    /// As they were written, without comments.
    statements: Vec<String>,
    /// The parts of a circle in which headings are counted.
    circle: i64,
    /// What each symbol does, and the word that replaces it.
    alphabet: Vec<(Command, Option<usize>)>,
    /// The axiom, and then the right side of each rule. Brackets match within each.
    words: Vec<Vec<Item>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Item {
    /// Its place in the alphabet.
    Symbol(usize),
    Save,
    Restore,
}

impl PartialEq for LSystem {
    fn eq(&self, other: &Self) -> bool {
        self.statements == other.statements
    }
}

impl LSystem {
    pub fn statements(&self) -> &[String] {
        &self.statements
    }

    pub fn branches(&self) -> bool {
        self.words.iter().flatten().any(|&item| item == Item::Save)
    }

    fn has(&self, is_it: fn(&Command) -> bool) -> bool {
        self.alphabet.iter().any(|(command, _)| is_it(command))
    }
}
