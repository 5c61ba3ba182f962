//! Reads the statements within one entry. What they say tells which kind of rule it is.

use glam::{DAffine2, DVec2};

use super::lsystem;
use super::statement::{
    ParseError, Statement, number_in, printable, quoted, split_comment, statements_in,
};
use crate::geometry::fractal::design::{Design, Wording};
use crate::geometry::fractal::rule::cells::{CELLS_ACROSS, Cells, row_lengths};
use crate::geometry::fractal::rule::generator::{
    Base, Generator, MAX_COORDINATE, MAX_SEGMENTS, Segment,
};
use crate::geometry::fractal::rule::ifs::{Ifs, MAX_MAPS};
use crate::geometry::fractal::rule::{MAX_DEPTH, Rule};
use crate::support::numbers;

/// The latest version of the file format. Version 1 differs in two ways: `|` turns left, and an
/// L-system without `F` or `D` draws nothing.
pub(super) const FORMAT_VERSION: u64 = 2;
const MAX_RULE_BYTES: usize = 32 << 10;
const MAX_SENTENCE_CHARACTERS: usize = 240;
const MAX_COEFFICIENT: f64 = 1e6;

/// Tells whether `statement` belongs to some kind of rule, rather than being prose.
pub(super) fn is_statement(statement: &Statement) -> bool {
    let has = |keyword, is_value: fn(&str) -> bool| statement.after(keyword).is_some_and(is_value);
    let is_number = |word| number_in(word).is_some();
    let mut words = statement.text.split_whitespace();
    lsystem::owns(statement)
        || has("version", |it| it.parse::<u64>().is_ok())
        || has("point", |it| {
            it.split_whitespace()
                .take(2)
                .all(|word| number_in(word).is_some())
        })
        || has("row", |it| it.starts_with(['#', '.']))
        || (words.clone().count() > 2 && words.all(is_number))
}

/// Reads an entry that starts on `line`. `opening` is its text up to the brace, and `body` what follows.
pub(super) fn read(
    name: &str,
    opening: &str,
    body: &str,
    line: usize,
    mut version: u64,
) -> Result<Design, ParseError> {
    let (mut depth, mut about, mut credit, mut rest) = (None, "", "", Vec::new());
    for statement in statements_in(body, line) {
        if let Some(text) = statement.after("version") {
            version = match text.parse() {
                Ok(known @ 1..=FORMAT_VERSION) => known,
                Ok(1..) => return Err(statement.error("it is from a newer Thunderhead")),
                _ => return Err(statement.error("Version takes a whole number from 1 up")),
            };
        } else if let Some(text) = statement.after("depth") {
            let number = numbers::whole(text, 0..=MAX_DEPTH);
            depth = Some(number.map_err(|it| statement.error(it.about("Depth")))?);
        } else if let Some(text) = statement.after("about") {
            about = text;
        } else if let Some(text) = statement.after("credit") {
            credit = text;
        } else {
            rest.push(statement);
        }
    }
    let mut design = Design::new(name, rule(&rest, line, version)?)
        .ok_or_else(|| ParseError::on(line, "its steps are too long or too short to draw"))?;
    design.depth = depth.unwrap_or(design.depth).min(design.max_depth());
    design.about = printable(about, MAX_SENTENCE_CHARACTERS);
    design.credit = printable(credit, MAX_SENTENCE_CHARACTERS);
    design.wording = Some(Wording {
        version,
        ..wording(name, opening, body)
    });
    Ok(design)
}

/// Sorts the lines of an entry into its header and its rule. `Version` and `Depth` leave only their comments.
fn wording(name: &str, opening: &str, body: &str) -> Wording {
    let mut wording = Wording::default();
    let mut lines = body.trim_end().lines().peekable();
    wording.opening = match opening {
        "" => format!("{name} {{"),
        _ => {
            let comment = lines.next_if(|line| split_comment(line).0.is_empty());
            opening.to_owned() + comment.unwrap_or_default()
        }
    };
    let mut has_rule = false;
    for line in lines.map(str::trim).filter(|line| !line.starts_with("```")) {
        let (text, comment) = split_comment(line);
        let statement = Statement { line: 0, text };
        let kept = if statement.after_any(&["version", "depth"]).is_some() {
            comment
        } else if statement.after_any(&["about", "credit"]).is_some() {
            line
        } else {
            has_rule |= !text.is_empty();
            wording.rule.push(line.into());
            continue;
        };
        if !has_rule {
            wording.header.append(&mut wording.rule);
        }
        wording
            .header
            .extend((!kept.is_empty()).then(|| kept.into()));
    }
    wording
}

