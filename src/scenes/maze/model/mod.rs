//! The maze on screen. One entity holds it, and its components tell what stage it is at.

pub(super) mod camera;
pub(super) mod finish;
pub(super) mod making;
pub(super) mod steering;
pub(super) mod walker;

use std::sync::Arc;

use bevy::prelude::*;

use crate::export::maze::{Booklet, MazeConfig, Shape};
use crate::geometry::maze::{Algorithm, Layout, Size, Tiling};
use crate::shell::clock::TICK_S;

pub(super) const STEPS_PER_S: std::ops::RangeInclusive<f64> = 1.0..=1_000_000.0;
/// About how long the carving takes, unless the player sets a speed.
const CARVING_S: f64 = 2.5;
/// Wilson's walks may be unlucky. From then on the speed doubles in each such time, up to a limit.
const HURRY_S: f64 = 0.12;
const MOST_HURRIED_STEPS_PER_S: f64 = 2e7;
/// Each bigger maze is this much wider and higher.
const GROWTH: f32 = 1.25;
const LEAST_USUAL_STEPS_PER_S: f64 = 4.0;
const FLOOD_S: f32 = 2.0;
const SOLUTION_S: f32 = 0.6;

/// What the next maze is made from.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Setup(pub MazeConfig);

impl Setup {
    pub(super) fn speed(&self) -> f64 {
        let cells = match self.tiling {
            Tiling::Round => f64::from(self.size.width().pow(2)) * std::f64::consts::FRAC_PI_4,
            _ => f64::from(self.size.cell_count()),
        };
        let steps = match self.algorithm {
            // The walks take about n log n steps in all.
            Algorithm::Wilson => cells * (cells.ln() + 2.0),
            _ => 2.0 * cells,
        };
        self.steps_per_second.map_or(
            (steps / CARVING_S).max(LEAST_USUAL_STEPS_PER_S).round(),
            f64::from,
        )
    }

    /// The speed when the carving has gone on for so many `seconds`.
    fn speed_after(&self, seconds: f64) -> f64 {
        let doublings = match self.steps_per_second {
            Some(_) => 0.0,
            None => (seconds - CARVING_S).max(0.0) / HURRY_S,
        };
        (self.speed() * doublings.exp2()).min(MOST_HURRIED_STEPS_PER_S)
    }

    pub(super) fn set_shape(&mut self, shape: Option<Shape>) {
        (self.shape, self.size) = (shape, MazeConfig::default().size);
        self.suit_shape(None, None);
    }

    pub(super) fn set_tiling(&mut self, tiling: Tiling) {
        self.tiling = tiling;
        self.suit_shape(Some(self.size.width()), None);
    }

    /// Under a mask, the side that has not changed follows the other.
    pub(super) fn set_size(&mut self, size: Size) {
        let old = std::mem::replace(&mut self.size, size);
        match size.width() == old.width() {
            true => self.suit_shape(None, Some(size.height())),
            false => self.suit_shape(Some(size.width()), None),
        }
    }

    fn suit_shape(&mut self, width: Option<u32>, height: Option<u32>) {
        let sides = (self.shape.as_ref()).map(|shape| shape.size(self.tiling, width, height));
        let size = sides.and_then(|(width, height)| Size::new(width, height).ok());
        self.size = size.unwrap_or(self.size);
    }

    /// A plain rectangle may be larger than any other maze.
    pub(super) fn keep_within_limit(&mut self) {
        let [width, height] =
            [self.size.width(), self.size.height()].map(|side| side.min(self.max_side()));
        self.size = Size::new(width, height).unwrap_or(self.size);
    }

    /// `None` at the limit.
    pub(super) fn bigger_size(&self) -> Option<Size> {
        let grown = |side: u32| ((side as f32 * GROWTH).round() as u32).max(side + 2);
        let [width, height] =
            [self.size.width(), self.size.height()].map(|side| grown(side).min(self.max_side()));
        Size::new(width, height)
            .ok()
            .filter(|&size| size != self.size)
    }

    pub(super) fn set_speed(&mut self, steps_per_s: f64) {
        self.steps_per_second =
            Some(steps_per_s.clamp(*STEPS_PER_S.start(), *STEPS_PER_S.end()) as u32);
    }
}

/// What Save PDF prints, besides the kind of maze.
#[derive(Resource, Default, Deref)]
pub(crate) struct PrintSetup(pub Booklet);

/// The cells that the maze on screen has.
#[derive(Component, Deref)]
pub(super) struct MazeLayout(pub Arc<Layout>);

/// What is laid over a finished maze.
#[derive(Component, Default)]
pub(super) struct Overlays {
    pub flood: Spread,
    pub solution: Spread,
    /// Whether either has shown the way, at any time.
    pub have_helped: bool,
}

/// Something that spreads through the maze from the start.
#[derive(Default)]
pub(super) struct Spread {
    pub is_on: bool,
    /// From 0 to 1, at the exit.
    pub reach: f32,
}

impl Overlays {
    pub fn advance(&mut self) {
        self.have_helped |= self.flood.is_on || self.solution.is_on;
        for (spread, seconds) in [(&mut self.flood, FLOOD_S), (&mut self.solution, SOLUTION_S)] {
            spread.reach = if spread.is_on {
                (spread.reach + TICK_S / seconds).min(1.0)
            } else {
                0.0
            };
        }
    }

    pub fn are_spreading(&self) -> bool {
        [&self.flood, &self.solution]
            .iter()
            .any(|spread| spread.is_on && spread.reach < 1.0)
    }
}
