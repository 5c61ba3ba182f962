//! Fractal trees. Each stands on the origin and is [`HEIGHT`] tall.

mod figure;
mod grower;
mod species;

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

pub(crate) use self::figure::FigureTree;
use crate::geometry::fractal::pythagoras::{self, Square};

pub(crate) const HEIGHT: f32 = 100.0;
/// A Pythagoras tree in a wood has this many levels. The first few are wood, and the rest foliage.
const PYTHAGORAS_ORDER: u32 = 8;
const PYTHAGORAS_LIMB_LEVELS: u32 = 6;
/// A Pythagoras tree's angle, in radians, is drawn from this range around 45°.
const PYTHAGORAS_ANGLES: std::ops::Range<f32> = 0.66..0.91;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Species {
    Pythagoras,
    Spruce,
    Oak,
    Birch,
    Willow,
    Poplar,
    Pine,
    Saguaro,
    Joshua,
    Scrub,
    /// A pine that the wind has bent to the right.
    ShorePine,
    /// A tree from the fractal explorer, whose shape is in its [`FigureTree`].
    Figure,
}

impl Species {
    pub const ALL: [Self; 12] = {
        use Species::*;
        [
            Pythagoras, Spruce, Oak, Birch, Willow, Poplar, Pine, Saguaro, Joshua, Scrub,
            ShorePine, Figure,
        ]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Pythagoras => "pythagoras",
            Self::Spruce => "spruce",
            Self::Oak => "oak",
            Self::Birch => "birch",
            Self::Willow => "willow",
            Self::Poplar => "poplar",
            Self::Pine => "pine",
            Self::Saguaro => "saguaro",
            Self::Joshua => "joshua_tree",
            Self::Scrub => "scrub",
            Self::ShorePine => "shore_pine",
            Self::Figure => "figure",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|species| species.name() == name)
    }
}

/// A stretch of wood, from its base to its tip.
#[derive(Clone, Debug)]
pub(crate) struct Limb {
    pub points: Vec<Vec2>,
    /// The limb's widths at the base and at the tip.
    pub widths: (f32, f32),
    /// The share of the tree's growth, from 0 to 1, at which this limb starts.
    pub born: f32,
}

/// A leaf, or a spray of needles: an ellipse.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf {
    pub at: Vec2,
    pub width: f32,
    /// This points along the leaf. Its length is the leaf's length as a multiple of the width.
    pub axis: Vec2,
    /// The exposure runs from 0 in the shade of the leaf's cluster to 1 on top of it.
    pub exposure: f32,
    pub born: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TreeShape {
    pub limbs: Vec<Limb>,
    pub leaves: Vec<Leaf>,
    /// A bare Pythagoras tree has only squares.
    pub squares: Vec<Square>,
}

impl TreeShape {
    /// The same species and seed always give the same tree.
    pub fn grow(species: Species, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ (species as u64) << 32);
        match species {
            Species::Pythagoras => {
                let angle = rng.random_range(PYTHAGORAS_ANGLES);
                Self::pythagoras(PYTHAGORAS_ORDER, angle).in_leaf(&mut rng)
            }
            _ => species::grow(species, rng).normalised(),
        }
    }

    pub fn pythagoras(order: u32, angle: f32) -> Self {
        Self {
            squares: pythagoras::squares(order, angle),
            ..Self::default()
        }
        .normalised()
    }

    /// Turns the squares of a Pythagoras tree into limbs, which fork as they do, and the smallest into foliage.
    fn in_leaf(self, rng: &mut impl Rng) -> Self {
        let mut tree = Self::default();
        for square in &self.squares {
            let (rise, born) = (square.rise(), square.level as f32 / PYTHAGORAS_ORDER as f32);
            let (foot, top) = (square.foot(), square.foot() + rise);
            let parents = self
                .squares
                .iter()
                .filter(|it| it.level + 1 == square.level);
            let forks = parents.map(|parent| parent.foot() + parent.rise());
            let fork = forks.min_by(|a, b| a.distance(foot).total_cmp(&b.distance(foot)));
            let width = 0.34 * rise.length();
            if square.level < PYTHAGORAS_LIMB_LEVELS {
                let points = Vec::from_iter(fork.into_iter().chain([foot.midpoint(top), top]));
                let points = if fork.is_some() {
                    points
                } else {
                    vec![foot, top]
                };
                tree.limbs.push(Limb {
                    points,
                    widths: (width, 0.72 * width),
                    born,
                });
            }
            for _ in 0..if square.level < PYTHAGORAS_LIMB_LEVELS {
                0
            } else {
                3
            } {
                let offset = Vec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
                let at = top + 3.0 * offset;
                let upward = 0.25 * rise.normalize().y + 0.3 * offset.y;
                tree.leaves.push(Leaf {
                    at,
                    width: rng.random_range(2.4..3.8),
                    axis: Vec2::from_angle(rng.random_range(0.0..3.0)) * 1.3,
                    exposure: 0.3 + 0.45 * at.y / HEIGHT + upward,
                    born,
                });
            }
        }
        tree.leaves
            .sort_by(|a, b| a.exposure.total_cmp(&b.exposure));
        tree.normalised()
    }

    /// Gives the same outline from about `pieces` limbs, leaves and squares, for a small or crowded tree.
    pub fn simplified(mut self, pieces: usize) -> Self {
        self.squares.truncate(pieces.next_power_of_two() - 1);
        self.limbs.sort_by(|a, b| b.widths.0.total_cmp(&a.widths.0));
        // A cactus is nothing but limbs.
        self.limbs.truncate(if self.leaves.is_empty() {
            pieces
        } else {
            pieces / 8
        });
        let stride = self.leaves.len().div_ceil(pieces).max(1);
        // Fewer leaves, each larger, cover nearly the same area.
        let enlarge = |leaf: &Leaf| Leaf {
            width: leaf.width * (stride as f32).powf(0.42),
            ..*leaf
        };
        self.leaves = self.leaves.iter().step_by(stride).map(enlarge).collect();
        self
    }

    fn points(&self) -> impl Iterator<Item = Vec2> {
        let wood = self
            .limbs
            .iter()
            .flat_map(|limb| limb.points.iter().copied());
        wood.chain(self.leaves.iter().map(|leaf| leaf.at))
            .chain(self.squares.iter().flat_map(Square::corners))
    }

    /// Gives how far the tree reaches from its trunk, as a share of its height.
    pub fn half_width(&self) -> f32 {
        self.points().map(|point| point.x.abs()).fold(0.0, f32::max) / HEIGHT
    }

    fn normalised(mut self) -> Self {
        let scale = HEIGHT
            / self
                .points()
                .map(|point| point.y)
                .fold(f32::MIN_POSITIVE, f32::max);
        let births = self
            .limbs
            .iter()
            .map(|limb| limb.born)
            .chain(self.leaves.iter().map(|leaf| leaf.born));
        let last_born = births.fold(1.0, f32::max);
        for limb in &mut self.limbs {
            limb.points.iter_mut().for_each(|point| *point *= scale);
            limb.widths = (limb.widths.0 * scale, limb.widths.1 * scale);
            limb.born /= last_born;
        }
        for leaf in &mut self.leaves {
            *leaf = Leaf {
                at: leaf.at * scale,
                width: leaf.width * scale,
                born: leaf.born / last_born,
                ..*leaf
            };
        }
        for square in &mut self.squares {
            (square.left, square.right) = (square.left * scale, square.right * scale);
        }
        self
    }
}
