//! Fits the storm's own fractals, the ridge and the tree, into the box of an exhibit.

use glam::{DVec2, Vec2};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Exhibit, STORM_FIGURE_HEIGHT};
use crate::geometry::displacement::displace_levels;
use crate::geometry::fractal::pythagoras;

pub(super) const RIDGE_LEVELS: u32 = 10;
const RIDGE_SPANS: usize = 1 << RIDGE_LEVELS;
/// From one point to the next, in the units of the heights, as in the storm by default.
const RIDGE_SPACING: f64 = 5.0;
pub(super) const TREE_LEVELS: u32 = 14;

impl Exhibit {
    /// The 2ⁿ + 1 points of the ridge after n = `depth` levels, from left to right.
    pub(crate) fn ridge(&self, depth: u32, seed: u64) -> Vec<DVec2> {
        let heights = |levels| {
            let mut heights = vec![0.0; RIDGE_SPANS + 1];
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            displace_levels(&mut heights, self.roughness, levels, &mut rng);
            heights
        };
        let whole = heights(RIDGE_LEVELS);
        let extreme = |pick: fn(f32, f32) -> f32| whole.iter().copied().fold(0.0, pick);
        let (lowest, highest) = (extreme(f32::min), extreme(f32::max));
        // A valley is as likely as its mirror image, and a mountain is the better exhibit.
        let up = f64::from(highest + lowest).signum() / (RIDGE_SPANS as f64 * RIDGE_SPACING);
        let middle = STORM_FIGURE_HEIGHT / 2.0;

        let heights = heights(depth);
        let point = |index: usize| {
            let height = f64::from(heights[index] - lowest.midpoint(highest));
            DVec2::new(index as f64 / RIDGE_SPANS as f64, middle + up * height)
        };
        (0..=RIDGE_SPANS)
            .step_by(RIDGE_SPANS >> depth)
            .map(point)
            .collect()
    }

    /// The level and the corners of each square, anticlockwise from the side that it stands on.
    pub(crate) fn tree(&self, depth: u32) -> impl Iterator<Item = (u32, [DVec2; 4])> + use<> {
        // The box is fitted to the deepest tree, so that a growing one stays where it is.
        let squares = pythagoras::squares(TREE_LEVELS, self.angle_degrees.to_radians());
        let corners = squares.iter().flat_map(|square| square.corners());
        let (low, high) = corners.fold((Vec2::ZERO, Vec2::ZERO), |(low, high), corner| {
            (low.min(corner), high.max(corner))
        });
        let room = DVec2::new(1.0, STORM_FIGURE_HEIGHT);
        let scale = (room / (high - low).as_dvec2()).min_element();
        let place =
            move |corner: Vec2| room / 2.0 + (corner - low.midpoint(high)).as_dvec2() * scale;
        (squares.into_iter())
            .take_while(move |square| square.level <= depth)
            .map(move |square| (square.level, square.corners().map(place)))
    }

    /// The standard deviation of the shifts that follow `depth`, in widths of the ridge.
    pub(super) fn next_spread(&self, depth: u32) -> f64 {
        f64::from(self.roughness) / RIDGE_SPACING / f64::from(1 << depth)
    }
}
