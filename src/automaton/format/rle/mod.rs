//! Run-length encoding, with Golly's `#CXRLE` line.

mod preamble;
mod runs;

use std::io::Write;

use self::preamble::Preamble;
use super::bands::Bands;
use super::header::Header;
use super::states::{self, FileRules};
use super::text::{self, Lines};
use super::too_big_for;
use crate::automaton::error::Result;
use crate::automaton::{Rect, RuleFinder, Topology, Universe};
pub(super) use runs::is_runs;

/// Keeps what we write under the size of file that we read.
const MAX_POPULATION: u128 = 400_000_000;
const MAX_LINE_LENGTH: usize = 70;
/// Farther below the `!`, a second pattern is told by its runs alone.
const MAX_HEADER_SEARCH_LINES: usize = 1000;

/// `mentioned` is a rule that a title names, with its line. It holds if no other is stated.
pub(super) fn read(
    text: &str,
    finder: &RuleFinder,
    mentioned: Option<(&str, usize)>,
) -> Result<Universe> {
    let mut preamble = Preamble::default();
    let body = preamble.read(text)?;
    let stated = preamble
        .rule
        .or_else(|| preamble.rule_in_comment())
        .or(mentioned);
    let (written, line) = stated.unzip();
    let rules =
        FileRules::new(written, finder).map_err(|error| error.on_line(line.unwrap_or(0)))?;
    let placed_on = match rules.to_run.topology() {
        Topology::Infinite => rules.own().topology(),
        bounded => bounded,
    };
    let (cells, after_end) = runs::read(body, preamble.top_left(placed_on), &rules)?;
    let mut universe = Universe {
        notes: preamble.notes,
        generation: preamble.generation,
        ..Universe::new(rules.to_run)
    };
    rules.place(cells, &mut universe)?;
    let rule_below = read_postscript(after_end, &mut universe)?;
    if let Some(written) = rule_below.filter(|_| stated.is_none() && finder.replacement.is_none()) {
        let rule = finder.find(written)?;
        if rule.states() > 2 {
            return read(text, finder, Some((written, 0)));
        }
        universe.set_rule(rule)?;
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
    let bands = Bands::of(&universe.cells)
        .filter(|_| universe.cells.occupied().population() <= MAX_POPULATION);
    let bands = bands.ok_or_else(|| too_big_for("RLE"))?;
    let Rect {
        x: left,
        y: top,
        width,
        height,
    } = universe.extent().unwrap_or(Rect::new(0, 0, 0, 0));
    // Golly looks for this on the first line only.
    match universe.generation {
        0 if (left, top) == (0, 0) && universe.rule.topology() == Topology::Infinite => {}
        0 => writeln!(out, "#CXRLE Pos={left},{top}")?,
        generation => writeln!(out, "#CXRLE Pos={left},{top} Gen={generation}")?,
    }
    universe.notes.write(["#N ", "#O ", "#C "], out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", universe.rule)?;

    let mut line = Vec::new();
    let mut put = |count: u64, (symbol, length): ([u8; 2], usize)| -> Result<()> {
        let start = line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => line.push(b'0' + count as u8),
            _ => write!(line, "{count}")?,
        }
        line.push(symbol[0]);
        line.extend((length > 1).then_some(symbol[1]));
        if line.len() > MAX_LINE_LENGTH {
            line.insert(start, b'\n');
            out.write_all(line.drain(..=start).as_slice())?;
        }
        Ok(())
    };
    let has_states = universe.rule.states() > 2;
    let single = |symbol: u8| ([symbol, 0], 1);
    let symbol = |state: u8| {
        if has_states {
            states::symbol(state)
        } else {
            single(b"bo"[usize::from(state)])
        }
    };
    let (mut x, mut y) = (left, top);
    bands.for_each_run(|run| {
        if run.y != y {
            put(run.y.abs_diff(y), single(b'$'))?;
            (x, y) = (left, run.y);
        }
        put(run.x.abs_diff(x), symbol(0))?;
        x = run.x + run.length as i64;
        put(run.length, symbol(run.state))
    })?;
    put(1, single(b'!'))?;
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}
