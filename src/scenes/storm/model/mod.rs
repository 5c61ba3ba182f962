//! What the storm is made of. Lengths are world units, with y up.

pub(super) mod bolt;
pub(super) mod cloud;
pub(super) mod fire;
pub(super) mod planter;
pub(crate) mod terrain;
pub(super) mod tree;
pub(crate) mod weather;

use bevy::prelude::*;
use rand::RngExt;

use crate::shell::options::Options;
use crate::shell::seed::{Seed, SeededRng};

/// The size of the landscape.
pub(super) const WORLD: Vec2 = vec2(1280.0, 720.0);
/// A wide window sees this much more on each side: the landscape's mirror image.
pub(super) const SIDE_MARGIN: f32 = 320.0;

pub(super) fn plugin(app: &mut App) {
    let classic = app.world().resource::<Options>().classic;
    app.insert_resource(if classic {
        Style::Classic
    } else {
        Style::Living
    })
    .init_resource::<terrain::Relief>()
    .init_resource::<weather::Weather>()
    .init_resource::<weather::Air>()
    .init_resource::<bolt::BoltCounts>()
    .init_resource::<FirstTrees>();
}

/// The preset that the same systems work by.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Style {
    Living,
    /// The original: one ridge, Pythagoras trees, plain bolts, and no weather or fire.
    Classic,
}

/// A run condition.
pub(super) fn is_living(style: Res<Style>) -> bool {
    *style == Style::Living
}

/// How many trees a new landscape has.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct FirstTrees(pub usize);

impl Default for FirstTrees {
    fn default() -> Self {
        Self(10)
    }
}

#[derive(Component)]
pub(super) struct Sky {
    /// Where the sun has gone down.
    pub sun_x: f32,
}

impl Sky {
    /// The sun has gone down in the middle half of the world.
    pub fn new(rng: &mut SeededRng) -> Self {
        Self {
            sun_x: WORLD.x * rng.random_range(0.25..0.75),
        }
    }
}

/// A stream for each subject, so that the storm's own bolts never change where the player's land.
#[derive(Resource)]
pub(super) struct StormRngs {
    pub planting: SeededRng,
    pub regrowth: SeededRng,
    pub thrown_bolts: SeededRng,
    pub natural_bolts: SeededRng,
    pub fire: SeededRng,
}

impl StormRngs {
    pub fn new(seed: Seed) -> Self {
        Self {
            planting: seed.stream("planting"),
            regrowth: seed.stream("regrowth"),
            thrown_bolts: seed.stream("thrown bolts"),
            natural_bolts: seed.stream("natural bolts"),
            fire: seed.stream("fire"),
        }
    }
}
