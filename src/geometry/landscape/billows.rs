//! A cumulus cloud or a thunderhead: puffs on puffs on puffs, torn by fractal noise.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2, Vec3};
use rand::{Rng, RngExt};

use super::field::Field;
use crate::support::curves::smoothstep;

const BIG_PUFFS: usize = 13;
/// How many puffs grow on each puff of a level.
const OFFSPRING: [usize; 3] = [7, 6, 6];
/// Heights and sizes from here on are shares of the picture's height.
const BASE: f32 = 0.17;
const WARP: f32 = 0.032;
const EDGE_SOFTNESS: f32 = 0.05;

/// The cloud as seen from the front, with y up.
pub(crate) struct Billows {
    /// The opacity runs from 0 to 1.
    pub opacity: Field,
    /// How far the cloud's surface stands toward the eye, in grid steps.
    pub relief: Field,
}

#[derive(Clone, Copy)]
struct Puff {
    centre: Vec3,
    radius: f32,
}

impl Billows {
    /// Makes a cumulus cloud. `noise` is a tile of [`Field::fractal_noise`].
    pub fn cumulus(size: UVec2, noise: &Field, rng: &mut impl Rng) -> Self {
        let big = heap(size.x as f32 / size.y as f32, rng);
        Self::grow(big, size, 1.0, noise, rng)
    }

    /// Makes a thunderhead's tower, which fills the picture's height, with lower ones beside it.
    pub fn tower(size: UVec2, noise: &Field, rng: &mut impl Rng) -> Self {
        let big = column(size.x as f32 / size.y as f32, rng);
        Self::grow(big, size, 0.4, noise, rng)
    }

    /// Builds a cloud on big puffs. `fineness` scales its base and its rags, and is 1 for a
    /// cumulus.
    fn grow(big: Vec<Puff>, size: UVec2, fineness: f32, noise: &Field, rng: &mut impl Rng) -> Self {
        let mut relief = Field::filled(size, 0.0);
        let mut inside = Field::filled(size, -1.0);
        for puff in with_offspring(big, rng) {
            puff.scaled(size.y as f32).stamp(&mut relief, &mut inside);
        }
        let height = size.y as f32 * fineness;
        // Noise tears the edge, but must make no specks in the open air.
        let is_inside = |at: Vec2| f32::from(inside.at(at.as_ivec2()) > 0.0);
        let nearness = Field::from_fn(size, is_inside).blurred(3);

        let shift = Vec2::new(rng.random(), rng.random()) * noise.size().as_vec2();
        let noise_at = |at: Vec2, layer: f32| {
            noise.sample_tiled(at * Vec2::new(0.8, 1.1) + shift + 77.0 * layer)
        };
        let mut reliefs = Vec::with_capacity(relief.values.len());
        let opacity = Field::from_fn(size, |at| {
            let gust = Vec2::new(noise_at(at, 0.0), noise_at(at, 1.0));
            let grain = noise_at(at * 2.3, 2.0);
            let torn = at + (gust + 0.45 * grain) * WARP * height;
            reliefs.push(relief.sample(torn) + 0.028 * height * grain.abs());
            let rags = 0.022 * grain * (3.0 * nearness.sample(torn)).min(1.0);
            let body = (inside.sample(torn) / height + rags) / EDGE_SOFTNESS;
            // Air rises to one level before it condenses, so the base is flat, but ragged.
            let base = (at.y / height - BASE + 0.075 * gust.y + 0.02 * grain) / 0.13 + 0.65;
            let frame = at.min(size.as_vec2() - 1.0 - at).min_element() / (EDGE_SOFTNESS * height);
            [body, base, frame]
                .map(|it| smoothstep(0.0, 1.0, it))
                .into_iter()
                .product()
        });
        relief.values = reliefs;
        Self { opacity, relief }
    }
}

