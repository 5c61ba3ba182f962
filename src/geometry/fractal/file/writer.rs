//! Writes a figure as text.

use glam::{DAffine2, DVec2};

use super::entry::FORMAT_VERSION;
use super::statement::number_in;
use crate::geometry::fractal::design::{Design, Wording};
use crate::geometry::fractal::number::Number;
use crate::geometry::fractal::rule::Rule;
use crate::geometry::fractal::rule::cells::row_lengths;
use crate::geometry::fractal::rule::generator::{Base, Segment};

/// Writes a file that opens `design` at `depth`, with all of the user's comments and spelling.
pub(crate) fn to_file(design: &Design, depth: u32) -> String {
    write(&wording_of(design), depth)
}

/// Writes a file that opens `design` at `depth`, without comments, for a link or a landscape.
pub(crate) fn to_text(design: &Design, depth: u32) -> String {
    write(&plain_wording(design), depth)
}

/// Returns the lines of the rule with their comments, as the editor shows them.
pub(crate) fn rule_text(design: &Design) -> String {
    match &design.wording {
        Some(wording) => wording.rule.join("\n"),
        None => statements(design.rule()).join("\n"),
    }
}

fn write(wording: &Wording, depth: u32) -> String {
    format!(
        "{}{}{}\n",
        wording.before,
        entry_text(wording, depth),
        wording.after
    )
}

/// Writes an entry from its name to its closing brace.
pub(super) fn entry_text(wording: &Wording, depth: u32) -> String {
    let first = [
        format!("Version {}", wording.version),
        format!("Depth {depth}"),
    ];
    let lines = first.iter().chain(&wording.header).chain(&wording.rule);
    let indented = lines.map(|line| format!("\n  {line}").trim_end_matches(' ').to_owned());
    format!("{}{}\n}}", wording.opening, String::from_iter(indented))
}

pub(super) fn wording_of(design: &Design) -> Wording {
    (design.wording.clone()).unwrap_or_else(|| plain_wording(design))
}

fn plain_wording(design: &Design) -> Wording {
    let sentences = [("About", &design.about), ("Credit", &design.credit)];
    let sentences = sentences.into_iter().filter(|(_, text)| !text.is_empty());
    Wording {
        version: (design.wording.as_ref()).map_or(FORMAT_VERSION, |it| it.version),
        before: "; A figure for Thunderhead.\n".into(),
        opening: format!("{} {{", design.name),
        header: Vec::from_iter(sentences.map(|(keyword, text)| format!("{keyword} {text}"))),
        rule: statements(design.rule()),
        ..Wording::default()
    }
}

/// Writes `rule` as one statement a line.
pub(crate) fn statements(rule: &Rule) -> Vec<String> {
    let base = |base: Base| std::iter::once(format!("Base {}", base.name()));
    match rule {
        Rule::Generator(generator) => {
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
        Rule::Cells(cells) => {
            let mut marks = cells.kept.iter().map(|&kept| if kept { '#' } else { '.' });
            let row = |length| format!("Row {}", String::from_iter(marks.by_ref().take(length)));
            let rows = row_lengths(cells.base, cells.across).map(row);
            base(cells.base).chain(rows).collect()
        }
        Rule::Ifs(ifs) => {
            let line = |&(map, weight): &(DAffine2, Option<f64>)| {
                let [a, c, b, d, e, f] = map.to_cols_array();
                let numbers = [a, b, c, d, e, f].into_iter().chain(weight);
                Vec::from_iter(numbers.map(|it| format!("{it:?}"))).join(" ")
            };
            ifs.maps.iter().map(line).collect()
        }
        Rule::LSystem(system) => system.statements.clone(),
    }
}

/// Writes `value` as a fraction if that is shorter and reads back the same.
fn coordinate(value: f64) -> String {
    let decimal = format!("{:?}", value + 0.0);
    let fraction = Number::recognised(value).text(decimal.len() - 1);
    match number_in(&fraction) == Some(value) {
        true => fraction,
        false => decimal,
    }
}
