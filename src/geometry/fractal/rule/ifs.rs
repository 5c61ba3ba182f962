//! An iterated function system: affine maps, each with the chance that the chaos game takes it.

use glam::{DAffine2, DMat2, DVec2, dvec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::copies::{Copies, CopyMap, outline_of};
use super::similarity::{shrinks, singular_values};
use super::walk::bounds_of;

pub(crate) const MAX_MAPS: usize = 256;
/// The chaos game skips this many jumps, after which it has reached the figure from any start.
const SKIPPED_JUMPS: usize = 1000;
/// The length of the trial game that finds the figure's size.
const TRIAL_JUMPS: usize = 8000;
/// Files round their numbers, so a map counts as a similarity if it distorts by less than this.
const MAX_DISTORTION: f64 = 2e-3;
/// The least share of the total area that a map counts as having, so that one which flattens the
/// plane, as a fern's stem does, is still drawn.
const MIN_AREA_SHARE: f64 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ifs {
    /// The maps, at least one, each with its weight as the file gives it. Weights need not add up to 1.
    pub maps: Vec<(DAffine2, Option<f64>)>,
}

impl Ifs {
    /// Returns each map's probability.
    ///
    /// A map with no weight or a negative one gets its share of the area. The others divide the rest by weight.
    pub fn chances(&self) -> Vec<f64> {
        let least_area = MIN_AREA_SHARE * self.areas().sum::<f64>();
        let by_area = normalised(self.areas().map(|area| area.max(least_area)));
        let weights = Vec::from_iter(self.maps.iter().map(|map| map.1.filter(|&it| it >= 0.0)));
        let unweighted = by_area
            .iter()
            .zip(&weights)
            .filter(|(_, weight)| weight.is_none());
        let rest = 1.0 - unweighted.map(|(share, _)| share).sum::<f64>();
        let mut by_weight = normalised(weights.iter().flatten().copied()).into_iter();
        let chance = |(share, weight): (f64, Option<f64>)| {
            weight
                .and_then(|_| by_weight.next())
                .map_or(share, |part| part * rest)
        };
        by_area.into_iter().zip(weights).map(chance).collect()
    }

    /// Returns the factor by which each map multiplies areas.
    pub fn areas(&self) -> impl Iterator<Item = f64> {
        self.maps
            .iter()
            .map(|(map, _)| map.matrix2.determinant().abs())
    }

    fn jumps(&self, seed: u64) -> impl Iterator<Item = &DAffine2> {
        let sums = self.chances().into_iter().scan(0.0, |sum, chance| {
            *sum += chance;
            Some(*sum)
        });
        let (sums, mut rng) = (
            Vec::from_iter(sums),
            Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        std::iter::repeat_with(move || {
            let throw: f64 = rng.random();
            &self.maps[(sums.partition_point(|&sum| sum <= throw)).min(sums.len() - 1)].0
        })
    }

    /// Returns an endless run of points on the figure, in the coordinates of the maps.
    pub fn chaos_game(&self, seed: u64) -> impl Iterator<Item = DVec2> {
        let points = self.jumps(seed).scan(DVec2::ZERO, |point, map| {
            *point = map.transform_point2(*point);
            Some(*point)
        });
        points.skip(SKIPPED_JUMPS)
    }

    pub fn all_shrink(&self) -> bool {
        (self.maps.iter()).all(|(map, _)| shrinks(singular_values(map.matrix2)[0]))
    }

    /// Tells whether the chaos game closes in on a figure. For that the maps need only shrink on average.
    pub fn converges(&self) -> bool {
        let jumps = self.jumps(0).take(TRIAL_JUMPS);
        let product = jumps.fold(DMat2::IDENTITY, |product, map| map.matrix2 * product);
        let is_near = |point: DVec2| point.length() < 1e12;
        self.all_shrink() || (singular_values(product)[0] < 0.5 && self.trial().all(is_near))
    }

    fn trial(&self) -> impl Iterator<Item = DVec2> {
        self.chaos_game(0).take(TRIAL_JUMPS)
    }

    /// Returns the copies of the box around the figure, scaled to a longer side of 1, and that box's corners.
    pub fn copies(&self) -> (Copies, Vec<DVec2>) {
        let mut points = Vec::from_iter(self.trial().filter(|point| point.length() < 1e12));
        if self.all_shrink() && !points.is_empty() {
            points = outline_of(&Vec::from_iter(self.maps.iter().map(|it| it.0)), &points);
        }
        let (low, high) = bounds_of(points).unwrap_or_default();
        let size = Some((high - low).max_element()).filter(|&size| size > 1e-9);
        let root = DAffine2::from_scale(DVec2::splat(size.unwrap_or(1.0).recip()))
            * DAffine2::from_translation(-low);
        let shape = vec![low, dvec2(high.x, low.y), high, dvec2(low.x, high.y)];
        let copy = |(&(map, _), share): (&(DAffine2, _), f64)| CopyMap {
            map,
            is_reversed: false,
            share,
        };
        let maps = self.maps.iter().zip(self.chances()).map(copy).collect();
        (Copies::new(vec![root], maps, &shape), shape)
    }

    /// Returns how much each map shrinks the plane, or `None` if any distorts it.
    pub fn ratios(&self) -> Option<Vec<f64>> {
        let ratio = |(map, _): &(DAffine2, _)| {
            let [most, least] = singular_values(map.matrix2);
            (most - least <= MAX_DISTORTION).then_some(most.midpoint(least))
        };
        self.maps.iter().map(ratio).collect()
    }
}

/// Scales `weights` to add up to 1. If all are zero they become equal.
fn normalised(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let weights = Vec::from_iter(weights);
    let total: f64 = weights.iter().sum();
    let share = |weight: &f64| match total > 0.0 {
        true => weight / total,
        false => 1.0 / weights.len() as f64,
    };
    weights.iter().map(share).collect()
}
