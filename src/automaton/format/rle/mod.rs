//! Run-length encoding, with Golly's `#CXRLE` line.

mod preamble;
mod runs;

use std::io::Write;

use self::preamble::Preamble;
use super::bands::Bands;
use super::header::{Header, has_signature};
use super::states::{self, FileRules};
use super::text::{self, is_runs};
use super::too_big_for;
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::lines::Lines;
use crate::automaton::universe::Universe;
use crate::automaton::{Rect, RuleFinder, Topology};

/// A pattern with more cells is not written as RLE, since the file could pass the size that we
/// read.
const MAX_POPULATION: u128 = 400_000_000;
const MAX_LINE_LENGTH: usize = 70;
/// After this many lines below the `!`, a second pattern is recognised only by its runs.
const MAX_HEADER_SEARCH_LINES: usize = 1000;

/// Reads RLE. `mentioned` is a rule from a title, with its line number, and applies if no other is
/// stated.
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
    let (cells, after_end) = runs::read(body.clone(), preamble.top_left(placed_on), &rules)?;
    let runs = &body.rest[..body.rest.len() - after_end.len()];
    // Comments may stand between the lines of runs.
    let mut rest = runs;
    while let Some(at) = memchr::memchr(b'#', rest.as_bytes()) {
        let mut lines = Lines::new(&rest[at..]);
        preamble.notes.add_line(lines.next().unwrap_or_default())?;
        rest = lines.rest;
    }
    if !runs.ends_with('!') {
        refuse_if_cut_off(runs, preamble.size[1])?;
    }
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

/// Refuses `runs` that lack their `!`, if they end in a count or have fewer rows than the header's `height`.
fn refuse_if_cut_off(runs: &str, height: u64) -> Result<()> {
    let lines = Lines::new(runs).map(|line| line.split('#').next().unwrap_or_default());
    let (mut rows, mut count) = (0_u64, None::<u64>);
    let mut has_last_row = false;
    for symbol in lines
        .flat_map(str::chars)
        .filter(|&c| c.is_ascii_alphanumeric() || "$.".contains(c))
    {
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(
                count
                    .unwrap_or(0)
                    .saturating_mul(10)
                    .saturating_add(digit.into()),
            );
            continue;
        }
        let length = count.take().unwrap_or(1);
        has_last_row = symbol != '$';
        rows = rows.saturating_add(if has_last_row { 0 } else { length });
    }
    let rows = rows.saturating_add(has_last_row.into());
    let sign = match count {
        _ if rows < height => format!("only {rows} of its {height} rows"),
        Some(_) => "it ends in a count".into(),
        None => return Ok(()),
    };
    Err(ErrorKind::Malformed.because(format!(
        "the pattern is cut short: it has no ! and {sign}. To open what there is, add a ! at its end"
    )))
}

/// Keeps the text after the `!` as comments, up to a second pattern. Returns a rule that it states.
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
        if starts_a_pattern || has_signature(line) {
            let warning = "the text holds more than one pattern, and only the first was read";
            universe.notes.leave_out("a second pattern", warning);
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
    // Golly looks for `#CXRLE` on the first line only.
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
