//! Trees, their fires, and what is left when they fall.

use bevy::prelude::*;
use rand::RngExt;

use super::terrain::{Terrain, WATER_LEVEL};
use super::{Style, WORLD};
use crate::geometry::tree::Species;
use crate::shell::seed::Stream;

pub(crate) const MAX_TREES: usize = 2000;
pub(crate) const LIVES: u8 = 4;
const GROWING_S: f32 = 1.1;
const CLASSIC_ORDERS: std::ops::RangeInclusive<u8> = 3..=8;
/// Shapes of each species. Size, mirroring, lean and tint tell apart two trees that share one.
pub(crate) const VARIANTS: u8 = 12;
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

#[derive(Component, Clone, Debug)]
pub(crate) struct Tree {
    pub root: Vec2,
    pub height: f32,
    pub species: Species,
    /// Which of its species' shapes it has. For a classic tree, the order.
    pub variant: u8,
    /// From −1 to 1. It sets mirroring, lean and tint.
    pub quirk: f32,
    pub storey: Storey,
    pub lives: u8,
    /// From 0 to 1.
    pub growth: f32,
    /// From 0 to 1, at which it falls.
    pub charring: f32,
}

/// The first trees get the light and grow tall. Later ones fill in under them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Storey {
    Shrub,
    Understorey,
    Canopy,
}

impl Storey {
    fn after(trees: usize) -> Self {
        match trees {
            ..32 => Self::Canopy,
            32..128 => Self::Understorey,
            _ => Self::Shrub,
        }
    }
}

#[derive(Component, Default)]
pub(crate) struct Burning {
    /// From 0 to 1.
    pub heat: f32,
    /// At 1 the rain has won, and the heat falls.
    pub dampness: f32,
}

/// A tree on its way down.
#[derive(Component)]
pub(crate) struct Falling {
    pub tree: Tree,
    /// 1 to the right, −1 to the left.
    pub side: f32,
    /// From 0 to 1, at which it is gone.
    pub progress: f32,
}

#[derive(Component)]
pub(crate) struct Stump {
    pub root: Vec2,
    pub width: f32,
    /// From 0 to 1, at which a sapling takes its place.
    pub decay: f32,
}

/// Chooses where new trees go and what they are.
pub(in crate::scenes::storm) struct Planter<'a> {
    pub style: Style,
    pub ground: &'a Terrain,
    /// The x of each tree so far.
    pub taken: Vec<f32>,
    pub rng: &'a mut Stream,
}

impl Planter<'_> {
    /// A sapling on dry land near `x`, or wherever there is room. `None` if the forest is full.
    pub fn plant(&mut self, x: Option<f32>) -> Option<Tree> {
        self.sapling(x, SUCCESSION[self.taken.len() % SUCCESSION.len()])
    }

    /// For a tree that seeds itself.
    pub fn plant_any_species(&mut self, x: f32) -> Option<Tree> {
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
        let storey = Storey::after(self.taken.len());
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

impl Tree {
    pub fn grow(&mut self, step_s: f32) {
        self.growth = (self.growth + step_s / GROWING_S).min(1.0);
    }

    /// Where a bolt meets it: just inside the top of what has grown so far.
    pub fn top(&self) -> Vec2 {
        self.root + Vec2::Y * self.height * self.growth * 0.94
    }

    pub fn half_width(&self) -> f32 {
        self.height
            * match self.species {
                Species::Pythagoras => 0.7,
                Species::Oak => 0.52,
                Species::Willow => 0.38,
                Species::Pine => 0.28,
                Species::Spruce | Species::Birch => 0.2,
                Species::Poplar => 0.11,
            }
    }

    pub fn bounds(&self) -> Rect {
        let reach = Vec2::X * self.half_width();
        Rect::from_corners(self.root - reach, self.root + reach + Vec2::Y * self.height)
    }

    /// How many flashes it draws, relative to others: those that come down within a radius
    /// proportional to its height.
    pub fn collection_area(&self) -> f32 {
        (self.height * self.growth).powi(2)
    }
}
