//! Decides where a bolt ends, and which cloud it comes from.

use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::scenes::storm::model::WORLD;
use crate::scenes::storm::model::bolt::{Hit, Target};
use crate::scenes::storm::model::cloud::Cloud;
use crate::scenes::storm::model::cycle::Atmosphere;
use crate::scenes::storm::model::land::{Climate, Landscape, Water};
use crate::scenes::storm::model::terrain::{Shore, Terrain};
use crate::scenes::storm::model::tree::{Tree, nearest};
use crate::shell::seed::SeededRng;

/// How far to the side of its target a bolt may start.
const SLANT: f32 = 110.0;
const EDGE_GAP: f32 = 40.0;
/// How far out a bolt in the open lands, from 0 at the shore to 1 across the lake. Below 0 counts as 0.
const OFFSHORE: Range<f32> = -0.15..0.8;
/// The same, for a click on the sky.
const OFFSHORE_FROM_SKY: f32 = 0.45;
/// The share of a tree's width that takes a click on it, and a click on the sky above it.
const CROWN_SHARE: f32 = 0.8;
const TIP_SHARE: f32 = 0.3;
/// With less of the sky covered, all of the storm's own bolts come from the thunderhead.
const OVERCAST: f32 = 0.75;
/// How far to the side a flash within the clouds starts.
const CLOUD_FLASH_LENGTH: f32 = 3.5 * SLANT;

// Distances from the player, which delay the thunder.
const SHORE_M: f32 = 260.0;
const FAR_SHORE_M: f32 = 1100.0;
const BETWEEN_RIDGES_M: f32 = 500.0;
const FAR_M: Range<f32> = 3400.0..5200.0;
const OUT_OF_EARSHOT_M: Range<f32> = 20_000.0..40_000.0;
/// Sideways, at the near shore.
const METRES_PER_UNIT: f32 = 0.35;

#[derive(SystemParam)]
pub(super) struct Aim<'w, 's> {
    pub landscape: Res<'w, Landscape>,
    pub sky: Res<'w, Atmosphere>,
    ground: Single<'w, 's, &'static Terrain, With<Shore>>,
    ridges: Query<'w, 's, &'static Terrain, Without<Shore>>,
    trees: Query<'w, 's, (Entity, &'static Tree)>,
    clouds: Query<'w, 's, &'static Cloud>,
}

impl Aim<'_, '_> {
    /// A tree or the open ground.
    pub fn anywhere(&self, rng: &mut SeededRng) -> Target {
        let choices: Vec<_> = self.trees.iter().map(Some).chain([None]).collect();
        let appeal =
            |choice: &Option<(_, &Tree)>| (self.landscape.bolts.appeal)(choice.map(|it| it.1));
        match choices.choose_weighted(rng, appeal) {
            Ok(&Some((entity, tree))) => on_tree(entity, tree),
            _ => self.in_the_open(rng),
        }
    }

    pub fn in_the_open(&self, rng: &mut SeededRng) -> Target {
        let x = rng.random_range(EDGE_GAP..WORLD.x - EDGE_GAP);
        self.offshore(x, || rng.random_range(OFFSHORE).max(0.0))
    }

    /// The surface at `x`, that share of the way from the shore to the horizon.
    fn offshore(&self, x: f32, share: impl FnOnce() -> f32) -> Target {
        let (ground, horizon) = (self.ground.height_at(x), self.landscape.horizon());
        let y = match self.landscape.water {
            Water::InHollows => horizon,
            Water::Open | Water::Dry => ground.lerp(horizon, share()),
        };
        self.surface_at(vec2(x, y.max(ground)))
    }

    /// What the player points at or, if that is the sky, what lies under it.
    pub fn at(&self, point: Vec2) -> Target {
        let ground = self.ground.height_at(point.x);
        let ridges = self.ridges.iter().map(|ridge| ridge.height_at(point.x));
        let skyline = ridges.fold(ground.max(self.landscape.horizon()), f32::max);
        let in_the_sky = point.y > skyline;
        self.tree_meant(point, in_the_sky).unwrap_or_else(|| {
            if in_the_sky {
                self.offshore(point.x, || OFFSHORE_FROM_SKY)
            } else {
                self.surface_at(point)
            }
        })
    }

    fn tree_meant(&self, point: Vec2, in_the_sky: bool) -> Option<Target> {
        let within = |tree: &Tree, share: f32| tree.off_trunk(point.x) < share * tree.half_width();
        let trees = || self.trees.iter();
        let touched =
            trees().filter(|(_, tree)| tree.bounds().contains(point) && within(tree, CROWN_SHARE));
        let below = trees().filter(|(_, tree)| in_the_sky && within(tree, TIP_SHARE));
        let (entity, tree) = nearest(point.x, touched).or_else(|| nearest(point.x, below))?;
        Some(on_tree(entity, tree))
    }

