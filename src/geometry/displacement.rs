//! Midpoint displacement, which shapes the ridges, the classic clouds and every bolt.
//!
//! Between known points i and j, the midpoint gets (yᵢ + yⱼ) / 2 + s · N(0, 1) · |j − i|, and both
//! halves are treated alike. |j − i| counts indices, and s is the roughness.

#[cfg(feature = "game")]
use glam::Vec2;
use rand::Rng;
use rand_distr::{Distribution, Normal};

/// Fills in the heights between the first and the last of `heights`.
#[cfg(any(feature = "game", test))]
pub(crate) fn displace(heights: &mut [f32], roughness: f32, rng: &mut impl Rng) {
    displace_levels(heights, roughness, u32::MAX, rng);
}

/// Displaces the midpoints of the first `levels`, and leaves deeper ones on the straight line.
///
/// The same random numbers give the same coarse shape for any `levels`.
pub(crate) fn displace_levels(
    heights: &mut [f32],
    roughness: f32,
    levels: u32,
    rng: &mut impl Rng,
) {
    let span = heights.len().saturating_sub(1);
    if span < 2 {
        return;
    }
    let middle = span / 2;
    let spread = Normal::new(0.0, roughness * span as f32);
    let offset = spread.map_or(0.0, |spread| spread.sample(rng));
    // In an odd span the midpoint is not quite in the middle. A plain mean would leave a step there.
    let on_the_line = heights[0] + (heights[span] - heights[0]) * middle as f32 / span as f32;
    heights[middle] = on_the_line + if levels > 0 { offset } else { 0.0 };
    let levels = levels.saturating_sub(1);
    displace_levels(&mut heights[..=middle], roughness, levels, rng);
    displace_levels(&mut heights[middle..], roughness, levels, rng);
}

/// Returns a path of `steps` segments from one point to another, displaced sideways.
#[cfg(feature = "game")]
pub(crate) fn jagged_line(
    from: Vec2,
    to: Vec2,
    steps: usize,
    roughness: f32,
    rng: &mut impl Rng,
) -> Vec<Vec2> {
    let steps = steps.max(1);
    let mut offsets = vec![0.0; steps + 1];
    displace(&mut offsets, roughness, rng);
    let sideways = (to - from).normalize_or_zero().perp();
    let point = |(step, offset): (usize, f32)| {
        from.lerp(to, step as f32 / steps as f32) + sideways * offset
    };
    offsets.into_iter().enumerate().map(point).collect()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    /// Returns the standard deviation of the midpoint of `from..=to` about the mean of its ends.
    fn spread(roughness: f32, span: usize, (from, to): (usize, usize)) -> f32 {
        const SAMPLES: usize = 4000;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut square = || {
            let mut heights = vec![100.0; span + 1];
            displace(&mut heights, roughness, &mut rng);
            (heights[(from + to) / 2] - (heights[from] + heights[to]) / 2.0).powi(2)
        };
        ((0..SAMPLES).map(|_| square()).sum::<f32>() / SAMPLES as f32).sqrt()
    }

    #[test]
    fn spread_is_roughness_times_the_distance_in_indices_at_every_level() {
        for roughness in [0.5, 1.0, 3.0] {
            for (from, to) in [(0, 32), (16, 32), (8, 16), (4, 6)] {
                let expected = roughness * (to - from) as f32;
                // The estimate's own standard error is 1/√(2·4000), or 1.1%.
                assert!((spread(roughness, 32, (from, to)) / expected - 1.0).abs() < 0.05);
            }
        }
    }

    #[test]
    fn no_roughness_gives_a_straight_line_over_any_span() {
        for span in 1..40 {
            let mut heights = vec![0.0; span + 1];
            heights[span] = span as f32;
            displace(&mut heights, 0.0, &mut Xoshiro256PlusPlus::seed_from_u64(1));
            assert!(
                heights
                    .iter()
                    .enumerate()
                    .all(|(i, height)| (height - i as f32).abs() < 1e-4)
            );
        }
    }

    #[test]
    fn a_further_level_keeps_the_points_of_the_last() {
        let at = |levels| {
            let mut heights = [0.0; 17];
            displace_levels(
                &mut heights,
                1.0,
                levels,
                &mut Xoshiro256PlusPlus::seed_from_u64(1),
            );
            heights
        };
        assert!((0..17).step_by(4).all(|i| at(2)[i] == at(3)[i]));
        assert_ne!(at(2)[2], at(3)[2]);
    }
}
