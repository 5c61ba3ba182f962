//! Life 1.06: one `x y` pair a line.

use std::io::Write;

use super::bands::Bands;
use super::header::{Header, is_title};
use super::text;
use super::too_big_for;
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::lines::{Lines, after, expected};
use crate::automaton::quadtree::RowBuilder;
use crate::automaton::universe::{Notes, Universe};
use crate::automaton::{Rule, RuleFinder};

const MAX_CELLS: usize = 1 << 24;

/// The cells and the `#` lines of a Life 1.05 or 1.06 file.
pub(super) struct CellList<'a> {
    finder: &'a RuleFinder,
    cells: Vec<(i64, i64)>,
    notes: Notes,
    rule: Option<Rule>,
}

impl<'a> CellList<'a> {
    pub fn new(finder: &'a RuleFinder) -> Self {
        Self {
            finder,
            cells: Vec::new(),
            notes: Notes::default(),
            rule: finder.replacement,
        }
    }

    pub fn push(&mut self, x: i64, y: i64) -> Result<()> {
        if self.cells.len() == MAX_CELLS {
            let cause = format!(
                "the pattern is too big: Life 1.05 and 1.06 files may have {MAX_CELLS} cells"
            );
            return Err(ErrorKind::TooBig.because(cause));
        }
        self.cells.push((x, y));
        Ok(())
    }

    /// Reads `line` if it is a comment, a rule or a title, and returns whether it was.
    pub fn read_comment(&mut self, line: &str, may_be_title: bool) -> Result<bool> {
        let marked = match text::marker(line) {
            (Some('R'), written) => Some(written),
            _ => text::marked_rule(line),
        };
        match marked.or_else(|| Header::parse(line)?.rule) {
            Some(written) => {
                self.rule = Some(self.rule.map_or_else(|| self.finder.find(written), Ok)?)
            }
            _ if after(line, "#Life").is_some() && self.cells.is_empty() => {}
            _ if after(line, "#Life").is_some() => {
                let warning = "the text holds more than one pattern, and they lie over each other";
                self.notes.leave_out("a second pattern", warning);
            }
            _ if line.starts_with('#') || (may_be_title && is_title(line)) => {
                self.notes.add_line(line)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn finish(self) -> Result<Universe> {
        let mut universe = Universe {
            notes: self.notes,
            ..Universe::new(self.rule.unwrap_or_default())
        };
        universe.replace_cells(RowBuilder::from_cells(self.cells)?)?;
        Ok(universe)
    }
}

pub(super) fn read(text: &str, finder: &RuleFinder) -> Result<Universe> {
    let mut list = CellList::new(finder);
    let wrong = |line| expected("two whole numbers, x and y", line);
    let (mut is_signed, mut passed_over) = (false, None);
    let mut lines = Lines::new(text);
    while let Some(line) = lines.next() {
        is_signed |= after(line, "#Life").is_some();
        let may_be_title = list.cells.is_empty() && !is_like_a_pair(line);
        let read = match text::pair(line) {
            Some((x, y)) => list.push(x, y),
            None if line.is_empty() => Ok(()),
            None => (list.read_comment(line, may_be_title))
                .and_then(|is_comment| is_comment.then_some(()).ok_or_else(|| wrong(line))),
        };
        read.map_err(|error| error.on_line(lines.number))?;
        if is_signed && !line.is_empty() && !line.starts_with('#') {
            passed_over = passed_over.or(Some((line, lines.number)));
        }
    }
    // The lines that were taken for a title cannot be one if no cells follow them.
    match passed_over.filter(|_| list.cells.is_empty()) {
        Some((line, number)) => Err(wrong(line).on_line(number)),
        None => list.finish(),
    }
}

/// Whether a line has numbers and no real word, such as `x=3 y=4`.
fn is_like_a_pair(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic());
    line.contains(|c: char| c.is_ascii_digit()) && words.all(|word| word.len() < 3)
}

pub(super) fn write(universe: &Universe, out: &mut impl Write) -> Result<()> {
    let cells = universe.in_two_states("Life 1.06")?;
    let bands = Bands::of(&cells).filter(|_| universe.population() <= MAX_CELLS as u128);
    let bands = bands.ok_or_else(|| too_big_for("Life 1.06"))?;
    writeln!(out, "#Life 1.06")?;
    // The comments and the rule are written as in Life 1.05. Golly reads `#N` as "the rule is
    // Life", so the rule comes last.
    universe.notes.write(["#N ", "#O ", "#D "], out)?;
    if universe.rule != Rule::LIFE {
        writeln!(out, "#R {}", universe.rule)?;
    }
    bands.for_each_run(|run| {
        Ok((run.x..run.x + run.length as i64).try_for_each(|x| writeln!(out, "{x} {}", run.y))?)
    })
}