fn rule(statements: &[Statement], line: usize, version: u64) -> Result<Rule, ParseError> {
    if statements.iter().map(|it| it.text.len() + 1).sum::<usize>() > MAX_RULE_BYTES {
        let cause = format!("a figure may be up to {} KiB", MAX_RULE_BYTES >> 10);
        return Err(ParseError::on(line, cause));
    }
    let has = |keyword| statements.iter().any(|it| it.after(keyword).is_some());
    let starts_with_number =
        |it: &Statement| it.text.starts_with(|it| "0123456789.-+−–".contains(it));
    Ok(if has("point") {
        Rule::Generator(generator(statements)?)
    } else if has("row") {
        Rule::Cells(cells(statements)?)
    } else if !statements.iter().any(lsystem::owns) && statements.iter().any(starts_with_number) {
        // Some programs leave out the weights, so try six numbers a map after Fractint's seven. If
        // both fail, report the error for seven.
        Rule::Ifs(ifs(statements, 7).or_else(|error| ifs(statements, 6).or(Err(error)))?)
    } else {
        Rule::LSystem(lsystem::parse(statements, line, version)?)
    })
}

/// Returns the base, and what follows `keyword` in all other statements.
fn base_and<'a>(
    keyword: &str,
    statements: &[Statement<'a>],
) -> Result<(Option<Base>, Vec<Statement<'a>>), ParseError> {
    let (mut base, mut values) = (None, Vec::new());
    for statement in statements {
        if let Some(name) = statement.after("base") {
            let named = Base::ALL
                .into_iter()
                .find(|it| it.name().eq_ignore_ascii_case(name));
            base = Some(named.ok_or_else(|| statement.error("Base is line, triangle or square"))?);
        } else {
            let text = statement.after(keyword).ok_or_else(|| {
                let found = quoted(statement.text);
                statement.error(format!("expected Base or {keyword}, but found {found}"))
            })?;
            values.push(Statement { text, ..*statement });
        }
    }
    Ok((base, values))
}

fn generator(statements: &[Statement]) -> Result<Generator, ParseError> {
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
                    return Err(point.error(cause));
                }
            }
        }
        Ok(segment)
    };
    let mut segments: Vec<_> = points.iter().map(segment).collect::<Result<_, _>>()?;
    let last = points.len() - 1;
    if segments[0] != Segment::to(DVec2::ZERO) {
        return Err(points[0].error("the first point must be 0 0"));
    }
    if segments[last].end != DVec2::X {
        return Err(points[last].error("the last point must be 1 0"));
    }
    if !(2..=MAX_SEGMENTS).contains(&last) {
        let cause = format!("a generator has from 3 to {} points", MAX_SEGMENTS + 1);
        return Err(points[last].error(cause));
    }
    segments.remove(0);
    let base = base.unwrap_or(Base::Line);
    Ok(Generator { base, segments })
}

fn cells(statements: &[Statement]) -> Result<Cells, ParseError> {
    let (base, rows) = base_and("Row", statements)?;
    let marks = |row: &Statement| Vec::from_iter(row.text.chars().filter(|it| !it.is_whitespace()));
    let base = base.unwrap_or(Base::Square);
    let last = rows[rows.len() - 1];
    let across = match base {
        Base::Line if rows.len() > 1 => return Err(last.error("a line has one row")),
        Base::Line => marks(&last).len(),
        _ => rows.len(),
    };
    if !CELLS_ACROSS.contains(&across) {
        let (least, most) = CELLS_ACROSS.into_inner();
        return Err(last.error(format!("a grid is from {least} to {most} cells each way")));
    }
    let mut kept = Vec::new();
    for (row, length) in rows.iter().zip(row_lengths(base, across)) {
        let marks = marks(row);
        if marks.len() != length || marks.iter().any(|it| !"#.".contains(*it)) {
            let cause = format!("this row needs {length} marks: # keeps a cell, and . drops it");
            return Err(row.error(cause));
        }
        kept.extend(marks.iter().map(|&mark| mark == '#'));
    }
    Ok(Cells { base, across, kept })
}

/// Reads maps that each have `numbers_per_map`. As in Fractint, a map may run over several lines.
fn ifs(statements: &[Statement], numbers_per_map: usize) -> Result<Ifs, ParseError> {
    let (mut maps, mut numbers, mut start) = (Vec::new(), Vec::new(), &statements[0]);
    let miscounted =
        |it: &Statement| it.error("a map has seven numbers, a b c d e f p, unless no map has a p");
    for statement in statements {
        if numbers.is_empty() {
            start = statement;
        }
        for word in statement.text.split_whitespace() {
            numbers.push(statement.number(word, MAX_COEFFICIENT)?);
        }
        if numbers.len() < numbers_per_map {
            continue;
        }
        if numbers.len() % numbers_per_map != 0 {
            return Err(miscounted(start));
        }
        for map in std::mem::take(&mut numbers).chunks(numbers_per_map) {
            let columns = [0, 2, 1, 3, 4, 5].map(|index| map[index]);
            maps.push((DAffine2::from_cols_array(&columns), map.get(6).copied()));
        }
        if maps.len() > MAX_MAPS {
            return Err(statement.error(format!("a figure may have up to {MAX_MAPS} maps")));
        }
    }
    match numbers.is_empty() {
        true => Ok(Ifs { maps }),
        false => Err(miscounted(start)),
    }
}