fn heap(width: f32, rng: &mut impl Rng) -> Vec<Puff> {
    let summit = rng.random_range(0.35..0.65);
    let mut level = Vec::new();
    for index in 0..BIG_PUFFS {
        let across = (index as f32 + rng.random::<f32>()) / BIG_PUFFS as f32;
        let heap = (1.0
            - (across - summit).abs()
                / if across < summit {
                    summit
                } else {
                    1.0 - summit
                })
        .powf(0.8);
        let radius = (0.09 + 0.115 * heap) * rng.random_range(0.8..1.1);
        let x = 0.17 + across * (width - 0.34);
        level.push(Puff {
            centre: Vec3::new(x, BASE + 0.55 * radius, rng.random_range(0.0..0.16)),
            radius,
        });
        // Each puff carries a turret, which stands farther back.
        let rise = 0.5 * heap * rng.random_range(0.5..1.0);
        level.push(Puff {
            centre: Vec3::new(x, BASE + 0.08 + rise, rng.random_range(-0.06..0.03)),
            radius: 0.85 * radius,
        });
    }
    level
}

fn column(width: f32, rng: &mut impl Rng) -> Vec<Puff> {
    let mut puffs = Vec::new();
    // The main tower, then the line of younger ones on its flank: x, top and half width.
    let turrets = [
        (0.0, 0.85, 0.27),
        (-0.33, 0.6, 0.15),
        (-0.55, 0.38, 0.12),
        (-0.72, 0.2, 0.07),
        (0.33, 0.44, 0.15),
        (0.56, 0.24, 0.11),
        (0.73, 0.14, 0.06),
    ];
    for (x, top, reach) in turrets {
        let top = top
            * if x == 0.0 {
                1.0
            } else {
                rng.random_range(0.75..1.2)
            };
        let count = (top * reach * 260.0) as usize + 4;
        for index in 0..count {
            let share = index as f32 / (count - 1) as f32;
            let radius = (0.04 + 0.27 * reach) * rng.random_range(0.7..1.1) * (1.0 - 0.2 * share);
            // Steps of the golden ratio leave no hole.
            let out = 2.0 * (index as f32 * 0.618 + rng.random_range(0.0..0.2)).fract() - 1.0;
            let girth = reach * (1.1 - 0.35 * share) * (1.0 - share.powi(8));
            let centre = Vec3::new(
                width / 2.0 + x + girth * out,
                0.09 + (top - 0.09) * share,
                // What is lower or nearer the middle stands in front.
                0.16 * (1.0 - share) + girth * (1.0 - out * out).sqrt() * 0.6,
            );
            puffs.push(Puff { centre, radius });
        }
    }
    puffs
}

fn with_offspring(mut level: Vec<Puff>, rng: &mut impl Rng) -> Vec<Puff> {
    let mut all = level.clone();
    for offspring in OFFSPRING {
        let parents = level
            .iter()
            .flat_map(|parent| std::iter::repeat_n(parent, offspring));
        level = parents.map(|parent| parent.bud(rng)).collect();
        all.extend(&level);
    }
    all
}

impl Puff {
    /// Makes a smaller puff, half sunk into the visible side of this one.
    fn bud(&self, rng: &mut impl Rng) -> Self {
        let toward_eye: f32 = rng.random_range(0.0..0.9);
        let around =
            Vec2::from_angle(rng.random_range(0.0..TAU)) * (1.0 - toward_eye * toward_eye).sqrt();
        let way = (around * Vec2::new(1.1, 0.9)).extend(toward_eye);
        Self {
            centre: self.centre + way * self.radius * 0.8,
            radius: self.radius * rng.random_range(0.3..0.55),
        }
    }

    fn scaled(self, scale: f32) -> Self {
        Self {
            centre: self.centre * scale,
            radius: self.radius * scale,
        }
    }

    fn stamp(&self, relief: &mut Field, inside: &mut Field) {
        let centre = self.centre.truncate();
        let (low, high) = (
            (centre - self.radius).as_ivec2(),
            (centre + self.radius + 1.0).as_ivec2(),
        );
        for point in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
        {
            let room = self.radius * self.radius - point.as_vec2().distance_squared(centre);
            if room > 0.0
                && let (Some(relief), Some(inside)) = (relief.at_mut(point), inside.at_mut(point))
            {
                *relief = relief.max(self.centre.z + room.sqrt());
                *inside = inside.max(room / self.radius);
            }
        }
    }
}
