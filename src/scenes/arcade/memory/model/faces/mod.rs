//! What the cards show: thirty fractals and twenty Life patterns, each with a shape of its own.

mod fractals;
mod silhouette;

use bevy::prelude::*;

use self::fractals::FRACTALS;
use self::silhouette::Silhouette;
use crate::automaton::{Bundled, Rect};

const LIFE_PATTERNS: [&str; 20] = [
    "glider",
    "beehive",
    "herschel",
    "boat",
    "pond",
    "toad",
    "beacon",
    "clock",
    "lwss",
    "pulsar",
    "pentadecathlon",
    "r-pentomino",
    "acorn",
    "weekender",
    "galaxy",
    "thunderbird",
    "copperhead",
    "octagon",
    "tumbler",
    "loafer",
];

/// One of the pictures on the cards, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Face(pub usize);

impl Face {
    pub const COUNT: usize = FRACTALS.len() + LIFE_PATTERNS.len();

    pub fn name(self) -> &'static str {
        FRACTALS
            .get(self.0)
            .map_or_else(|| self.pattern().title(), |fractal| fractal.0)
    }

    pub fn figure(self) -> Silhouette {
        FRACTALS
            .get(self.0)
            .map_or_else(|| cells(self.pattern()), |fractal| fractal.1())
    }

    fn pattern(self) -> &'static Bundled {
        Bundled::named(LIFE_PATTERNS[self.0 - FRACTALS.len()]).expect("a bundled pattern")
    }
}

fn cells(pattern: &Bundled) -> Silhouette {
    // A superellipse, |x|⁵ + |y|⁵ = r⁵: a square with soft corners.
    let soften = |point: Vec2| point * 0.44 / point.abs().powf(5.0).element_sum().powf(0.2);
    let cell = Silhouette::regular(40).map(soften);
    let cells = pattern
        .universe
        .cells_in(Rect::EVERYTHING, usize::MAX)
        .unwrap_or_default();
    cells
        .into_iter()
        .map(|(x, y)| cell.map(|point| point + vec2(x as f32, -y as f32)))
        .collect()
}
