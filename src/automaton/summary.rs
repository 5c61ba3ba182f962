//! The `life` object of reports.

use serde::Serialize;

use super::{Rect, Universe};

/// What `evolve --json` and the scenes' reports say about a board.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Summary {
    rule: String,
    generation: u64,
    population: u128,
    bounds: Option<Bounds>,
}

/// A [`Rect`] for serde, which stays out of the public API.
#[derive(Clone, Debug, Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl Universe {
    /// Rule, generation, population and bounds. A scene adds its own fields with `#[serde(flatten)]`.
    pub(crate) fn summary(&self) -> Summary {
        Summary {
            rule: self.rule().to_string(),
            generation: self.generation(),
            population: self.population(),
            bounds: self.bounds().map(
                |Rect {
                     x,
                     y,
                     width,
                     height,
                 }| Bounds {
                    x,
                    y,
                    width,
                    height,
                },
            ),
        }
    }
}