    /// The start and the target of a bolt behind the mountains, or within the clouds.
    pub fn far_away(&self, climate: &Climate, rng: &mut SeededRng) -> (Vec2, Target) {
        let is_within = rng.random::<f32>() < climate.crawlers;
        let is_overhead = self.sky.cover * climate.cover > OVERCAST && rng.random_bool(0.6);
        let horizon = self.landscape.horizon();
        let (from, at) = if is_overhead {
            let x = rng.random_range(EDGE_GAP..WORLD.x - EDGE_GAP);
            let side = if rng.random() { 1.0 } else { -1.0 };
            match is_within {
                true => (
                    self.cloud_near(x + side * CLOUD_FLASH_LENGTH),
                    self.cloud_near(x),
                ),
                false => (
                    self.cloud_near(x + side * SLANT * rng.random::<f32>()),
                    vec2(x, horizon),
                ),
            }
        } else {
            let tower = self.sky.thunderhead(&self.landscape.composition);
            let mut within = |downwind: Range<f32>, up: Range<f32>| {
                let shares = vec2(
                    rng.random_range(downwind) * self.sky.way,
                    rng.random_range(up),
                );
                vec2(tower.center().x, tower.min.y) + shares * tower.height()
            };
            match is_within {
                // It crawls along the underside of the anvil.
                true => (
                    within(-0.15..0.1, 0.55..0.72),
                    within(0.45..0.9, 0.72..0.84),
                ),
                false => (
                    within(-0.25..0.3, 0.12..0.4),
                    within(-0.4..0.55, 0.0..1.0).with_y(horizon),
                ),
            }
        };
        let is_silent = rng.random::<f32>() < climate.silent;
        let target = Target {
            at,
            hit: if is_within { Hit::Cloud } else { Hit::Ground },
            tree: None,
            distance_m: rng.random_range(if is_silent { OUT_OF_EARSHOT_M } else { FAR_M }),
            is_far: true,
        };
        (from, target)
    }

    /// A point in a cloud, for a near bolt to `target`.
    pub fn origin(&self, target: &Target, rng: &mut SeededRng) -> Vec2 {
        let side = if rng.random() { 1.0 } else { -1.0 };
        if self.landscape.bolts.starts_anywhere {
            let clouds: Vec<_> = self.clouds.iter().collect();
            return clouds.choose(rng).map_or(target.at, |cloud| cloud.centre);
        }
        let x = target.at.x + side * SLANT * rng.random::<f32>();
        self.cloud_near(x.clamp(EDGE_GAP, WORLD.x - EDGE_GAP))
    }

    fn cloud_near(&self, x: f32) -> Vec2 {
        let hearts = self
            .clouds
            .iter()
            .filter(|cloud| cloud.is_charged())
            .map(|cloud| cloud.heart_near(x));
        // A low cloud wins over a high one that is only a little nearer.
        let cost = |heart: &Vec2| (heart.x - x).abs() + heart.y;
        hearts
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(vec2(x, WORLD.y))
    }

    fn surface_at(&self, at: Vec2) -> Target {
        let (ground, horizon) = (self.ground.height_at(at.x), self.landscape.horizon());
        let (hit, depth_m) = if at.y <= ground {
            (Hit::Ground, SHORE_M)
        } else if at.y <= horizon {
            let is_cliff = self
                .ridges
                .iter()
                .any(|ridge| ridge.covers(at + Vec2::NEG_Y));
            let hit = if self.landscape.is_water(at) && !is_cliff {
                Hit::Water
            } else {
                Hit::Ground
            };
            (
                hit,
                SHORE_M.lerp(FAR_SHORE_M, ((at.y - ground) / (horizon - ground)).powi(2)),
            )
        } else {
            let behind = self
                .ridges
                .iter()
                .filter(|ridge| ridge.height_at(at.x) < at.y)
                .count();
            (Hit::Ground, FAR_SHORE_M + BETWEEN_RIDGES_M * behind as f32)
        };
        Target {
            at,
            hit,
            tree: None,
            distance_m: distance_m(at, depth_m),
            is_far: false,
        }
    }
}

fn on_tree(entity: Entity, tree: &Tree) -> Target {
    let at = tree.top();
    Target {
        at,
        hit: Hit::Tree,
        tree: Some(entity),
        distance_m: distance_m(at, SHORE_M),
        is_far: false,
    }
}

/// The player stands in front of the middle.
fn distance_m(at: Vec2, depth_m: f32) -> f32 {
    depth_m.hypot((at.x - WORLD.x / 2.0) * METRES_PER_UNIT)
}
