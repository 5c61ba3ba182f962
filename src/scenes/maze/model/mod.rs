//! The maze on screen. One entity holds it, and its components tell what stage it is at.

pub(super) mod camera;
pub(super) mod making;
pub(super) mod walker;

use bevy::prelude::*;

use crate::geometry::maze::{Algorithm, MazeConfig};
use crate::shell::clock::TICK_S;

pub(super) const STEPS_PER_S: std::ops::RangeInclusive<f64> = 1.0..=1_000_000.0;
/// About how long the carving takes, unless the player sets a speed.
const CARVING_S: f64 = 12.0;
const LEAST_USUAL_STEPS_PER_S: f64 = 4.0;
const FLOOD_S: f32 = 2.0;
const SOLUTION_S: f32 = 0.6;

/// What the next maze is made from.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Setup(pub MazeConfig);

impl Setup {
    pub(super) fn speed(&self) -> f64 {
        let cells = f64::from(self.size.cell_count());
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

    pub(super) fn set_speed(&mut self, steps_per_s: f64) {
        self.steps_per_second =
            Some(steps_per_s.clamp(*STEPS_PER_S.start(), *STEPS_PER_S.end()) as u32);
    }
}

/// What is laid over a finished maze.
#[derive(Component, Default)]
pub(super) struct Overlays {
    pub flood: Spread,
    pub solution: Spread,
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
