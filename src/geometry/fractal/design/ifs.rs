//! An iterated function system: affine maps, each with the chance that the chaos game takes it.

use glam::{DAffine2, DMat2, DVec2, dvec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::copies::{Copies, Placing, outline_of, stretches};
use super::walk::bounds_of;
use crate::geometry::fractal::measure::{Measure, Measures, Number, shrinks, similarity_dimension};

pub(crate) const MAX_MAPS: usize = 256;
/// By then the game has reached the figure, from wherever it began.
const SKIPPED_JUMPS: usize = 1000;
/// The game that finds the figure's size.
const TRIAL_JUMPS: usize = 8000;
/// Files give their numbers to a few decimals, so a similarity is one only this nearly.
const SIMILAR: f64 = 2e-3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ifs {
    /// Never empty. The chances need not add up to 1.
    pub maps: Vec<(DAffine2, f64)>,
}

impl Ifs {
    fn chances(&self) -> Vec<f64> {
        let total: f64 = self.maps.iter().map(|map| map.1).sum();
        let chance = |&(_, weight): &(_, f64)| match total > 0.0 {
            true => weight / total,
            false => 1.0 / self.maps.len() as f64,
        };
        self.maps.iter().map(chance).collect()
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

    /// An endless run of points on the figure, in the coordinates of the maps.
    pub fn chaos_game(&self, seed: u64) -> impl Iterator<Item = DVec2> {
        let points = self.jumps(seed).scan(DVec2::ZERO, |point, map| {
            *point = map.transform_point2(*point);
            Some(*point)
        });
        points.skip(SKIPPED_JUMPS)
    }

    pub fn all_shrink(&self) -> bool {
        (self.maps.iter()).all(|(map, _)| shrinks(stretches(map.matrix2)[0]))
    }

    /// The chaos game needs only that they shrink on the whole.
    pub(super) fn problem(&self) -> Option<String> {
        let jumps = self.jumps(0).take(TRIAL_JUMPS);
        let product = jumps.fold(DMat2::IDENTITY, |product, map| map.matrix2 * product);
        let is_near = |point: DVec2| point.length() < 1e12;
        let settles = stretches(product)[0] < 0.5 && self.trial().all(is_near);
        (!settles && !self.all_shrink()).then(|| {
            "These maps do not shrink the plane, so their points close in on no figure. \
            Make the first four numbers of each map smaller."
                .into()
        })
    }

    fn trial(&self) -> impl Iterator<Item = DVec2> {
        self.chaos_game(0).take(TRIAL_JUMPS)
    }

    /// The copies of the box around the figure, and that box, whose longer side is placed as 1.
    pub(super) fn copies(&self) -> (Copies, Vec<DVec2>) {
        let mut points = Vec::from_iter(self.trial().filter(|point| point.length() < 1e12));
        if self.all_shrink() && !points.is_empty() {
            points = outline_of(&Vec::from_iter(self.maps.iter().map(|it| it.0)), &points);
        }
        let (low, high) = bounds_of(points).unwrap_or_default();
        let size = Some((high - low).max_element()).filter(|&size| size > 1e-9);
        let root = DAffine2::from_scale(DVec2::splat(size.unwrap_or(1.0).recip()))
            * DAffine2::from_translation(-low);
        let shape = vec![low, dvec2(high.x, low.y), high, dvec2(low.x, high.y)];
        let placing = |(&(map, _), share): (&(DAffine2, f64), f64)| Placing {
            map,
            is_reversed: false,
            share,
        };
        let placings = self.maps.iter().zip(self.chances()).map(placing).collect();
        (Copies::new(vec![root], placings, &shape), shape)
    }

    /// How much each shrinks, if none distorts.
    pub(super) fn ratios(&self) -> Option<Vec<f64>> {
        let ratio = |(map, _): &(DAffine2, f64)| {
            let [most, least] = stretches(map.matrix2);
            (most - least <= SIMILAR).then_some(most.midpoint(least))
        };
        self.maps.iter().map(ratio).collect()
    }

    pub(super) fn measures(&self) -> Measures {
        let areas = self.maps.iter().map(|it| it.0.matrix2.determinant().abs());
        let (one, ratios) = (Number::whole(1), self.ratios());
        let distorts =
            "Its copies are squeezed as well as shrunk, so it has no dimension of similarity.";
        Measures {
            columns: vec![
                Measure::power("Copies", "", one, Number::whole(self.maps.len())),
                Measure::power(
                    "Their area",
                    "first boxes",
                    one,
                    Number::recognised(areas.sum()),
                ),
            ],
            dimension: ratios.as_deref().and_then(similarity_dimension),
            given: String::new(),
            notes: Vec::from_iter(ratios.is_none().then(|| distorts.into())),
        }
    }
}
