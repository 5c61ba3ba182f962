//! A mountain ridge made by midpoint displacement, fitted into a box of width 1.

use std::ops::RangeInclusive;

use glam::DVec2;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::geometry::displacement::displace_levels;

pub(crate) const ROUGHNESS: RangeInclusive<f32> = 0.0..=3.0;
pub(crate) const MAX_DEPTH: u32 = 10;
pub(super) const BOX_HEIGHT: f64 = 2.0 / 3.0;
const SPANS: usize = 1 << MAX_DEPTH;
/// The distance between two points, in the units of the heights. It is the storm's default.
const SPACING: f64 = 5.0;

/// Returns the 2ⁿ + 1 points of the ridge after n = `depth` steps, from left to right.
pub(crate) fn points(roughness: f32, depth: u32, seed: u64) -> Vec<DVec2> {
    let heights = |levels| {
        let mut heights = vec![0.0; SPANS + 1];
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        displace_levels(&mut heights, roughness, levels, &mut rng);
        heights
    };
    let finished = heights(MAX_DEPTH);
    let extreme = |pick: fn(f32, f32) -> f32| finished.iter().copied().fold(0.0, pick);
    let (lowest, highest) = (extreme(f32::min), extreme(f32::max));
    // A valley is as likely as its mirror image, so turn it over into a mountain.
    let up = f64::from(highest + lowest).signum() / (SPANS as f64 * SPACING);

    let heights = heights(depth);
    let point = |index: usize| {
        let height = f64::from(heights[index] - lowest.midpoint(highest));
        DVec2::new(index as f64 / SPANS as f64, BOX_HEIGHT / 2.0 + up * height)
    };
    (0..=SPANS).step_by(SPANS >> depth).map(point).collect()
}

/// Returns the standard deviation of the first shift, in widths of the ridge.
pub(crate) fn first_spread(roughness: f32) -> f64 {
    f64::from(roughness) / SPACING
}
