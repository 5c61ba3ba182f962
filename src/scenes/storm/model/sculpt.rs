//! What the player has done to a terrain: some of its points are moved, and the seed fills in the rest.

use bevy::prelude::*;

use super::SCENERY;
use crate::geometry::displacement::displace;
use crate::shell::seed::Seed;

/// The points that the player can move are this far apart.
pub(crate) const POINT_SPACING: f32 = 20.0;
pub(crate) const POINTS: usize = ((SCENERY.max.x - SCENERY.min.x) / POINT_SPACING) as usize + 1;
pub(crate) const MAX_LIFT: f32 = 2000.0;
/// Midpoint displacement cuts the stretch between two points into this many steps.
const STEPS: usize = 8;
const STEP: f32 = POINT_SPACING / STEPS as f32;
/// The roughness between the points, where they have been moved by [`FULL_LIFT`] or more.
const ROUGHNESS: f32 = 0.7;
const FULL_LIFT: f32 = 90.0;
/// This roughness makes neighbouring points follow a drag unevenly.
const SHOULDER_ROUGHNESS: f32 = 0.045;
/// A mountain's base grows by this much to each side for each unit of height, so it is no needle.
const SPREADING: f32 = 1.3;
const SHOULDER_POINTS: usize = 8;

/// How far each point of a terrain has been moved up. This is all that a file stores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lifts(pub [f32; POINTS]);

impl Default for Lifts {
    fn default() -> Self {
        Self([0.0; POINTS])
    }
}

impl Lifts {
    pub fn x_of(point: usize) -> f32 {
        SCENERY.min.x + point as f32 * POINT_SPACING
    }

    /// Gives the point that is nearest to `x`.
    pub fn point_at(x: f32) -> usize {
        (((x - SCENERY.min.x) / POINT_SPACING).round() as usize).min(POINTS - 1)
    }

    /// Moves the point at `x` up by `rise`, and those within `reach` by less.
    ///
    /// The flanks are concave and the seed adds bumps to them, so the result is no smooth lump.
    pub fn pull(&mut self, x: f32, rise: f32, reach: f32, seed: Seed, rank: usize) {
        let rng = &mut seed.stream(&format!("shoulders {rank}"));
        let mut shoulders = [0.0; POINTS];
        for start in (0..POINTS - 1).step_by(SHOULDER_POINTS) {
            let end = (start + SHOULDER_POINTS).min(POINTS - 1);
            displace(&mut shoulders[start..=end], SHOULDER_ROUGHNESS, rng);
        }
        let summit = Self::point_at(x);
        let reach = reach + SPREADING * (self.0[summit] + rise / 2.0).max(0.0);
        for (point, lift) in self.0.iter_mut().enumerate() {
            let nearness = 1.0 - point.abs_diff(summit) as f32 * POINT_SPACING / reach;
            if nearness > 0.0 {
                let unevenness = 3.0 * shoulders[point] * nearness * (1.0 - nearness);
                let moved = *lift + rise * (nearness.powf(1.35) + unevenness).clamp(0.0, 1.0);
                *lift = moved.clamp(-MAX_LIFT, MAX_LIFT);
            }
        }
    }
}

/// The heights that a terrain's [`Lifts`] add to it.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Sculpting {
    lifts: Lifts,
    /// There is one offset for each step across the scenery, or none if nothing was moved.
    offsets: Vec<f32>,
}

impl Sculpting {
    pub fn new(lifts: Lifts, seed: Seed, rank: usize) -> Self {
        if lifts == default() {
            return default();
        }
        let rng = &mut seed.stream(&format!("sculpting {rank}"));
        let mut offsets = vec![0.0; (POINTS - 1) * STEPS + 1];
        for (point, ends) in lifts.0.windows(2).enumerate() {
            // Each stretch takes the same random numbers whatever its ends, so the others stay still.
            let mut bumps = [0.0; STEPS + 1];
            displace(&mut bumps, ROUGHNESS, rng);
            let strength = (ends[0].abs().midpoint(ends[1].abs()) / FULL_LIFT)
                .min(1.0)
                .sqrt();
            for (step, bump) in bumps.into_iter().enumerate() {
                let line = ends[0].lerp(ends[1], step as f32 / STEPS as f32);
                offsets[point * STEPS + step] = line + strength * bump;
            }
        }
        Self { lifts, offsets }
    }

    pub fn lifts(&self) -> Lifts {
        self.lifts
    }

    pub fn offset_at(&self, x: f32) -> f32 {
        let Some(last) = self.offsets.len().checked_sub(1) else {
            return 0.0;
        };
        let place = ((x - SCENERY.min.x) / STEP).clamp(0.0, last as f32);
        let before = (place as usize).min(last - 1);
        self.offsets[before].lerp(self.offsets[before + 1], place - before as f32)
    }
}
