//! A seeded square of 16×16 random cells, and the code that names it.

use std::fmt;

use crate::automaton::error::Result;
use crate::automaton::quadtree::UnorderedBuilder;
use crate::automaton::universe::Universe;
use crate::automaton::{Rule, RuleFinder};

/// A random soup. It displays as its code: `soup_SEED_NUMBER`, followed by `_RULE` unless that is
/// Life.
#[derive(Clone, Copy)]
pub(crate) struct Soup {
    pub rule: Rule,
    pub seed: u64,
    pub number: u64,
}

impl Soup {
    /// Reads a soup's code, or returns `None` if `word` is not one.
    pub fn from_code(word: &str, finder: &RuleFinder) -> Option<Result<Self>> {
        let mut parts = word.splitn(4, '_');
        parts.next().filter(|it| it.eq_ignore_ascii_case("soup"))?;
        let (seed, number) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let rule = match (finder.replacement, parts.next()) {
            (None, Some(rule)) => finder.find(rule),
            (rule, _) => Ok(rule.unwrap_or_default()),
        };
        Some(rule.map(|rule| Self { rule, seed, number }))
    }

    /// Returns the cells, as bit x of row y. People keep codes, so this must never change: it is
    /// outputs 4n + 1 to 4n + 4 of SplitMix64, starting from the state that its mixer makes of the
    /// seed.
    pub(super) fn rows(self) -> [u16; 16] {
        const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |z: u64| {
            let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            z ^ z >> 31
        };
        std::array::from_fn(|y| {
            let output = self.number.wrapping_mul(4).wrapping_add(y as u64 / 4 + 1);
            (mix(mix(self.seed).wrapping_add(output.wrapping_mul(GAMMA))) >> (y % 4 * 16)) as u16
        })
    }

    /// Makes a board with the soup centred on the origin.
    pub fn universe(self) -> Result<Universe> {
        let (mut universe, mut cells) = (Universe::new(self.rule), UnorderedBuilder::default());
        cells.add(-8, -8, &self.rows().map(u64::from));
        universe.replace_cells(cells.finish())?;
        universe.notes.name = Some(self.to_string());
        Ok(universe)
    }
}

impl fmt::Display for Soup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "soup_{}_{}", self.seed, self.number)?;
        match self.rule {
            Rule::LIFE => Ok(()),
            rule => write!(f, "_{rule}"),
        }
    }
}
