//! Chooses where new trees go and what they are.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use rand::RngExt;

use super::terrain::{Terrain, WATER_LEVEL};
use super::tree::{LIVES, Storey, Stump, Tree, VARIANTS};
use super::{Style, WORLD};
use crate::geometry::tree::Species;
use crate::shell::seed::SeededRng;

pub(crate) const MAX_TREES: usize = 2000;
const CLASSIC_ORDERS: RangeInclusive<u8> = 3..=8;
/// How far from a stump its sapling may come up.
const SEEDING_REACH: f32 = 14.0;
/// Past this many, new trees stay ever smaller, and leave the lake in view.
const OPEN_WOOD: f32 = 24.0;
/// Places tried for a tree. The one farthest from the others wins.
const PLACES_TRIED: usize = 3;
const EDGE_GAP: f32 = 24.0;

/// Species in the order of planting, so that the first few trees show them all.
const SUCCESSION: [Species; 10] = {
    use Species::*;
    [
        Spruce, Oak, Birch, Willow, Spruce, Pythagoras, Pine, Spruce, Poplar, Spruce,
    ]
};

pub(in crate::scenes::storm) struct Planter<'a> {
    style: Style,
    ground: &'a Terrain,
    /// The x of each tree so far.
    taken: Vec<f32>,
    rng: &'a mut SeededRng,
}

impl<'a> Planter<'a> {
    pub fn new<'t>(
        style: Style,
        ground: &'a Terrain,
        standing: impl IntoIterator<Item = &'t Tree>,
        rng: &'a mut SeededRng,
    ) -> Self {
        Self {
            style,
            ground,
            taken: standing.into_iter().map(|tree| tree.root.x).collect(),
            rng,
        }
    }

    /// A sapling on dry land near `x`, or wherever there is room. `None` if the forest is full.
    pub fn plant(&mut self, x: Option<f32>) -> Option<Tree> {
        self.sapling(x, SUCCESSION[self.taken.len() % SUCCESSION.len()])
    }

    /// A sapling of any species, beside the stump.
    pub fn replace(&mut self, stump: &Stump) -> Option<Tree> {
        let x = stump.root.x + self.rng.random_range(-SEEDING_REACH..SEEDING_REACH);
        let species = SUCCESSION[self.rng.random_range(0..SUCCESSION.len())];
        self.sapling(Some(x), species)
    }

    fn sapling(&mut self, x: Option<f32>, species: Species) -> Option<Tree> {
        if self.taken.len() >= MAX_TREES {
            return None;
        }
        let x = match x {
            Some(x) => self
                .ground
                .dry_place_near(x.clamp(0.0, WORLD.x), self.water()),
            None => self.open_place(),
        };
        let (species, variant, height, growth) = match self.style {
            Style::Classic => {
                let order = self.rng.random_range(CLASSIC_ORDERS);
                (
                    Species::Pythagoras,
                    order,
                    30.0 + 6.0 * f32::from(order),
                    1.0,
                )
            }
            Style::Living => (
                species,
                self.rng.random_range(0..VARIANTS),
                self.height(species, x),
                0.0,
            ),
        };
        let storey = storey_after(self.taken.len());
        self.taken.push(x);
        let (root, quirk) = (
            vec2(x, self.ground.height_at(x)),
            self.rng.random_range(-1.0..1.0),
        );
        Some(Tree {
            root,
            height,
            species,
            variant,
            quirk,
            storey,
            lives: LIVES,
            growth,
            charring: 0.0,
        })
    }

    /// The living shore stands in front of the lake, so all of it is dry.
    fn water(&self) -> f32 {
        if self.style == Style::Classic {
            WATER_LEVEL
        } else {
            f32::MIN
        }
    }

    fn open_place(&mut self) -> f32 {
        let places = [(); PLACES_TRIED].map(|()| self.any_dry_place());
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

    fn any_dry_place(&mut self) -> f32 {
        const TRIES: usize = 16;
        let mut x = 0.0;
        for _ in 0..TRIES {
            // Crowded toward the sides, which keeps the view across the lake open.
            let across: f32 = self.rng.random_range(-1.0..1.0);
            x = WORLD.x / 2.0
                + across.signum() * across.abs().powf(0.7) * (WORLD.x / 2.0 - EDGE_GAP);
            if self.ground.height_at(x) >= self.water() {
                break;
            }
        }
        self.ground.dry_place_near(x, self.water())
    }

    fn height(&mut self, species: Species, x: f32) -> f32 {
        let tallest = match species {
            Species::Spruce => 250.0,
            Species::Pine | Species::Poplar => 235.0,
            Species::Birch => 205.0,
            Species::Oak => 185.0,
            Species::Willow => 170.0,
            Species::Pythagoras => 120.0,
        };
        let from_middle = (2.0 * x / WORLD.x - 1.0).abs();
        let shade = (OPEN_WOOD / self.taken.len() as f32).min(1.0).powf(0.3);
        tallest * (0.55 + 0.45 * from_middle) * shade * self.rng.random_range(0.68..1.0)
    }
}

/// For the tree that is planted after so many.
fn storey_after(trees: usize) -> Storey {
    match trees {
        ..32 => Storey::Canopy,
        32..128 => Storey::Understorey,
        _ => Storey::Shrub,
    }
}
