//! The end of a walk, and the best times.

use bevy::prelude::*;

use super::Setup;
use crate::geometry::maze::Tiling;
use crate::shell::storage::Storage;

pub(in crate::scenes::maze) const CELEBRATION_S: f32 = 4.0;

/// The player has reached the exit.
#[derive(Component)]
pub(in crate::scenes::maze) struct Finish {
    /// Not if the flood or the solution has shown the way.
    pub counts: bool,
    pub is_new_best: bool,
    pub seconds_ago: f32,
}

impl Finish {
    pub fn is_celebrated(&self) -> bool {
        self.seconds_ago < CELEBRATION_S
    }
}

/// The best time in mazes like the one on screen.
#[derive(Component)]
pub(in crate::scenes::maze) struct BestTime {
    table: String,
    pub seconds: Option<f32>,
}

impl BestTime {
    pub fn read(setup: &Setup, cells: u32, storage: &Storage) -> Self {
        let size = match setup.tiling {
            Tiling::Round => setup.size.width().to_string(),
            _ => format!("{}x{}", setup.size.width(), setup.size.height()),
        };
        let mut table = format!("maze-{}-{size}-{}", setup.tiling.name(), setup.algorithm);
        if let Some(shape) = &setup.shape {
            // The number of cells tells one picture from another.
            table += &format!("-{}-{cells}", shape.name());
        }
        let best = storage.best_scores(&table).into_iter().find(|&it| it < 0);
        let seconds = best.map(|score| -(score as f32) / 1000.0);
        Self { table, seconds }
    }

    /// Tells whether it is a new best. The greatest score comes first, so a time is negative.
    pub fn record(&mut self, seconds: f32, storage: &Storage) -> bool {
        let milliseconds = (1000.0 * seconds).round().max(1.0);
        storage.record_score(&self.table, -milliseconds as i64);
        let is_best = (self.seconds).is_none_or(|best| milliseconds / 1000.0 < best);
        if is_best {
            self.seconds = Some(milliseconds / 1000.0);
        }
        is_best
    }
}
