//! The ridges, the shore and the lake.

use bevy::prelude::*;
use rand::RngExt;

use super::sculpt::{Lifts, POINT_SPACING, Sculpting};
use super::{SCENERY, WORLD};
use crate::geometry::displacement::displace;
use crate::shell::seed::{Seed, SeededRng};

/// A crest's control points go on up to this x, far enough past the right edge for any spacing.
pub(crate) const BEYOND: f32 = 2.0 * WORLD.x;
/// The player can drag a crest up to this height.
const HIGHEST_CREST: f32 = 690.0;
/// The player can drag a crest down to this far under its foot.
const DEEPEST_SINKING: f32 = 25.0;
const LOWEST_SHORE: f32 = 6.0;

/// The parameters of the terrain that flags can set.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Relief {
    /// The parameter s of midpoint displacement, which scales the random offsets.
    pub roughness: f32,
    /// The height at the foot of the mountains.
    pub ground: f32,
    pub spacing: f32,
    /// The distance from one foot of a mountain to the other.
    pub range_width: f32,
}

impl Default for Relief {
    fn default() -> Self {
        Self {
            roughness: 1.0,
            ground: 180.0,
            spacing: 5.0,
            range_width: 900.0,
        }
    }
}

impl Relief {
    /// Returns how much higher than usual the mountains stand.
    pub fn lift(&self) -> f32 {
        self.ground - Self::default().ground
    }

    /// Returns how many times as wide as usual the mountains are.
    pub fn stretch(&self) -> f32 {
        self.range_width / Self::default().range_width
    }
}

/// A ridge or the shore, given by its crest.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct Terrain {
    /// The terrain's place from far to near. Rank 0 is the farthest.
    pub rank: usize,
    pub spacing: f32,
    /// The crest as the seed made it, at x = spacing · i.
    pub heights: Vec<f32>,
    pub sculpting: Sculpting,
    /// The height at which the terrain meets the water or the plain. Nearer ridges do so lower.
    pub foot: f32,
}

/// Marks the nearest terrain, on which the viewer stands.
#[derive(Component)]
pub(crate) struct Shore;

/// Marks what lies in front of the horizon: water or, in a dry land, the plain.
#[derive(Component)]
pub(crate) struct Lake;

impl Terrain {
    /// Makes a crest by midpoint displacement between the points that `known` gives, from left to
    /// right. Each rank has its own random stream.
    pub fn displaced(
        (relief, seed): (&Relief, Seed),
        rank: usize,
        foot: f32,
        roughness: f32,
        known: impl FnOnce(&mut SeededRng) -> Vec<Vec2>,
    ) -> Self {
        let rng = &mut seed.stream(&format!("terrain {rank}"));
        let (known, spacing) = (known(rng), relief.spacing);
        let roughness = relief.roughness * roughness;
        let last = (WORLD.x / spacing).ceil() as usize;
        let mut heights = vec![0.0; last + 1];
        for pair in known.windows(2) {
            let ends = [pair[0], pair[1]].map(|end| {
                // A mountain that is wider than the world is cut off part of the way up.
                let x = end.x.clamp(0.0, last as f32 * spacing);
                let share = (x - pair[0].x) / (pair[1].x - pair[0].x).max(f32::EPSILON);
                (
                    (x / spacing).round() as usize,
                    pair[0].y.lerp(pair[1].y, share),
                )
            });
            let [(from, from_height), (to, to_height)] = ends;
            if from < to {
                if from == 0 {
                    heights[0] = from_height;
                }
                heights[to] = to_height;
                displace(&mut heights[from..=to], roughness, rng);
            } else if to > 0 && to < last {
                heights[to] = heights[to].max(to_height);
            }
        }
        Self {
            rank,
            spacing,
            heights,
            sculpting: default(),
            foot,
        }
    }

    /// Gives each point the height that `reshape` makes of its x and its height.
    pub fn reshaped(mut self, reshape: impl Fn(f32, f32) -> f32) -> Self {
        for (index, height) in self.heights.iter_mut().enumerate() {
            *height = reshape(index as f32 * self.spacing, *height);
        }
        self
    }

