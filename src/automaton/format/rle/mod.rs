//! Run-length encoding, with Golly's `#CXRLE` line.

mod preamble;
mod runs;

use std::io::Write;

use self::preamble::Preamble;
use super::bands::Bands;
use super::header::Header;
use super::text::{self, Lines};
use super::too_big_for;
use crate::automaton::error::Result;
use crate::automaton::{Rect, Rule, Topology, Universe};
pub(super) use runs::{is_alive_in_history, is_runs};

/// Keeps what we write under the size of file that we read.
const MAX_POPULATION: u128 = 400_000_000;
const MAX_LINE_LENGTH: usize = 70;
/// Farther below the `!`, a second pattern is told by its runs alone.
const MAX_HEADER_SEARCH_LINES: usize = 1000;

/// `mentioned` is a rule that a title names, with its line. It holds if no other is stated.
pub(super) fn read(
    text: &str,
    replacement: Option<Rule>,
    mentioned: Option<(&str, usize)>,
) -> Result<Universe> {
    let mut preamble = Preamble::default();
    let body = preamble.read(text)?;
    let stated = preamble
        .rule
        .or_else(|| preamble.rule_in_comment())
        .or(mentioned);
    let (written, line) = stated.unwrap_or(("Life", 0));
    let rule = replacement
        .map_or_else(|| written.parse(), Ok)
        .map_err(|error| error.on_line(line))?;
    let placed_on = match rule.topology() {
        Topology::Infinite => written.parse().map_or(Topology::Infinite, Rule::topology),
        bounded => bounded,
    };
    let (cells, after_end) = runs::read(
        body,
        preamble.top_left(placed_on),
        Rule::is_history(written),
    )?;
    let mut universe = Universe {
        notes: preamble.notes,
        generation: preamble.generation,
        ..Universe::new(rule)
    };
    universe.replace_cells(cells)?;
    let rule_below = read_postscript(after_end, &mut universe)?;
    if let Some(written) = rule_below.filter(|_| stated.is_none() && replacement.is_none()) {
        universe.set_rule(written.parse()?)?;
    }
    Ok(universe)
}

/// Keeps the text after the `!` as comments, up to a second pattern. Gives a rule that it states.
fn read_postscript<'a>(text: &'a str, universe: &mut Universe) -> Result<Option<&'a str>> {
    let mut rule = None;
    let lines = Lines::new(text::skip_markup(text)).filter(|line| !line.is_empty());
    for (number, line) in lines.enumerate() {
        let header = (number < MAX_HEADER_SEARCH_LINES).then(|| Header::parse(line));
        let header = header.flatten();
        let starts_a_pattern = match &header {
            Some(header) if !header.runs.is_empty() => true,
            Some(header) => header.width.is_some() && header.label.is_empty(),
            None => is_runs(line) && line.contains(['o', 'A']) && line.contains(['$', '!']),
        };
        if starts_a_pattern || super::detect::has_signature(line) {
            let warning = "the text holds more than one pattern, and only the first was read";
            universe.notes.warnings.push(warning.into());
            return Ok(None);
        }
        rule = rule.or(header.and_then(|header| header.rule));
        universe.notes.add_comment(text::marker(line).1)?;
    }
    Ok(rule)
}

pub(super) fn write(universe: &Universe, out: &mut impl Write) -> Result<()> {
    let bands = Bands::of(&universe.cells).filter(|_| universe.population() <= MAX_POPULATION);
    let bands = bands.ok_or_else(|| too_big_for("RLE"))?;
    let Rect {
        x: left,
        y: top,
        width,
        height,
    } = universe.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    // Golly looks for this on the first line only.
    match universe.generation {
        0 if (left, top) == (0, 0) && universe.rule.topology() == Topology::Infinite => {}
        0 => writeln!(out, "#CXRLE Pos={left},{top}")?,
        generation => writeln!(out, "#CXRLE Pos={left},{top} Gen={generation}")?,
    }
    universe.notes.write(["#N ", "#O ", "#C "], out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", universe.rule)?;

    let mut line = Vec::new();
    let mut put = |count: u64, symbol: u8| -> Result<()> {
        let start = line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => line.push(b'0' + count as u8),
            _ => write!(line, "{count}")?,
        }
        line.push(symbol);
        if line.len() > MAX_LINE_LENGTH {
            line.insert(start, b'\n');
            out.write_all(line.drain(..=start).as_slice())?;
        }
        Ok(())
    };
    let (mut x, mut y) = (left, top);
    bands.for_each_run(|run| {
        if run.y != y {
            put(run.y.abs_diff(y), b'$')?;
            (x, y) = (left, run.y);
        }
        put(run.x.abs_diff(x), b'b')?;
        x = run.x + run.length as i64;
        put(run.length, b'o')
    })?;
    put(1, b'!')?;
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}
