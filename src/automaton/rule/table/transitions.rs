//! `@TABLE`: transitions with variables and symmetries, of which the first that matches holds.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::symmetry::{LAYOUTS, Layout, Symmetry};
use super::{Block, Section};
use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::lines::{after, expected};

/// The most transitions that a table may have, once its bound variables and symmetries are
/// expanded.
const MAX_TRANSITIONS: usize = 1 << 18;
const MAX_VARIABLES: usize = 1 << 16;
const MIDDLE: usize = 4;

pub(super) struct Transitions {
    pub states: usize,
    pub is_hexagonal: bool,
    /// The places in a block that the table looks at.
    places: Vec<usize>,
    /// A bit mask for each group of 64 transitions, each place and each state: the transitions that
    /// accept that state there.
    allowed: Vec<u64>,
    outcomes: Vec<u8>,
}

impl Transitions {
    pub fn read(lines: &Section, heading_line: usize) -> Result<Self> {
        let mut reader = Reader::default();
        for &(number, line) in lines {
            reader
                .read_line(line)
                .map_err(|error| error.on_line(number))?;
        }
        let (states, layout, _) = reader
            .descriptors()
            .map_err(|it| it.on_line(heading_line))?;
        let places = [&[MIDDLE], layout.places].concat();
        let mut allowed = Vec::new();
        for group in reader.inputs.chunks(64 * places.len()) {
            for place in 0..places.len() {
                let mut users = FxHashMap::<SetId, u64>::default();
                for (bit, inputs) in group.chunks(places.len()).enumerate() {
                    *users.entry(inputs[place]).or_default() |= 1 << bit;
                }
                let first = allowed.len();
                allowed.resize(first + states, 0);
                for (set, bits) in users {
                    (reader.sets[set].iter())
                        .for_each(|&state| allowed[first + usize::from(state)] |= bits);
                }
            }
        }
        Ok(Self {
            states,
            is_hexagonal: layout.name == "hexagonal",
            places,
            allowed,
            outcomes: reader.outcomes,
        })
    }

    pub fn next_state(&self, block: &Block) -> u8 {
        let mut columns = [0; 9];
        for (index, &place) in self.places.iter().enumerate() {
            columns[index] = index * self.states + usize::from(block[place]);
        }
        let groups = self.allowed.chunks_exact(self.places.len() * self.states);
        for (group, allowed) in groups.enumerate() {
            // The middle and one neighbour rule out most groups.
            let mut matching = allowed[columns[0]] & allowed[columns[1]];
            if matching != 0 {
                (columns[2..self.places.len()].iter())
                    .for_each(|&column| matching &= allowed[column]);
            }
            if matching != 0 {
                return self.outcomes[64 * group + matching.trailing_zeros() as usize];
            }
        }
        block[MIDDLE]
    }
}

/// An index into [`Reader::sets`].
type SetId = usize;

