//! A burning tree, burning grass, and the odds of fire. `rain` is the weather's, from 0 to 1.

use bevy::prelude::*;
use rand::RngExt;

use super::tree::Tree;
use crate::shell::seed::SeededRng;

/// The chance that a strike lights a tree in no rain, and the share of it that full rain takes.
const IGNITION: f32 = 0.95;
const IGNITION_LOST_IN_RAIN: f32 = 0.7;
const KINDLING_S: f32 = 0.9;
const DYING_S: f32 = 1.6;
/// A fire that is left alone fells its tree in this time.
const BURNING_S: f32 = 22.0;
/// The dampness that full rain adds in a second. Half the rain does a quarter as much.
const DOUSING_PER_S: f32 = 0.6;
/// Trees differ in that by this share, so that their fires do not all go out together.
const DOUSING_SPREAD: f32 = 0.4;
const EMBERS_PER_S: f32 = 0.9;
/// An ember flies up to this far for each m/s of wind, and this far either way by chance.
const EMBER_FLIGHT: f32 = 11.0;
const EMBER_SCATTER: f32 = 14.0;

#[derive(Component, Default)]
pub(crate) struct Burning {
    /// From 0 to 1.
    pub heat: f32,
    /// At 1 the rain has won, and the heat falls.
    dampness: f32,
}

pub(crate) fn strike_ignites(rain: f32, rng: &mut SeededRng) -> bool {
    rng.random::<f32>() < IGNITION * (1.0 - IGNITION_LOST_IN_RAIN * rain)
}

impl Burning {
    pub fn burn(&mut self, tree: &mut Tree, rain: f32, step_s: f32) {
        self.dampness +=
            DOUSING_PER_S * rain.powi(2) * (1.0 + DOUSING_SPREAD * tree.quirk) * step_s;
        let warming = if self.dampness >= 1.0 {
            -step_s / DYING_S
        } else {
            step_s / KINDLING_S
        };
        self.heat = (self.heat + warming).clamp(0.0, 1.0);
        tree.charring += self.heat * step_s / BURNING_S;
    }

    pub fn is_out(&self) -> bool {
        self.heat == 0.0
    }

    pub fn throws_ember(&self, rain: f32, step_s: f32, rng: &mut SeededRng) -> bool {
        rng.random::<f32>() < EMBERS_PER_S * (1.0 - rain).powi(2) * self.heat * step_s
    }
}

/// The x at which an ember from `tree` comes down.
pub(crate) fn ember_landing(tree: &Tree, wind_m_per_s: f32, rng: &mut SeededRng) -> f32 {
    let flight = wind_m_per_s * EMBER_FLIGHT * rng.random::<f32>();
    tree.root.x + flight + rng.random_range(-EMBER_SCATTER..EMBER_SCATTER)
}

/// A stretch of burning grass. It lights the next, and leaves the ground black for a while.
#[derive(Component)]
pub(crate) struct GrassFire {
    pub at: Vec2,
    /// From 0 to 1, at which it is out.
    pub progress: f32,
    /// How likely it is to light the next stretch, before the rain is counted.
    pub vigour: f32,
}

impl GrassFire {
    pub const WIDTH: f32 = 26.0;
    const BURNING_S: f32 = 5.0;
    const SPREADS_AT: f32 = 0.3;

    pub fn heat(&self) -> f32 {
        (self.progress * 6.0)
            .min(2.0 * (1.0 - self.progress))
            .clamp(0.0, 1.0)
    }

    /// Says whether this is the moment at which it may spread.
    pub fn burn(&mut self, step_s: f32) -> bool {
        let before = self.progress;
        self.progress += step_s / Self::BURNING_S;
        (before..self.progress).contains(&Self::SPREADS_AT)
    }
}

/// How black the near shore is, from 0 to 1, in stretches from left to right.
#[derive(Resource, Clone, PartialEq)]
pub(crate) struct Char([f32; Self::STRETCHES]);

impl Default for Char {
    fn default() -> Self {
        Self([0.0; _])
    }
}

impl Char {
    const STRETCHES: usize = 161;
    const STRETCH: f32 = 8.0;
    const REGROWING_S: f32 = 150.0;

    pub fn at(&self, x: f32) -> f32 {
        let place = (x / Self::STRETCH).clamp(0.0, (Self::STRETCHES - 2) as f32);
        self.0[place as usize].lerp(self.0[place as usize + 1], place.fract())
    }

    pub fn blacken(&mut self, x: f32, reach: f32, amount: f32) {
        for (place, black) in self.0.iter_mut().enumerate() {
            let nearness = 1.0 - (place as f32 * Self::STRETCH - x).abs() / reach;
            *black = (*black + amount * nearness.max(0.0)).min(1.0);
        }
    }

    pub fn is_green(&self) -> bool {
        self.0 == [0.0; _]
    }

    pub fn regrow(&mut self, step_s: f32) {
        self.0 = self
            .0
            .map(|black| (black - step_s / Self::REGROWING_S).max(0.0));
    }
}
