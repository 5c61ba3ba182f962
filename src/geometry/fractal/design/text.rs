//! The statements within an entry, read and written. What they say tells which kind of rule it is.

use std::fmt::Write;

use glam::{DAffine2, DVec2};

use super::cells::{CELLS_ACROSS, Cells, row_lengths};
use super::generator::{Base, Generator, MAX_COORDINATE, MAX_SEGMENTS, Segment};
use super::ifs::{Ifs, MAX_MAPS};
use super::lsystem::LSystem;
use super::statement::{Fault, Statement, number_in, printable, quoted};
use super::{Design, MAX_DEPTH, Rule};
use crate::geometry::fractal::measure::Number;

const FORMAT_VERSION: u64 = 1;
const MAX_ENTRY_BYTES: usize = 32 << 10;
const MAX_SENTENCE_CHARACTERS: usize = 240;
const MAX_COEFFICIENT: f64 = 1e6;
const NUMBERS_PER_MAP: usize = 7;

/// Whether it is one that Fractint does not have.
pub(super) fn is_own(statement: &Statement) -> bool {
    let has = |keyword, is_value: fn(&str) -> bool| statement.after(keyword).is_some_and(is_value);
    has("version", |it| it.parse::<u64>().is_ok())
        || has("point", |it| {
            it.split_whitespace()
                .take(2)
                .all(|it| number_in(it).is_some())
        })
        || has("row", |it| it.starts_with(['#', '.']))
}

/// `line` is where the entry starts.
pub(super) fn read(name: &str, statements: &[Statement], line: usize) -> Result<Design, Fault> {
    if statements.iter().map(|it| it.text.len() + 1).sum::<usize>() > MAX_ENTRY_BYTES {
        let cause = format!("a figure may be up to {} KiB", MAX_ENTRY_BYTES >> 10);
        return Err(Fault::on(line, cause));
    }
    let (mut depth, mut about, mut credit) = (None, "", "");
    let mut rest = Vec::new();
    for statement in statements {
        if let Some(version) = statement.after("version") {
            match version.parse() {
                Ok(1..=FORMAT_VERSION) => {}
                Ok(2..) => return Err(statement.fault("it is from a newer Thunderhead")),
                _ => return Err(statement.fault("Version takes a whole number from 1 up")),
            }
        } else if let Some(text) = statement.after("depth") {
            let cause = format!("Depth takes a whole number from 0 to {MAX_DEPTH}");
            let number = text.parse().ok().filter(|&it| it <= MAX_DEPTH);
            depth = Some(number.ok_or_else(|| statement.fault(cause))?);
        } else if let Some(text) = statement.after("about") {
            about = text;
        } else if let Some(text) = statement.after("credit") {
            credit = text;
        } else {
            rest.push(*statement);
        }
    }
    let has = |keyword| rest.iter().any(|it| it.after(keyword).is_some());
    let starts_with_number =
        |it: &Statement| it.text.starts_with(|it| "0123456789.-+".contains(it));
    let rule = if has("point") {
        Rule::Generator(generator(&rest)?)
    } else if has("row") {
        Rule::Cells(cells(&rest)?)
    } else if !rest.iter().any(LSystem::owns) && rest.iter().any(starts_with_number) {
        Rule::Ifs(ifs(&rest)?)
    } else {
        Rule::LSystem(LSystem::parse(&rest, line)?)
    };
    let mut design = Design::new(name, rule)
        .ok_or_else(|| Fault::on(line, "its steps are too long or too short to draw"))?;
    design.depth = depth.unwrap_or(design.depth).min(design.max_depth());
    design.about = printable(about, MAX_SENTENCE_CHARACTERS);
    design.credit = printable(credit, MAX_SENTENCE_CHARACTERS);
    Ok(design)
}

/// The base, and what follows `keyword` in all other statements.
fn base_and<'a>(
    keyword: &str,
    statements: &[Statement<'a>],
) -> Result<(Option<Base>, Vec<Statement<'a>>), Fault> {
    let (mut base, mut values) = (None, Vec::new());
    for statement in statements {
        if let Some(name) = statement.after("base") {
            let named = Base::ALL
                .into_iter()
                .find(|it| it.name().eq_ignore_ascii_case(name));
            base = Some(named.ok_or_else(|| statement.fault("Base is line, triangle or square"))?);
        } else {
            let text = statement.after(keyword).ok_or_else(|| {
                let found = quoted(statement.text);
                statement.fault(format!("expected Base or {keyword}, but found {found}"))
            })?;
            values.push(Statement { text, ..*statement });
        }
    }
    Ok((base, values))
}

fn generator(statements: &[Statement]) -> Result<Generator, Fault> {
    let (base, points) = base_and("Point", statements)?;
    let segment = |point: &Statement| {
        let mut words = point.text.split_whitespace();
        let mut number = || point.number(words.next().unwrap_or_default(), MAX_COORDINATE);
        let mut segment = Segment::to(DVec2::new(number()?, number()?));
        for word in words {
            match word.to_lowercase().as_str() {
                "flipped" => segment.is_flipped = true,
                "turned" => segment.is_turned = true,
                _ => {
                    let cause = format!("expected flipped or turned, but found {}", quoted(word));
                    return Err(point.fault(cause));
                }
            }
        }
        Ok(segment)
    };
    let mut segments: Vec<_> = points.iter().map(segment).collect::<Result<_, _>>()?;
    let last = points.len() - 1;
    if segments[0] != Segment::to(DVec2::ZERO) {
        return Err(points[0].fault("the first point must be 0 0"));
    }
    if segments[last].end != DVec2::X {
        return Err(points[last].fault("the last point must be 1 0"));
    }
    if !(2..=MAX_SEGMENTS).contains(&last) {
        let cause = format!("a generator has from 3 to {} points", MAX_SEGMENTS + 1);
        return Err(points[last].fault(cause));
    }
    segments.remove(0);
    let base = base.unwrap_or(Base::Line);
    Ok(Generator { base, segments })
}

