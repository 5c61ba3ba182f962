//! Trees, and what is left when they fall.

use std::sync::Arc;

use bevy::prelude::*;

use super::land::Flora;
use crate::geometry::landscape::tree::{FigureTree, Species, TreeShape};

pub(crate) const LIVES: u8 = 4;
const GROWING_S: f32 = 1.1;
/// The share of its height at which a bolt meets a tree.
const STRIKE_HEIGHT: f32 = 0.94;
/// In less wind than this, a tree may fall against it.
const FELLING_WIND_M_PER_S: f32 = 8.0;
/// As a share of the tree's height.
const STUMP_WIDTH: f32 = 0.045;

#[derive(Component, Clone, Debug, PartialEq)]
pub(crate) struct Tree {
    pub root: Vec2,
    pub height: f32,
    pub species: Species,
    /// What it is, if its species is [`Species::Figure`].
    pub figure: Option<Arc<FigureTree>>,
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
    /// For the tree that is planted after so many.
    pub fn after(trees: usize) -> Self {
        match trees {
            ..32 => Self::Canopy,
            32..128 => Self::Understorey,
            _ => Self::Shrub,
        }
    }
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

impl Tree {
    pub fn shape(&self, flora: &Flora) -> TreeShape {
        match &self.figure {
            Some(figure) => figure.shape.clone(),
            None => (flora.shape)(self.species, self.variant),
        }
    }

    pub fn grow(&mut self, step_s: f32) {
        self.growth = (self.growth + step_s / GROWING_S).min(1.0);
    }

    /// Its char grows out, and then a life comes back.
    pub fn heal(&mut self) {
        if std::mem::take(&mut self.charring) == 0.0 {
            self.lives = (self.lives + 1).min(LIVES);
        }
    }

    pub fn is_hurt(&self) -> bool {
        self.charring > 0.0 || self.lives < LIVES
    }

    pub fn must_fall(&self) -> bool {
        self.lives == 0 || self.charring >= 1.0
    }

    pub fn remains(&self, wind_m_per_s: f32) -> (Falling, Stump) {
        let falling = Falling {
            tree: self.clone(),
            side: (wind_m_per_s + FELLING_WIND_M_PER_S * self.quirk).signum(),
            progress: 0.0,
        };
        let stump = Stump {
            root: self.root,
            width: self.height * STUMP_WIDTH,
            decay: 0.0,
        };
        (falling, stump)
    }

    /// How far `x` is from its trunk.
    pub fn off_trunk(&self, x: f32) -> f32 {
        (self.root.x - x).abs()
    }

    pub fn catches_ember_at(&self, x: f32) -> bool {
        self.off_trunk(x) < self.half_width() && self.growth >= 1.0
    }

    /// Where a bolt meets it: just inside the top of what has grown so far.
    pub fn top(&self) -> Vec2 {
        self.root + Vec2::Y * self.height * self.growth * STRIKE_HEIGHT
    }

    pub fn half_width(&self) -> f32 {
        self.height
            * match self.species {
                Species::Pythagoras | Species::Scrub => 0.7,
                Species::Oak => 0.52,
                Species::Willow | Species::Joshua | Species::ShorePine => 0.38,
                Species::Pine => 0.28,
                Species::Spruce | Species::Birch | Species::Saguaro => 0.2,
                Species::Poplar => 0.11,
                Species::Figure => self.figure.as_ref().map_or(0.0, |it| it.half_width),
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

/// The tree whose trunk is nearest to `x`.
pub(crate) fn nearest<'a>(
    x: f32,
    trees: impl Iterator<Item = (Entity, &'a Tree)>,
) -> Option<(Entity, &'a Tree)> {
    trees.min_by(|(_, a), (_, b)| a.off_trunk(x).total_cmp(&b.off_trunk(x)))
}

/// The different figures that these trees have, in the order of their first trees.
pub(crate) fn figures_among<'a>(trees: impl IntoIterator<Item = &'a Tree>) -> Vec<Arc<FigureTree>> {
    let mut figures = Vec::new();
    for figure in trees.into_iter().filter_map(|tree| tree.figure.as_ref()) {
        if !figures.contains(figure) {
            figures.push(figure.clone());
        }
    }
    figures
}
