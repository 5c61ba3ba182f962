//! The table of a fractal's measures, as the panel, a presentation and a worksheet show it.

use super::measures::{Column, Measures};
use crate::geometry::fractal::number::Number;
use crate::geometry::fractal::sequence::{Limit, Sequence};

/// By this step the ratio from one value to the next has settled, if it ever does.
const LATE_STEP: u32 = 60;
/// A ratio that holds over this many first steps is taken to hold for all.
const FIRST_STEPS: u32 = 8;

/// The texts of a table. Each row starts with its own name.
pub(crate) struct Table {
    pub names: Vec<String>,
    pub units: Vec<String>,
    pub steps: Vec<Vec<String>>,
    pub ratios: Vec<String>,
    pub limits: Vec<String>,
    pub dimension: Option<String>,
}

impl Table {
    /// Lists steps 0 to `last`, leaving out the middle ones past `max_rows`.
    ///
    /// A number is written in its exact form if that takes at most `max_characters`.
    pub fn new(measures: &Measures, last: u32, max_rows: u32, max_characters: usize) -> Self {
        let row = |name: &str, cell: &dyn Fn(&Column) -> String| {
            let cells = measures.columns.iter().map(cell);
            Vec::from_iter(std::iter::once(name.into()).chain(cells))
        };
        let step = |step: u32| {
            row(&step.to_string(), &|column| {
                (column.values.at(step)).map_or("–".into(), |it| it.text(max_characters))
            })
        };
        let steps = match last < max_rows {
            true => (0..=last).map(step).collect(),
            false => ((0..max_rows - 3).map(step))
                .chain([row("…", &|_| String::new()), step(last - 1), step(last)])
                .collect(),
        };
        Self {
            names: row("Step", &|column| column.name.into()),
            units: row("", &|column| column.unit.into()),
            steps,
            ratios: row("Ratio", &|column| ratio(&column.values, max_characters)),
            limits: row("Limit", &|column| match column.values.limit {
                Limit::Infinite => "infinite".into(),
                Limit::At(number) => number.text(max_characters),
                Limit::Unknown => "–".into(),
            }),
            dimension: measures.dimension.map(|it| format!("{it:.4}")),
        }
    }
}

/// Says what a step multiplies `values` by.
fn ratio(values: &Sequence, max_characters: usize) -> String {
    let after = |step| {
        let before = values.at(step).filter(|it| !it.is_zero())?;
        Some(values.at(step + 1)?.over(before))
    };
    let holds = |ratio: &Number, step, tolerance: f64| {
        after(step).is_some_and(|it| (it.value() - ratio.value()).abs() < tolerance)
    };
    let is_steady =
        |ratio: &Number| ratio.is_zero() || (1..FIRST_STEPS).all(|step| holds(ratio, step, 1e-9));
    if let Some(ratio) = after(0).filter(is_steady) {
        return format!("×{}", ratio.text(max_characters - 1));
    }
    match after(LATE_STEP).filter(|ratio| holds(ratio, LATE_STEP - 1, 1e-5)) {
        Some(ratio) => {
            let rounded = (ratio.value() * 100.0).round() / 100.0;
            format!("nears ×{rounded}")
        }
        None => "varies".into(),
    }
}