fn cells(statements: &[Statement]) -> Result<Cells, Fault> {
    let (base, rows) = base_and("Row", statements)?;
    let marks = |row: &Statement| Vec::from_iter(row.text.chars().filter(|it| !it.is_whitespace()));
    let base = base.unwrap_or(Base::Square);
    let last = rows[rows.len() - 1];
    let across = match base {
        Base::Line if rows.len() > 1 => return Err(last.fault("a line has one row")),
        Base::Line => marks(&last).len(),
        _ => rows.len(),
    };
    if !CELLS_ACROSS.contains(&across) {
        let (least, most) = CELLS_ACROSS.into_inner();
        return Err(last.fault(format!("a grid is from {least} to {most} cells each way")));
    }
    let mut kept = Vec::new();
    for (row, length) in rows.iter().zip(row_lengths(base, across)) {
        let marks = marks(row);
        if marks.len() != length || marks.iter().any(|it| !"#.".contains(*it)) {
            let cause = format!("this row needs {length} marks: # keeps a cell, and . drops it");
            return Err(row.fault(cause));
        }
        kept.extend(marks.iter().map(|&mark| mark == '#'));
    }
    Ok(Cells { base, across, kept })
}

/// As in Fractint, a map may run over several lines.
fn ifs(statements: &[Statement]) -> Result<Ifs, Fault> {
    let (mut maps, mut numbers, mut start) = (Vec::new(), Vec::new(), &statements[0]);
    let miscounted = |it: &Statement| it.fault("a map has seven numbers, a b c d e f p");
    for statement in statements {
        if numbers.is_empty() {
            start = statement;
        }
        for word in statement.text.split_whitespace() {
            numbers.push(statement.number(word, MAX_COEFFICIENT)?);
        }
        let (whole, rest) = numbers.as_chunks::<NUMBERS_PER_MAP>();
        if !whole.is_empty() && !rest.is_empty() {
            return Err(miscounted(start));
        }
        for &[a, b, c, d, e, f, chance] in whole {
            if chance < 0.0 {
                return Err(statement.fault("a probability cannot be negative"));
            }
            maps.push((DAffine2::from_cols_array(&[a, c, b, d, e, f]), chance));
        }
        if maps.len() > MAX_MAPS {
            return Err(statement.fault(format!("a figure may have up to {MAX_MAPS} maps")));
        }
        numbers = rest.into();
    }
    match numbers.is_empty() {
        true => Ok(Ifs { maps }),
        false => Err(miscounted(start)),
    }
}

impl Design {
    /// The contents of its file, which opens at `depth`.
    pub fn to_text(&self, depth: u32) -> String {
        let mut text = format!("; A figure for Thunderhead.\n{} {{\n", self.name);
        let mut put = |statement: String| _ = writeln!(text, "  {statement}");
        put(format!("Version {FORMAT_VERSION}"));
        put(format!("Depth {depth}"));
        for (keyword, sentence) in [("About", &self.about), ("Credit", &self.credit)] {
            if !sentence.is_empty() {
                put(format!("{keyword} {sentence}"));
            }
        }
        self.rule.statements().into_iter().for_each(put);
        text + "}\n"
    }
}

impl Rule {
    pub fn statements(&self) -> Vec<String> {
        let base = |base: Base| std::iter::once(format!("Base {}", base.name()));
        match self {
            Self::Generator(generator) => {
                let point = |segment: &Segment| {
                    let [x, y] = segment.end.to_array().map(coordinate);
                    let flipped = if segment.is_flipped { " flipped" } else { "" };
                    let turned = if segment.is_turned { " turned" } else { "" };
                    format!("Point {x} {y}{flipped}{turned}")
                };
                let start = [Segment::to(DVec2::ZERO)];
                let points = start.iter().chain(&generator.segments).map(point);
                base(generator.base).chain(points).collect()
            }
            Self::Cells(cells) => {
                let mut marks = cells.kept.iter().map(|&kept| if kept { '#' } else { '.' });
                let row =
                    |length| format!("Row {}", String::from_iter(marks.by_ref().take(length)));
                let rows = row_lengths(cells.base, cells.across).map(row);
                base(cells.base).chain(rows).collect()
            }
            Self::Ifs(ifs) => {
                let map = |(map, chance): &(DAffine2, f64)| {
                    let [a, c, b, d, e, f] = map.to_cols_array();
                    [a, b, c, d, e, f, *chance]
                        .map(|it| format!("{it:?}"))
                        .join(" ")
                };
                ifs.maps.iter().map(map).collect()
            }
            Self::LSystem(system) => system.statements().into(),
        }
    }
}

/// As a fraction if that is shorter and reads back the same.
fn coordinate(value: f64) -> String {
    let decimal = format!("{:?}", value + 0.0);
    let fraction = Number::recognised(value).text(decimal.len() - 1);
    match number_in(&fraction) == Some(value) {
        true => fraction,
        false => decimal,
    }
}