    pub fn covers(&self, at: Vec2) -> bool {
        (self.foot..=self.height_at(at.x)).contains(&at.y)
    }

    /// Gives the bottom and the top of the terrain's face. They are equal where it is under water.
    pub fn span_at(&self, x: f32) -> [f32; 2] {
        let foot = self.foot.max(SCENERY.min.y);
        [foot, self.height_at(x).max(foot)]
    }

    pub fn sculpted(mut self, lifts: Lifts, seed: Seed) -> Self {
        self.sculpting = Sculpting::new(lifts, seed, self.rank);
        self
    }

    /// Pulls the crest onto the line between `from` and `to`. The flanks within `reach` follow.
    pub fn drag_crest(&mut self, from: Vec2, to: Vec2, reach: f32, seed: Seed) {
        let lowest = (self.foot - DEEPEST_SINKING).max(LOWEST_SHORE);
        let steps = ((to.x - from.x).abs() / POINT_SPACING).ceil().max(1.0);
        for step in 1..=steps as u32 {
            let goal = from.lerp(to, step as f32 / steps);
            let x = Lifts::x_of(Lifts::point_at(goal.x));
            let rise = goal.y.clamp(lowest, HIGHEST_CREST) - self.height_at(x);
            let mut lifts = self.sculpting.lifts();
            lifts.pull(x, rise, reach, seed, self.rank);
            self.sculpting = Sculpting::new(lifts, seed, self.rank);
        }
    }

    /// Returns the crest's height. Past either end of the world, the seed's crest is mirrored.
    pub fn height_at(&self, x: f32) -> f32 {
        let last = (self.heights.len() - 1) as f32;
        let place = last - ((x / self.spacing).rem_euclid(2.0 * last) - last).abs();
        let before = (place as usize).min(self.heights.len() - 2);
        let natural = self.heights[before].lerp(self.heights[before + 1], place - before as f32);
        natural + self.sculpting.offset_at(x)
    }

    /// Gives the least and the greatest height within `reach` of `x`.
    pub fn heights_near(&self, x: f32, reach: f32) -> [f32; 2] {
        // Sculpting has points of its own between those of a coarse terrain.
        let step = self.spacing / (self.spacing / 5.0).ceil();
        let [first, last] = [x - reach, x + reach].map(|x| (x / step).ceil() as i32);
        let points = (first..last).map(|index| index as f32 * step);
        let heights = points
            .chain([x - reach, x + reach])
            .map(|x| self.height_at(x));
        heights.fold([f32::MAX, f32::MIN], |[low, high], y| {
            [low.min(y), high.max(y)]
        })
    }

    /// Lists the points of the crest as it is now, at x = spacing · i.
    pub fn crest(&self) -> impl Iterator<Item = Vec2> {
        let point = |(index, height): (usize, &f32)| {
            let x = index as f32 * self.spacing;
            vec2(x, height + self.sculpting.offset_at(x))
        };
        self.heights.iter().enumerate().map(point)
    }

    /// Gives the nearest place to `x` that is above `water`, or else the highest there is.
    pub fn dry_place_near(&self, x: f32, water: f32) -> f32 {
        if self.height_at(x) >= water {
            return x;
        }
        let badness = |point: &Vec2| ((water - point.y).max(0.0), (point.x - x).abs());
        let best = self.crest().min_by(|a, b| {
            badness(a)
                .partial_cmp(&badness(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        best.map_or(x, |point| point.x.min(WORLD.x))
    }
}

/// Gives points about `stride` apart across the world, each at the height that `height` gives for its x.
pub(crate) fn across(
    stride: f32,
    rng: &mut SeededRng,
    mut height: impl FnMut(f32, &mut SeededRng) -> f32,
) -> Vec<Vec2> {
    let mut points = vec![vec2(0.0, height(0.0, rng))];
    let mut x = 0.0;
    while x < BEYOND {
        x += stride.max(4.0) * rng.random_range(0.6..1.4);
        points.push(vec2(x, height(x, rng)));
    }
    points
}
