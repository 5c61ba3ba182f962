//! The moons.

use bevy::prelude::*;

/// A moon, at this place in the world.
#[derive(Component)]
pub(super) struct Moon(pub Vec2);
