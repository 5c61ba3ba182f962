//! A figure's measures from step to step, and the table that the panel, the board and the worksheet show.

mod number;

pub(crate) use self::number::Number;
#[cfg(feature = "game")]
pub(crate) use self::number::scientific;

/// By this step the ratio from one value to the next has settled, if it ever does.
const LATE_STEP: u32 = 60;
/// A ratio that holds over so many first steps is taken to hold for all.
const FIRST_STEPS: u32 = 8;

pub(crate) struct Measures {
    pub columns: Vec<Measure>,
    /// Of similarity. Only the limit has it: every step is made of plain lines or areas.
    pub dimension: Option<f64>,
    /// What one must be told to work them out, if anything.
    pub given: String,
    /// Sentences that go under the table.
    pub notes: Vec<String>,
}

pub(crate) struct Measure {
    pub name: &'static str,
    /// Empty for a count.
    pub unit: &'static str,
    values: Values,
    limit: Limit,
}

enum Values {
    /// The sum of first · ratioⁿ over these pairs.
    Powers(Vec<(Number, Number)>),
    Listed(Vec<Number>),
}

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Infinite,
    At(Number),
    Unknown,
}

impl Measure {
    /// first · ratioⁿ.
    pub fn power(name: &'static str, unit: &'static str, first: Number, ratio: Number) -> Self {
        Self::powers(name, unit, vec![(first, ratio)])
    }

    /// A sum of such terms, whose ratios are not negative.
    pub fn powers(name: &'static str, unit: &'static str, terms: Vec<(Number, Number)>) -> Self {
        let lasting = terms
            .iter()
            .filter(|(first, ratio)| !first.is_zero() && ratio.value() >= 1.0);
        let limit = match lasting.clone().any(|(_, ratio)| ratio.value() > 1.0) {
            true => Limit::Infinite,
            false => Limit::At(lasting.fold(Number::whole(0), |sum, term| sum.plus(term.0))),
        };
        Self {
            name,
            unit,
            values: Values::Powers(terms),
            limit,
        }
    }

    /// From step 0 on.
    pub fn listed(
        name: &'static str,
        unit: &'static str,
        values: impl IntoIterator<Item = Number>,
        limit: Limit,
    ) -> Self {
        Self {
            name,
            unit,
            values: Values::Listed(values.into_iter().collect()),
            limit,
        }
    }

    pub fn at(&self, step: u32) -> Option<Number> {
        match &self.values {
            Values::Powers(terms) => (terms.iter())
                .map(|(first, ratio)| first.times(ratio.power(step)))
                .reduce(Number::plus),
            Values::Listed(values) => values.get(step as usize).copied(),
        }
    }

    /// What a step multiplies it by.
    fn ratio(&self, room: usize) -> String {
        let after = |step| {
            let before = self.at(step).filter(|it| !it.is_zero())?;
            Some(self.at(step + 1)?.over(before))
        };
        let holds = |ratio: &Number, step, tolerance: f64| {
            after(step).is_some_and(|it| (it.value() - ratio.value()).abs() < tolerance)
        };
        let is_steady = |ratio: &Number| {
            ratio.is_zero() || (1..FIRST_STEPS).all(|step| holds(ratio, step, 1e-9))
        };
        if let Some(ratio) = after(0).filter(is_steady) {
            return format!("×{}", ratio.text(room - 1));
        }
        match after(LATE_STEP).filter(|ratio| holds(ratio, LATE_STEP - 1, 1e-5)) {
            Some(ratio) => {
                let rounded = (ratio.value() * 100.0).round() / 100.0;
                format!("nears ×{rounded}")
            }
            None => "varies".into(),
        }
    }
}

/// The texts of a table. Each row starts with its own name.
pub(crate) struct Table {
    pub names: Vec<String>,
    pub units: Vec<String>,
    pub steps: Vec<Vec<String>>,
    pub ratios: Vec<String>,
    pub limits: Vec<String>,
    pub dimension: Option<String>,
}

impl Measures {
    /// Steps 0 to `last`, with the middle ones left out past `most_rows`. A number has `room`
    /// characters to be exact in.
    pub fn table(&self, last: u32, most_rows: u32, room: usize) -> Table {
        let row = |name: &str, cell: &dyn Fn(&Measure) -> String| {
            let cells = self.columns.iter().map(cell);
            Vec::from_iter(std::iter::once(name.into()).chain(cells))
        };
        let step = |step: u32| {
            row(&step.to_string(), &|column| {
                column.at(step).map_or("–".into(), |it| it.text(room))
            })
        };
        let steps = match last < most_rows {
            true => (0..=last).map(step).collect(),
            false => ((0..most_rows - 3).map(step))
                .chain([row("…", &|_| String::new()), step(last - 1), step(last)])
                .collect(),
        };
        Table {
            names: row("Step", &|column| column.name.into()),
            units: row("", &|column| column.unit.into()),
            steps,
            ratios: row("Ratio", &|column| column.ratio(room)),
            limits: row("Limit", &|column| match column.limit {
                Limit::Infinite => "infinite".into(),
                Limit::At(number) => number.text(room),
                Limit::Unknown => "–".into(),
            }),
            dimension: self.dimension.map(|it| format!("{it:.4}")),
        }
    }
}

/// The d of Moran's equation, Σ rᵢᵈ = 1. There is none unless every copy shrinks.
pub(crate) fn similarity_dimension(ratios: &[f64]) -> Option<f64> {
    let ratios = Vec::from_iter(ratios.iter().copied().filter(|&ratio| ratio > 0.0));
    let largest = ratios.iter().copied().reduce(f64::max)?;
    if !shrinks(largest) {
        return None;
    }
    // The sum falls as d grows, and would reach 1 at `high` if all were the largest.
    let (mut low, mut high) = (0.0, (ratios.len() as f64).ln() / -largest.ln());
    for _ in 0..80 {
        let middle = f64::midpoint(low, high);
        match ratios.iter().map(|ratio| ratio.powf(middle)).sum::<f64>() > 1.0 {
            true => low = middle,
            false => high = middle,
        }
    }
    Some((high * 1e12).round() / 1e12)
}

/// Rounding must not pass for shrinking.
pub(crate) fn shrinks(ratio: f64) -> bool {
    ratio < 1.0 - 1e-9
}
