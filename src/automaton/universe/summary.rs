//! The `life` object of reports.

use serde::Serialize;

use super::Universe;

/// What `evolve --json` and the scenes' reports say about a board.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Summary {
    /// The rule without its History suffix, since marks change neither the population nor the
    /// bounds.
    rule: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    history: bool,
    generation: u64,
    population: u128,
    bounds: Option<Bounds>,
}

/// A copy of [`Rect`](crate::automaton::Rect) that can be serialised, which keeps serde out of the
/// public API.
#[derive(Clone, Debug, Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl Universe {
    /// Sums up the board for a report. A scene adds its own fields with `#[serde(flatten)]`.
    pub(crate) fn summary(&self) -> Summary {
        Summary {
            rule: self.rule().without_history().to_string(),
            history: self.rule().has_history(),
            generation: self.generation(),
            population: self.population(),
            bounds: self.bounds().map(|area| Bounds {
                x: area.x,
                y: area.y,
                width: area.width,
                height: area.height,
            }),
        }
    }
}
