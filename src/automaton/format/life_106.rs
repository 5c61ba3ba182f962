//! Life 1.06: one `x y` pair a line.

use std::io::Write;

use super::bands::Bands;
use super::text::{self, Lines, after, expected};
use super::{Notes, detect, too_big_for};
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::quadtree::RowBuilder;
use crate::automaton::{Rule, Universe};

const MAX_CELLS: usize = 1 << 24;

/// The cells and the `#` lines of a Life 1.05 or 1.06 file.
#[derive(Default)]
pub(super) struct CellList {
    cells: Vec<(i64, i64)>,
    notes: Notes,
    rule: Option<Rule>,
}

impl CellList {
    pub fn new(replacement: Option<Rule>) -> Self {
        Self {
            rule: replacement,
            ..Self::default()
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

    /// Takes the line if it holds no cells, and says whether it did.
    pub fn read_comment(&mut self, line: &str, may_be_title: bool) -> Result<bool> {
        match text::marker(line) {
            (Some('R'), written) => {
                self.rule = Some(self.rule.map_or_else(|| written.parse(), Ok)?)
            }
            _ if after(line, "#Life").is_some() => {}
            _ if line.starts_with('#') || (may_be_title && detect::is_title(line)) => {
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

pub(super) fn read(text: &str, replacement: Option<Rule>) -> Result<Universe> {
    let mut list = CellList::new(replacement);
    Lines::new(text).read_each(|line| match text::pair(line) {
        Some((x, y)) => list.push(x, y),
        None if line.is_empty() || list.read_comment(line, list.cells.is_empty())? => Ok(()),
        None => Err(expected("two whole numbers, x and y", line)),
    })?;
    list.finish()
}

pub(super) fn write(universe: &Universe, out: &mut impl Write) -> Result<()> {
    let bands = Bands::of(&universe.cells).filter(|_| universe.population() <= MAX_CELLS as u128);
    let bands = bands.ok_or_else(|| too_big_for("Life 1.06"))?;
    writeln!(out, "#Life 1.06")?;
    // Borrowed from Life 1.05, since without it the file would open as Life.
    if universe.rule != Rule::LIFE {
        writeln!(out, "#R {}", universe.rule)?;
    }
    bands.for_each_run(|run| {
        Ok((run.x..run.x + run.length as i64).try_for_each(|x| writeln!(out, "{x} {}", run.y))?)
    })
}