#[derive(Default)]
struct Reader<'a> {
    states: Option<usize>,
    layout: Option<&'static Layout>,
    symmetry: Option<&'a str>,
    /// The states of each variable, in the order given.
    variables: FxHashMap<&'a str, Vec<u8>>,
    /// Each distinct set of states once, so that equal variables give no further permutations.
    sets: Vec<Vec<u8>>,
    set_ids: FxHashMap<Vec<u8>, SetId>,
    inputs: Vec<SetId>,
    outcomes: Vec<u8>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<()> {
        if let Some((key, value)) = line.split_once(':') {
            return self.read_descriptor(key.trim(), value.trim());
        }
        match after(line, "var").and_then(|rest| rest.split_once('=')) {
            Some(_) if self.variables.len() == MAX_VARIABLES => {
                Err(ErrorKind::TooBig
                    .because(format!("a table may have {MAX_VARIABLES} variables")))
            }
            Some((name, states)) => {
                let states = self.states_of(states)?;
                self.variables.insert(name.trim(), states);
                Ok(())
            }
            None => self.read_transition(line),
        }
    }

    fn read_descriptor(&mut self, key: &str, value: &'a str) -> Result<()> {
        match key.to_ascii_lowercase().as_str() {
            "n_states" if self.states.is_none() => {
                let states = value
                    .parse()
                    .ok()
                    .filter(|states| (2..=256).contains(states));
                self.states = Some(states.ok_or_else(|| expected("from 2 to 256 states", value))?);
            }
            "neighborhood" | "neighbourhood" if self.layout.is_none() => {
                let layout = LAYOUTS
                    .iter()
                    .find(|it| it.name.eq_ignore_ascii_case(value));
                let wrong = || expected("Moore, vonNeumann, hexagonal or oneDimensional", value);
                self.layout = Some(layout.ok_or_else(wrong)?);
            }
            "symmetries" => self.symmetry = Some(value),
            _ => {
                return Err(expected(
                    "n_states or neighborhood, once each, or symmetries",
                    key,
                ));
            }
        }
        if self.states.is_some() && self.layout.is_some() && self.symmetry.is_some() {
            self.descriptors()?;
        }
        Ok(())
    }

    fn descriptors(&self) -> Result<(usize, &'static Layout, Symmetry)> {
        let ((states, layout), name) = self
            .states
            .zip(self.layout)
            .zip(self.symmetry)
            .ok_or_else(no_descriptors)?;
        let symmetry = layout
            .symmetries
            .iter()
            .find(|it| it.0.eq_ignore_ascii_case(name));
        let names = || Vec::from_iter(layout.symmetries.iter().map(|it| it.0)).join(", ");
        let symmetry = symmetry
            .ok_or_else(|| expected(&format!("one of the symmetries {}", names()), name))?;
        Ok((states, layout, symmetry.1))
    }

    /// Returns the states that `text` stands for: one state, a variable, or a list of those in
    /// braces.
    fn states_of(&self, text: &str) -> Result<Vec<u8>> {
        let count = self.states.ok_or_else(no_descriptors)?;
        let (mut states, mut is_listed) = (Vec::new(), [false; 256]);
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            // Golly ignores punctuation after a number, so published tables have slips like `{1]`.
            let state = word
                .trim_end_matches(|c: char| c.is_ascii_punctuation())
                .parse()
                .ok()
                .filter(|&state: &u8| usize::from(state) < count);
            let named = self
                .variables
                .get(word)
                .map_or(state.as_slice(), Vec::as_slice);
            if named.is_empty() {
                return Err(expected(
                    &format!("a state from 0 to {}, or a variable", count - 1),
                    word,
                ));
            }
            let is_new =
                |&&state: &&u8| !std::mem::replace(&mut is_listed[usize::from(state)], true);
            states.extend(named.iter().filter(is_new));
        }
        Some(states)
            .filter(|it| !it.is_empty())
            .ok_or_else(|| expected("some states", text))
    }

    fn set_id(&mut self, mut states: Vec<u8>) -> SetId {
        states.sort_unstable();
        *self.set_ids.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() - 1
        })
    }

    fn read_transition(&mut self, line: &str) -> Result<()> {
        let (_, layout, symmetry) = self.descriptors()?;
        let length = layout.places.len() + 2;
        let mut words = words_of(line, length);
        // Golly also ignores a remark that lacks its `#`. One state too many is more likely a fault.
        if words
            .get(length)
            .is_some_and(|extra| self.states_of(extra).is_err() && extra.parse::<u32>().is_err())
        {
            words.truncate(length);
        }
        let Some((&outcome, inputs)) = words.split_last().filter(|_| words.len() == length) else {
            return Err(expected(&format!("a transition of {length} states"), line));
        };
        // A variable that appears twice stands for the same state in both places. Golly expands
        // such variables in the order of their names, and the first varies fastest.
        let is_bound = |word: &&&str| words.iter().filter(|other| other == word).count() > 1;
        let bound = inputs.iter().filter(is_bound);
        let bound: BTreeMap<_, _> = bound
            .filter_map(|&name| Some((name, self.variables.get(name)?.clone())))
            .collect();
        let outcomes = self.states_of(outcome)?;
        if outcomes.len() > 1 && !bound.contains_key(outcome) {
            return Err(expected(
                "an outcome that is one state, or a variable among the inputs",
                outcome,
            ));
        }
        let mut sets = Vec::new();
        for word in inputs {
            let states = self.states_of(word)?;
            sets.push(self.set_id(states));
        }
        let bindings = bound.values().fold(1usize, |product, states| {
            product.saturating_mul(states.len())
        });
        self.check_room(bindings)?;
        for binding in 0..bindings {
            let (mut rest, mut next) = (binding, outcomes[0]);
            for (&name, states) in &bound {
                let state = states[rest % states.len()];
                rest /= states.len();
                let set = self.set_id(vec![state]);
                (inputs.iter().zip(&mut sets).filter(|it| *it.0 == name))
                    .for_each(|it| *it.1 = set);
                next = if name == outcome { state } else { next };
            }
            let images = symmetry.images(&sets[1..]);
            self.check_room(images.len())?;
            for image in images {
                self.inputs.push(sets[0]);
                self.inputs.extend(image);
                self.outcomes.push(next);
            }
        }
        Ok(())
    }

    fn check_room(&self, more: usize) -> Result<()> {
        if self.outcomes.len().saturating_add(more) > MAX_TRANSITIONS {
            return Err(ErrorKind::TooBig.because(format!(
                "with its variables and symmetries written out, a table may have {MAX_TRANSITIONS} transitions"
            )));
        }
        Ok(())
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '{' | '}' | ';')
}

/// Splits a transition into words. A list in braces is one word, and states of one digit need no
/// commas.
fn words_of(line: &str, length: usize) -> Vec<&str> {
    if line.len() == length && line.bytes().all(|byte| byte.is_ascii_digit()) {
        return (0..length).map(|at| &line[at..=at]).collect();
    }
    let mut is_in_list = false;
    let words = line.split(|c: char| {
        is_in_list = c == '{' || (is_in_list && c != '}');
        !is_in_list && is_separator(c)
    });
    words
        .filter(|word| !word.is_empty())
        .take(length + 1)
        .collect()
}

fn no_descriptors() -> Error {
    ErrorKind::Malformed.because("a table must start with n_states, neighborhood and symmetries")
}
