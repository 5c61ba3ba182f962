//! Power-ups: how long each lasts, when they drop, and where chain lightning leaps.

use bevy::prelude::*;
use rand::seq::SliceRandom;
use serde::Serialize;

use super::{ARENA, Body, Lifetime};
use crate::shell::clock::TICKS_PER_S;
use crate::shell::seed::SeededRng;

const KILLS_FOR_FIRST_DROP: u32 = 6;
/// Each drop takes this many more kills than the last, since later waves bring more enemies.
const EXTRA_KILLS_PER_DROP: u32 = 1;
/// A kill nearer to the player than this drops nothing, and a later kill drops instead.
const DROP_CLEARANCE: f32 = 50.0;
const MAX_LEAPS: usize = 4;
const LEAP_REACH: f32 = 260.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Power {
    Lightning,
    Spread,
    Shield,
    Frost,
    Repair,
}

impl Power {
    pub const ALL: [Self; 5] = [
        Self::Lightning,
        Self::Spread,
        Self::Shield,
        Self::Frost,
        Self::Repair,
    ];

    pub fn ticks(self) -> u32 {
        let seconds = match self {
            Self::Lightning | Self::Spread => 12,
            Self::Shield | Self::Frost => 7,
            Self::Repair => 0,
        };
        seconds * TICKS_PER_S
    }
}

/// A power-up that lies in the arena.
#[derive(Component)]
pub(crate) struct Pickup(pub Power);

impl Pickup {
    pub const TICKS: u32 = 12 * TICKS_PER_S;
    const RADIUS: f32 = 15.0;

    pub fn lying(power: Power, at: Vec2) -> impl Bundle {
        (
            Self(power),
            Body::new(at, Self::RADIUS),
            Lifetime(Self::TICKS),
        )
    }
}

/// Deals power-ups from a shuffled pack, so that each kind drops regularly.
#[derive(Resource)]
pub(crate) struct Drops {
    pack: Vec<Power>,
    dealt: u32,
    kills: u32,
    rng: SeededRng,
}

impl Drops {
    /// Starts a pack whose first drop is the lightning.
    pub fn new(rng: SeededRng) -> Self {
        Self {
            pack: vec![Power::Lightning],
            dealt: 0,
            kills: 0,
            rng,
        }
    }

    /// Counts a kill, and returns the power-up that it drops, if any, and its position.
    pub fn after_kill(&mut self, at: Vec2, player: Vec2) -> Option<(Power, Vec2)> {
        self.kills += 1;
        let floor = ARENA.inflate(-2.0 * Pickup::RADIUS);
        let at = at.clamp(floor.min, floor.max);
        let is_due = self.kills >= KILLS_FOR_FIRST_DROP + self.dealt * EXTRA_KILLS_PER_DROP;
        if !is_due || at.distance(player) < DROP_CLEARANCE {
            return None;
        }
        if self.pack.is_empty() {
            self.pack.extend(Power::ALL);
            self.pack.shuffle(&mut self.rng);
        }
        self.kills = 0;
        self.dealt += 1;
        Some((self.pack.pop()?, at))
    }
}

/// Returns the targets that lightning reaches from `start`, each the nearest to the one before.
pub(crate) fn chain<T>(start: Vec2, mut targets: Vec<(T, Vec2)>) -> Vec<(T, Vec2)> {
    let mut from = start;
    let leap = || {
        let distances = targets.iter().map(|(_, at)| at.distance(from)).enumerate();
        let (nearest, _) = distances
            .filter(|(_, far)| *far <= LEAP_REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))?;
        from = targets[nearest].1;
        Some(targets.swap_remove(nearest))
    };
    std::iter::from_fn(leap).take(MAX_LEAPS).collect()
}
