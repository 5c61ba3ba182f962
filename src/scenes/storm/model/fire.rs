//! A burning tree, and the odds of fire. `rain` is the weather's, from 0 to 1.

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
