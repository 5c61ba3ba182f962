//! The ridges, the shore and the lake.

use bevy::prelude::*;
use rand::RngExt;

use super::{Style, WORLD};
use crate::geometry::displacement::displace;
use crate::shell::seed::{Seed, SeededRng};

pub(crate) const WATER_LEVEL: f32 = WORLD.y / 3.0;

/// The original's parameters for the terrain.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Relief {
    /// The s of midpoint displacement.
    pub roughness: f32,
    /// The height at the foot of the mountains.
    pub ground: f32,
    pub spacing: f32,
    /// From one foot of a mountain to the other.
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

/// A skyline: heights at x = spacing · i.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct Terrain {
    /// 0 is the farthest.
    pub rank: usize,
    pub spacing: f32,
    pub heights: Vec<f32>,
}

/// Marks the nearest terrain, on which the trees stand.
#[derive(Component)]
pub(crate) struct Ground;

#[derive(Component)]
pub(crate) struct Lake {
    /// From the lowest shore to the far waterline.
    pub open_water: Rect,
}

impl Default for Lake {
    fn default() -> Self {
        Self {
            open_water: Rect::new(0.0, SHORE_DIP, WORLD.x, WATER_LEVEL),
        }
    }
}

/// One of the living landscape's ridges, relative to the [`Relief`].
struct RidgePlan {
    foot: f32,
    summit: f32,
    /// A mountain's width, as a share of the range's.
    width: f32,
    roughness: f32,
    /// How much of its height is missing in the middle, where the valley opens.
    valley: f32,
}

#[rustfmt::skip]
const RIDGES: [RidgePlan; 4] = [
    RidgePlan { foot: 146.0, summit: 105.0, width: 0.42, roughness: 0.55, valley: 0.15 },
    RidgePlan { foot: 116.0, summit: 88.0, width: 0.46, roughness: 0.58, valley: 0.35 },
    RidgePlan { foot: 84.0, summit: 72.0, width: 0.50, roughness: 0.61, valley: 0.6 },
    RidgePlan { foot: 56.0, summit: 78.0, width: 0.40, roughness: 0.64, valley: 1.15 },
];
const SHORE_DIP: f32 = 62.0;
const SHORE_ROUGHNESS: f32 = 0.12;

impl Terrain {
    /// From far to near. The last is the [`Ground`].
    pub(in crate::scenes::storm) fn landscape(
        style: Style,
        relief: &Relief,
        seed: Seed,
    ) -> Vec<Self> {
        let shape = |rank: usize, roughness: f32, known: &dyn Fn(&mut SeededRng) -> Vec<Vec2>| {
            let mut rng = seed.stream(&format!("terrain {rank}"));
            let known = known(&mut rng);
            Self::through(
                rank,
                &known,
                relief.spacing,
                relief.roughness * roughness,
                &mut rng,
            )
        };
        if style == Style::Classic {
            return vec![shape(0, 1.0, &|rng| one_mountain(relief, rng))];
        }
        let ridge = |(rank, plan): (usize, &RidgePlan)| {
            shape(rank, plan.roughness, &|rng| range(relief, plan, rng))
        };
        let ridges = RIDGES.iter().enumerate().map(ridge);
        ridges
            .chain([shape(RIDGES.len(), SHORE_ROUGHNESS, &bay)])
            .collect()
    }

    /// Displaces between each two of the `known` points, which run from left to right.
    fn through(
        rank: usize,
        known: &[Vec2],
        spacing: f32,
        roughness: f32,
        rng: &mut SeededRng,
    ) -> Self {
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
        }
    }

    /// Past either end, the terrain goes on as its mirror image.
    pub fn height_at(&self, x: f32) -> f32 {
        let last = (self.heights.len() - 1) as f32;
        let place = last - ((x / self.spacing).rem_euclid(2.0 * last) - last).abs();
        let before = (place as usize).min(self.heights.len() - 2);
        self.heights[before].lerp(self.heights[before + 1], place - before as f32)
    }

    /// The nearest place to `x` that is above `water`, or else the highest there is.
    pub fn dry_place_near(&self, x: f32, water: f32) -> f32 {
        if self.height_at(x) >= water {
            return x;
        }
        let points = self
            .heights
            .iter()
            .enumerate()
            .map(|(i, &y)| vec2(i as f32 * self.spacing, y));
        let badness = |point: &Vec2| ((water - point.y).max(0.0), (point.x - x).abs());
        let best = points.min_by(|a, b| {
            badness(a)
                .partial_cmp(&badness(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        best.map_or(x, |point| point.x.min(WORLD.x))
    }
}

/// Far enough past the right edge for any spacing.
const BEYOND: f32 = 2.0 * WORLD.x;

/// The original: level ground, and a peak at 2/3 to 5/6 of the height.
fn one_mountain(relief: &Relief, rng: &mut SeededRng) -> Vec<Vec2> {
    let peak = WORLD
        * vec2(
            rng.random_range(0.4..0.6),
            rng.random_range(2.0 / 3.0..5.0 / 6.0),
        );
    let foot = |side: f32| vec2(peak.x + side * relief.range_width / 2.0, relief.ground);
    let (left, right) = (foot(-1.0), foot(1.0));
    vec![
        left.with_x(left.x.min(0.0)),
        left,
        peak,
        right,
        right.with_x(right.x.max(BEYOND)),
    ]
}

/// Summits and saddles in turn.
fn range(relief: &Relief, plan: &RidgePlan, rng: &mut SeededRng) -> Vec<Vec2> {
    let stride = (relief.range_width * plan.width / 2.0).max(relief.spacing);
    let valley_x = WORLD.x * rng.random_range(0.4..0.6);
    let mut x = -2.0 * stride * rng.random::<f32>();
    let mut points = Vec::new();
    while points.last().is_none_or(|last: &Vec2| last.x < BEYOND) {
        let is_summit = points.len() % 2 == 1;
        let rise = if is_summit {
            rng.random_range(0.55..1.15)
        } else {
            rng.random_range(0.05..0.4)
        };
        let in_valley = (1.0 - (x - valley_x).abs() / (WORLD.x / 2.0)).max(0.0);
        points.push(vec2(
            x,
            relief.ground + plan.foot + plan.summit * rise * (1.0 - plan.valley * in_valley),
        ));
        x += stride * rng.random_range(0.65..1.35);
    }
    points
}

/// The near shore, which rises to both sides and so frames the lake.
fn bay(rng: &mut SeededRng) -> Vec<Vec2> {
    let lowest_x = rng.random_range(0.38..0.62);
    let banks = [rng.random_range(60.0..105.0), rng.random_range(60.0..105.0)];
    let point = |step: u8| {
        let across = f32::from(step) / 8.0;
        let (bank, reach) = if across < lowest_x {
            (banks[0], lowest_x)
        } else {
            (banks[1], 1.0 - lowest_x)
        };
        let rise = ((across - lowest_x).abs() / reach).min(1.0).powf(1.7);
        vec2(
            across * WORLD.x,
            SHORE_DIP + bank * rise + rng.random_range(-5.0..5.0),
        )
    };
    (0..=16).map(point).collect()
}
