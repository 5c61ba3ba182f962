//! Decides where a bolt ends, and which cloud it comes from.

use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::scenes::storm::model::bolt::{Hit, Target};
use crate::scenes::storm::model::cloud::Cloud;
use crate::scenes::storm::model::terrain::{Ground, Terrain, WATER_LEVEL};
use crate::scenes::storm::model::tree::{Tree, nearest};
use crate::scenes::storm::model::{Style, WORLD};
use crate::shell::seed::SeededRng;

/// The lake and the bare shore draw as many flashes as a tree of this height.
const OPEN_GROUND_HEIGHT: f32 = 260.0;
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
/// Where a far bolt ends, hidden by the mountains.
const FAR_FOOT: f32 = WATER_LEVEL + 60.0;
/// How far to the side a flash within the clouds starts.
const CLOUD_FLASH_LENGTH: f32 = 3.5 * SLANT;

// Distances from the player, which delay the thunder.
const SHORE_M: f32 = 260.0;
const FAR_SHORE_M: f32 = 1100.0;
const BETWEEN_RIDGES_M: f32 = 500.0;
const FAR_M: Range<f32> = 3400.0..5200.0;
/// Sideways, at the near shore.
const METRES_PER_UNIT: f32 = 0.35;

#[derive(SystemParam)]
pub(super) struct Aim<'w, 's> {
    pub style: Res<'w, Style>,
    ground: Single<'w, 's, &'static Terrain, With<Ground>>,
    ridges: Query<'w, 's, &'static Terrain, Without<Ground>>,
    trees: Query<'w, 's, (Entity, &'static Tree)>,
    clouds: Query<'w, 's, &'static Cloud>,
}

impl Aim<'_, '_> {
    /// A tree or the open ground. In the classic storm each is as likely; else height counts.
    pub fn anywhere(&self, rng: &mut SeededRng) -> Target {
        let choices: Vec<_> = self.trees.iter().map(Some).chain([None]).collect();
        let appeal = |choice: &Option<(Entity, &Tree)>| match (*self.style, choice) {
            (Style::Classic, _) => 1.0,
            (Style::Living, Some((_, tree))) => tree.collection_area(),
            (Style::Living, None) => OPEN_GROUND_HEIGHT.powi(2),
        };
        match choices.choose_weighted(rng, appeal) {
            Ok(&Some((entity, tree))) => on_tree(entity, tree),
            _ => self.in_the_open(rng),
        }
    }

    pub fn in_the_open(&self, rng: &mut SeededRng) -> Target {
        let x = rng.random_range(EDGE_GAP..WORLD.x - EDGE_GAP);
        match *self.style {
            Style::Classic => self.surface_at(vec2(x, self.ground.height_at(x).max(WATER_LEVEL))),
            Style::Living => {
                let shore = self.ground.height_at(x);
                self.surface_at(vec2(
                    x,
                    shore.lerp(WATER_LEVEL, rng.random_range(OFFSHORE).max(0.0)),
                ))
            }
        }
    }

    /// What the player points at or, if that is the sky, what lies under it.
    pub fn at(&self, point: Vec2) -> Target {
        let ground = self.ground.height_at(point.x);
        let ridges = self.ridges.iter().map(|ridge| ridge.height_at(point.x));
        let skyline = ridges.fold(ground.max(WATER_LEVEL), f32::max);
        let in_the_sky = point.y > skyline;
        self.tree_meant(point, in_the_sky).unwrap_or_else(|| {
            self.surface_at(point.with_y(match *self.style {
                _ if !in_the_sky => point.y,
                Style::Classic => skyline,
                Style::Living => ground.lerp(WATER_LEVEL, OFFSHORE_FROM_SKY).max(ground),
            }))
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

    /// Behind the mountains, or from one cloud to another.
    pub fn far_away(&self, within_clouds: bool, rng: &mut SeededRng) -> Target {
        let x = rng.random_range(EDGE_GAP..WORLD.x - EDGE_GAP);
        let (at, hit) = if within_clouds {
            (
                self.cloud_near(x + rng.random_range(-3.0..3.0) * SLANT),
                Hit::Cloud,
            )
        } else {
            (vec2(x, FAR_FOOT), Hit::Ground)
        };
        Target {
            at,
            hit,
            tree: None,
            distance_m: rng.random_range(FAR_M),
            is_far: true,
        }
    }

    /// A point in a cloud, for a bolt to `target`.
    pub fn origin(&self, target: &Target, rng: &mut SeededRng) -> Vec2 {
        let side = if rng.random() { 1.0 } else { -1.0 };
        match (*self.style, target.hit) {
            (Style::Classic, _) => {
                let clouds: Vec<_> = self.clouds.iter().collect();
                clouds.choose(rng).map_or(target.at, |cloud| cloud.centre)
            }
            (_, Hit::Cloud) => self.cloud_near(target.at.x + side * CLOUD_FLASH_LENGTH),
            _ => self.cloud_near(
                (target.at.x + side * SLANT * rng.random::<f32>())
                    .clamp(EDGE_GAP, WORLD.x - EDGE_GAP),
            ),
        }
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
        let ground = self.ground.height_at(at.x);
        let (hit, depth_m) = if at.y <= ground {
            (Hit::Ground, SHORE_M)
        } else if at.y <= WATER_LEVEL {
            (
                Hit::Water,
                SHORE_M.lerp(
                    FAR_SHORE_M,
                    ((at.y - ground) / (WATER_LEVEL - ground)).powi(2),
                ),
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
