//! Chooses where new trees go and what they are.

use std::sync::Arc;

use bevy::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::WORLD;
use super::land::{Composition, Landscape};
use super::terrain::Terrain;
use super::tree::{LIVES, Storey, Tree};
use crate::geometry::landscape::tree::{FigureTree, Species};
use crate::shell::seed::SeededRng;

pub(crate) const MAX_TREES: usize = 2000;
/// Past this many, new trees stay ever smaller, and leave the view open.
const OPEN_WOOD: f32 = 24.0;
/// Places tried for a tree. The one farthest from the others wins.
const PLACES_TRIED: usize = 3;
const EDGE_GAP: f32 = 24.0;
/// A planted figure stands out above the wood, unless it would then reach too far from its trunk.
const FIGURE_HEIGHT: f32 = 320.0;
const FIGURE_REACH: f32 = 150.0;
const LEAST_FIGURE_HEIGHT: f32 = 60.0;
const FIGURE_PLACES: u8 = 40;
/// Different ones in a landscape, so that its file stays within its limit.
pub(crate) const MAX_FIGURES: usize = 16;

pub(in crate::scenes::storm) struct Planter<'a> {
    landscape: &'a Landscape,
    ground: &'a Terrain,
    /// The x of each tree so far.
    taken: Vec<f32>,
    rng: &'a mut SeededRng,
}

impl<'a> Planter<'a> {
    pub fn new<'t>(
        landscape: &'a Landscape,
        ground: &'a Terrain,
        standing: impl IntoIterator<Item = &'t Tree>,
        rng: &'a mut SeededRng,
    ) -> Self {
        Self {
            landscape,
            ground,
            taken: standing.into_iter().map(|tree| tree.root.x).collect(),
            rng,
        }
    }

    /// A sapling on dry land near `x`, or wherever there is room. `None` if the forest is full.
    pub fn plant(&mut self, x: Option<f32>) -> Option<Tree> {
        let succession = self.landscape.flora.succession;
        self.sapling(x, succession[self.taken.len() % succession.len()])
    }

    /// A sapling of the player's own figure, which grows tall wherever there is room for it.
    pub fn plant_figure(&mut self, figure: Arc<FigureTree>) -> Option<Tree> {
        let sapling = self.sapling(None, Species::Figure)?;
        let widest = (FIGURE_REACH / figure.half_width).min(FIGURE_HEIGHT);
        let height = widest * self.rng.random_range(0.85..1.0);
        let reach = height * figure.half_width;
        self.taken.pop();
        let place = |step| reach.lerp(WORLD.x - reach, f32::from(step) / f32::from(FIGURE_PLACES));
        let x = self.roomiest((0..=FIGURE_PLACES).map(|step| self.dry_place_near(place(step))));
        self.taken.push(x);
        let root = vec2(x, self.ground.height_at(x));
        Some(Tree {
            root,
            // On a mountain it would grow out of the picture.
            height: height.min((WORLD.y - root.y).max(LEAST_FIGURE_HEIGHT)),
            figure: Some(figure),
            storey: Storey::Canopy,
            ..sapling
        })
    }

    /// A sapling of any species, within `reach` of `x`.
    pub fn sow(&mut self, x: f32, reach: f32) -> Option<Tree> {
        let x = x + self.rng.random_range(-reach..reach);
        let species = *self.landscape.flora.succession.choose(self.rng)?;
        self.sapling(Some(x), species)
    }

    /// A sapling from the seed of any standing tree.
    pub fn spread(&mut self, reach: f32) -> Option<Tree> {
        let parent = *self.taken.choose(self.rng)?;
        self.sow(parent.clamp(reach, WORLD.x - reach), reach)
    }

    fn sapling(&mut self, x: Option<f32>, species: Species) -> Option<Tree> {
        if self.taken.len() >= MAX_TREES {
            return None;
        }
        let flora = &self.landscape.flora;
        let x = match x {
            Some(x) => self.dry_place_near(x),
            None => self.open_place(species),
        };
        let variant = self.rng.random_range(flora.variants.clone());
        let height = (flora.height)(species, variant, self.share_of_height(x), self.rng);
        let storey = Storey::after(self.taken.len());
        self.taken.push(x);
        Some(Tree {
            root: vec2(x, self.ground.height_at(x)),
            height,
            species,
            figure: None,
            variant,
            quirk: self.rng.random_range(-1.0..1.0),
            storey,
            lives: LIVES,
            growth: if flora.is_alive { 0.0 } else { 1.0 },
            charring: 0.0,
        })
    }

    fn dry_place_near(&self, x: f32) -> f32 {
        (self.ground).dry_place_near(x.clamp(0.0, WORLD.x), self.landscape.flood_level())
    }

    fn open_place(&mut self, species: Species) -> f32 {
        let places = [(); PLACES_TRIED].map(|()| self.any_dry_place(species));
        self.roomiest(places)
    }

    /// The one farthest from any tree.
    fn roomiest(&self, places: impl IntoIterator<Item = f32>) -> f32 {
        let room = |x: &f32| {
            self.taken
                .iter()
                .map(|other| (other - x).abs())
                .fold(f32::MAX, f32::min)
        };
        places
            .into_iter()
            .max_by(|a, b| room(a).total_cmp(&room(b)))
            .unwrap_or_default()
    }

    fn any_dry_place(&mut self, species: Species) -> f32 {
        const TRIES: usize = 16;
        let flora = &self.landscape.flora;
        // A crowd does not fit where a few trees look best.
        let is_free = flora.lone.contains(&species) || self.taken.len() > 2 * flora.capacity;
        let place = if is_free {
            toward_the_sides
        } else {
            flora.place
        };
        let mut x = 0.0;
        for _ in 0..TRIES {
            x = place(&self.landscape.composition, self.rng);
            if self.ground.height_at(x) >= self.landscape.flood_level() {
                break;
            }
        }
        self.dry_place_near(x)
    }

    /// Trees are tallest at the sides, where they frame the view.
    fn share_of_height(&self, x: f32) -> f32 {
        let from_middle = (2.0 * x / WORLD.x - 1.0).abs();
        let shade = (OPEN_WOOD / self.taken.len() as f32).min(1.0).powf(0.3);
        (0.55 + 0.45 * from_middle) * shade
    }
}

/// Which keeps the view across the water open.
pub(crate) fn toward_the_sides(_: &Composition, rng: &mut SeededRng) -> f32 {
    let across: f32 = rng.random_range(-1.0..1.0);
    WORLD.x / 2.0 + across.signum() * across.abs().powf(0.7) * (WORLD.x / 2.0 - EDGE_GAP)
}

/// Most of them, and a few anywhere.
pub(crate) fn around_the_grove(composition: &Composition, rng: &mut SeededRng) -> f32 {
    if rng.random_bool(0.12) {
        return toward_the_sides(composition, rng);
    }
    (composition.grove_x + rng.random_range(-260.0..260.0)).clamp(EDGE_GAP, WORLD.x - EDGE_GAP)
}

pub(crate) fn natural_height(species: Species, share: f32, rng: &mut SeededRng) -> f32 {
    let tallest = match species {
        Species::Spruce | Species::Figure => 250.0,
        Species::Pine | Species::Poplar | Species::Saguaro => 235.0,
        Species::Birch | Species::ShorePine => 205.0,
        Species::Oak => 185.0,
        Species::Willow | Species::Joshua => 170.0,
        Species::Pythagoras => 120.0,
        Species::Scrub => 52.0,
    };
    tallest * share * rng.random_range(0.68..1.0)
}
