//! Decodes runs of many states, as RLE and MCell write them, and fits those states to a rule.

use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::lines::expected;
use crate::automaton::quadtree::{Planes, PlanesBuilder};
use crate::automaton::rule::WALL;
use crate::automaton::universe::Universe;
use crate::automaton::{Rule, RuleFinder};

/// The number of letters from `A` to `X`. A lower-case prefix adds a multiple of this to the state.
const LETTERS: u8 = 24;
const SUPER_STATES: usize = 26;

/// Returns a state's symbol in RLE and its length: `.`, `A` to `X`, then `pA` to `yO`.
pub(super) fn symbol(state: u8) -> ([u8; 2], usize) {
    match state
        .checked_sub(1)
        .map(|it| (it / LETTERS, b'A' + it % LETTERS))
    {
        None => ([b'.', 0], 1),
        Some((0, letter)) => ([letter, 0], 1),
        Some((prefix, letter)) => ([b'p' + prefix - 1, letter], 2),
    }
}

/// The rule that a file was written in, and the one that it will run under. `--rule` makes them
/// differ.
pub(super) struct FileRules {
    own: Rule,
    is_super: bool,
    pub to_run: Rule,
}

impl FileRules {
    pub fn new(written: Option<&str>, finder: &RuleFinder) -> Result<Self> {
        let to_run = finder.for_pattern(written.unwrap_or("Life"))?;
        let replaced = written.filter(|_| finder.replacement.is_some());
        let own = replaced
            .and_then(|it| finder.find(it).ok())
            .unwrap_or(to_run);
        let name = written
            .and_then(|it| it.split(':').next())
            .unwrap_or_default();
        let is_super = own.has_history() && name.trim().to_lowercase().ends_with("super");
        Ok(Self {
            own,
            is_super,
            to_run,
        })
    }

    pub fn own(&self) -> Rule {
        self.own
    }

    /// Returns how many states the file may use.
    pub fn states(&self) -> usize {
        if self.is_super {
            SUPER_STATES
        } else {
            self.own.states()
        }
    }

    pub fn check(&self, state: u32) -> Result<u8> {
        if state as usize >= self.states() {
            return Err(ErrorKind::Malformed.because(format!("{} has no state {state}", self.own)));
        }
        Ok(state as u8)
    }

    /// Puts the file's cells on the board, unless that would lose a state that changes their evolution.
    pub fn place(&self, mut cells: Planes, universe: &mut Universe) -> Result<()> {
        let refuse = |state: &str, advice: &str| {
            let cause = format!(
                "{} has no place for {state}, which changes the evolution: {advice}",
                self.to_run
            );
            Err(ErrorKind::Unsupported.because(cause))
        };
        let has_walls = self.own.has_history() && cells.in_state(WALL).population() > 0;
        if self.is_super {
            for state in WALL + 1..SUPER_STATES as u8 {
                let these = cells.in_state(state);
                // Beside a wall, cells in these Super states cannot be born again, whereas
                // History's dead states can.
                if has_walls
                    && these.population() > 0
                    && (state <= 8 || (state >= 14 && state % 2 == 0))
                {
                    return refuse(
                        &format!("Super's state {state} beside state 6"),
                        "remove either",
                    );
                }
                let in_history = match state {
                    7 => 3,
                    10 | 12 => 2,
                    _ => [4, 1][usize::from(state % 2)],
                };
                cells = cells.overlaid(&Planes::uniform(&these, in_history));
            }
            let warning =
                "a Super rule opens as History, with its further states as live cells and marks";
            universe
                .notes
                .leave_out("the states of a Super rule", warning);
        }
        if self.own.has_history() && !self.to_run.has_history() {
            if has_walls {
                return refuse("state 6, the wall", "add History to the rule");
            }
            cells = cells.plane(0).clone().into();
        }
        if cells.planes().len() > 1 && cells.at_least(self.to_run.states()).population() > 0 {
            return refuse(
                "a state of this pattern",
                &format!("it has {} states", self.own.states()),
            );
        }
        universe.replace_cells(cells)
    }
}

/// Decodes runs of many states, symbol by symbol.
pub(super) struct StateDecoder<'a> {
    rules: &'a FileRules,
    /// The letter that adds 24 to a state: `p` in RLE and `a` in MCell.
    first_prefix: u8,
    builder: PlanesBuilder,
    left: i64,
    x: i64,
    y: i64,
    count: u64,
    prefix: Option<u8>,
}

impl<'a> StateDecoder<'a> {
    pub fn new(rules: &'a FileRules, first_prefix: u8, (left, top): (i64, i64)) -> Self {
        Self {
            rules,
            first_prefix,
            builder: PlanesBuilder::default(),
            left,
            x: left,
            y: top,
            count: 0,
            prefix: None,
        }
    }

    pub fn draw(&mut self, symbol: char) -> Result<()> {
        let byte = u8::try_from(symbol).unwrap_or(0);
        if !byte.is_ascii_uppercase() {
            self.end_prefix()?;
        }
        let state = match byte {
            b'0'..=b'9' => {
                self.count = self
                    .count
                    .saturating_mul(10)
                    .saturating_add((byte - b'0').into());
                return Ok(());
            }
            b'$' => {
                self.y = self
                    .y
                    .saturating_add_unsigned(std::mem::take(&mut self.count).max(1));
                self.x = self.left;
                return Ok(());
            }
            _ if (self.first_prefix..self.first_prefix + 10).contains(&byte) => {
                self.prefix = Some(byte - self.first_prefix + 1);
                return Ok(());
            }
            b'.' | b'b' => 0,
            b'o' | b'z' => 1,
            b'O' | b'X' | b'Y' | b'Z' if self.rules.own.has_history() && !self.rules.is_super => 1,
            b'A'..=b'X' => {
                u32::from(self.prefix.take().unwrap_or(0) * LETTERS) + u32::from(byte - b'A') + 1
            }
            _ => {
                return Err(expected(
                    "RLE: a count, a state such as . or A or pA, $ or !",
                    &symbol.to_string(),
                ));
            }
        };
        self.add_run(self.rules.check(state)?)
    }

    /// Ends a prefix that no capital follows. As in Golly, it then stands for a live cell.
    fn end_prefix(&mut self) -> Result<()> {
        self.prefix.take().map_or(Ok(()), |_| self.add_run(1))
    }

    fn add_run(&mut self, state: u8) -> Result<()> {
        let length = std::mem::take(&mut self.count).max(1);
        self.builder.add_run(self.x, self.y, length, state)?;
        self.x = self.x.saturating_add_unsigned(length);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Planes> {
        self.end_prefix()?;
        Ok(self.builder.finish())
    }
}
