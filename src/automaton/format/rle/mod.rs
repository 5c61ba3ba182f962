//! Run-length encoding, with Golly's `#CXRLE` line.

mod runs;

use std::io::Write;

use super::bands::Bands;
use super::text::{self, Lines, after, expected};
use super::{Notes, detect, too_big_for};
use crate::automaton::error::Result;
use crate::automaton::{Rect, Rule, Topology, Universe};
pub(super) use runs::{is_alive_in_history, is_runs};

/// Keeps what we write under the size of file that we read.
const MAX_POPULATION: u128 = 400_000_000;
const MAX_LINE_LENGTH: usize = 70;

/// The line `x = 3, y = 3, rule = B3/S23`.
#[derive(Default)]
pub(super) struct Header<'a> {
    size: [u64; 2],
    rule: Option<&'a str>,
    /// The runs, where a chat program has joined them to this line.
    runs: &'a str,
}

impl<'a> Header<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let value_of = |key, text: &'a str| {
            let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
            Some(
                after(text, key)?
                    .trim_start()
                    .strip_prefix('=')?
                    .trim_start(),
            )
        };
        let number = |text: &'a str| {
            let (digits, rest) = text.split_at(
                text.find(|c: char| !c.is_ascii_digit() && c != '-')
                    .unwrap_or(text.len()),
            );
            (digits.parse().unwrap_or(0), rest)
        };
        let (width, rest) = number(value_of("x", line)?);
        let (height, rest) = number(value_of("y", rest)?);
        let size = [width, height];
        let Some(rest) = value_of("rule", rest) else {
            return Some(Self {
                size,
                rule: None,
                runs: rest.trim_start_matches([',', ';', ' ']),
            });
        };
        let first_runs = rest
            .find(['$', '!'])
            .and_then(|mark| rest[..mark].rfind(' '));
        let (rule, runs) = rest.split_at(first_runs.unwrap_or(rest.len()));
        Some(Self {
            size,
            rule: Some(rule.trim_end_matches([',', ';', ' '])).filter(|rule| !rule.is_empty()),
            runs,
        })
    }
}

/// What stands above the runs.
#[derive(Default)]
struct Preamble<'a> {
    notes: Notes,
    position: Option<(i64, i64)>,
    generation: u64,
    /// As written, with the number of its line.
    rule: Option<(&'a str, usize)>,
    size: [u64; 2],
}

impl<'a> Preamble<'a> {
    /// Reads up to the runs, and returns them.
    fn read(&mut self, text: &'a str) -> Result<Lines<'a>> {
        let mut uncommented =
            Lines::new(text).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let mut header_to_come = (uncommented
            .by_ref()
            .take_while(|line| !(is_runs(line) && line.contains('$'))))
        .take(200)
        .any(|line| Header::parse(line).is_some());
        let mut may_be_title = true;
        let mut lines = Lines::new(text);
        loop {
            let from_this_line = lines.clone();
            let Some(line) = lines.next() else {
                return Ok(lines);
            };
            if let Some(header) = Header::parse(line) {
                (header_to_come, may_be_title) = (false, false);
                self.size = header.size;
                self.rule = header.rule.map(|rule| (rule, lines.number)).or(self.rule);
                if !header.runs.is_empty() {
                    let start = header.runs.as_ptr().addr() - text.as_ptr().addr();
                    return Ok(Lines {
                        rest: &text[start..],
                        ..from_this_line
                    });
                }
            } else if line.starts_with('#')
                || header_to_come
                || (may_be_title && !is_runs(line) && detect::is_title(line))
            {
                self.read_comment(line, lines.number)
                    .map_err(|error| error.on_line(lines.number))?;
            } else if !line.is_empty() {
                return Ok(from_this_line);
            }
        }
    }

    fn read_comment(&mut self, line: &'a str, number: usize) -> Result<()> {
        if let Some(fields) = after(line, "#CXRLE") {
            for field in fields
                .replace(" =", "=")
                .replace("= ", "=")
                .replace(", ", ",")
                .split_whitespace()
            {
                if let Some(position) = after(field, "Pos=") {
                    self.position = Some(
                        text::pair(position)
                            .ok_or_else(|| expected("a position such as Pos=-3,5", field))?,
                    );
                } else if let Some(generation) = after(field, "Gen=") {
                    self.generation = text::generation(generation)?;
                }
            }
            return Ok(());
        }
        match text::marker(line) {
            // An old offset, which Golly ignores too.
            (Some('P' | 'R'), place) if place.is_empty() || text::pair(place).is_some() => {}
            (Some('R'), rule) if line.starts_with("#r") || text::looks_like_a_rule(rule) => {
                self.rule = self.rule.or(Some((rule, number)));
            }
            _ if line.is_empty() => {}
            _ => self.notes.add_line(line)?,
        }
        Ok(())
    }

    /// Where the top left goes. A bounded grid centres a pattern that has no position.
    fn top_left(&self, topology: Topology) -> (i64, i64) {
        let sides = topology.sides().map(u64::from);
        let fits = self
            .size
            .iter()
            .zip(sides)
            .all(|(&size, side)| size > 0 && (side == 0 || size <= side));
        let [width, height] = if fits && topology != Topology::Infinite {
            self.size
        } else {
            sides
        };
        self.position
            .unwrap_or((-((width / 2) as i64), -((height / 2) as i64)))
    }
}

pub(super) fn read(text: &str, replacement: Option<Rule>) -> Result<Universe> {
    let mut preamble = Preamble::default();
    let body = preamble.read(text)?;
    let (written, line) = preamble.rule.unwrap_or(("Life", 0));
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
    for line in Lines::new(after_end).filter(|line| !line.is_empty()) {
        preamble.notes.add_comment(text::marker(line).1)?;
    }
    let mut universe = Universe {
        notes: preamble.notes,
        generation: preamble.generation,
        ..Universe::new(rule)
    };
    universe.replace_cells(cells)?;
    Ok(universe)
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
