//! Keeps a maze and its walk while the player is in another scene.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Overlays;
use super::best_time::Arrival;
use super::carving::Carving;
use super::walker::{Walk, Walker};
use crate::shell::seed::Seed;

/// All that is needed, besides the [`Setup`](super::Setup), to put a maze back on screen.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub(in crate::scenes::maze) struct SuspendedMaze {
    pub seed: u64,
    pub was_being_carved: bool,
    pub walk: Walk,
    pub overlays: Overlays,
    pub arrival: Option<Arrival>,
}

/// The parts of the maze's entity that a [`SuspendedMaze`] is made from.
#[derive(QueryData)]
pub(in crate::scenes::maze) struct MazeToSuspend {
    is_being_carved: Has<Carving>,
    walker: &'static Walker,
    overlays: &'static Overlays,
    arrival: Option<&'static Arrival>,
}

impl MazeToSuspendItem<'_, '_> {
    pub fn suspend(&self, seed: Seed) -> SuspendedMaze {
        SuspendedMaze {
            seed: seed.0,
            was_being_carved: self.is_being_carved,
            walk: self.walker.walk().clone(),
            overlays: self.overlays.clone(),
            arrival: self.arrival.cloned(),
        }
    }
}
