//! Bolts: their shape, their course in time, and what they hit.

use bevy::prelude::*;
use rand::RngExt;
use serde::Serialize;

use super::Style;
use crate::geometry::displacement::jagged_line;
use crate::geometry::lightning::Discharge;
use crate::shell::seed::SeededRng;

const LEADER_TICKS: u32 = 6;
const GLOW_TICKS: u32 = 34;
/// The strokes that run up the same channel, in ticks after the first, and their strength.
const STROKES: [(u32, f32); 4] = [(0, 1.0), (3, 0.95), (7, 0.85), (11, 0.6)];
const STROKE_FADE_TICKS: f32 = 3.0;
/// A bolt that the limiter has dimmed below this throws no sparks.
const SPARKING_BRIGHTNESS: f32 = 0.3;

const CLASSIC_TICKS: u32 = 24;
const CLASSIC_ROUGHNESS: f32 = 1.2;
const CLASSIC_SEGMENTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Hit {
    Tree,
    Ground,
    Water,
    /// A flash that stays within the clouds.
    Cloud,
}

/// Where a bolt is going.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub at: Vec2,
    pub hit: Hit,
    pub tree: Option<Entity>,
    /// From the player.
    pub distance_m: f32,
    /// Behind the mountains, or deep in the clouds.
    pub is_far: bool,
}

#[derive(Component, Clone)]
pub(crate) struct Bolt {
    pub discharge: Discharge,
    pub target: Target,
    /// From 0 to 1, as the flash limiter has allowed.
    pub brightness: f32,
    /// In ticks.
    pub age: u32,
    style: Style,
}

/// How a bolt shines at one moment. All from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Shine {
    /// How far down the leader has come.
    pub reach: f32,
    /// The main channel, with its flicker.
    pub channel: f32,
    /// The same without the flicker, for light that is not thin.
    pub steady: f32,
    pub branches: f32,
}

impl Bolt {
    pub(in crate::scenes::storm) fn new(
        style: Style,
        from: Vec2,
        target: Target,
        branching: f32,
        rng: &mut SeededRng,
    ) -> Self {
        let discharge = match style {
            Style::Living => Discharge::grow(from, target.at, branching, rng),
            Style::Classic => Discharge::unbranched(jagged_line(
                from,
                target.at,
                CLASSIC_SEGMENTS,
                CLASSIC_ROUGHNESS,
                rng,
            )),
        };
        Self {
            discharge,
            target,
            brightness: 1.0,
            age: 0,
            style,
        }
    }

    pub fn origin(&self) -> Vec2 {
        self.discharge.main_channel()[0]
    }

    fn ticks_to_strike(&self) -> u32 {
        if self.style == Style::Classic {
            0
        } else {
            LEADER_TICKS
        }
    }

    /// `None` while the leader is on its way.
    pub fn ticks_since_strike(&self) -> Option<u32> {
        self.age.checked_sub(self.ticks_to_strike() + 1)
    }

    /// The strength of the stroke that begins in this tick, if one does.
    pub fn stroke(&self) -> Option<f32> {
        let since = self.ticks_since_strike()?;
        STROKES
            .iter()
            .find(|stroke| stroke.0 == since)
            .map(|stroke| stroke.1)
    }

    /// What its strike throws up, if anything.
    pub fn sparks(&self) -> Option<Sparks> {
        let is_strong = !self.target.is_far && self.brightness >= SPARKING_BRIGHTNESS;
        (self.style == Style::Living && is_strong).then_some(Sparks {
            at: self.target.at,
            hit: self.target.hit,
            progress: 0.0,
        })
    }

    pub fn is_spent(&self) -> bool {
        let lasts = if self.style == Style::Classic {
            CLASSIC_TICKS
        } else {
            GLOW_TICKS
        };
        self.ticks_since_strike() >= Some(lasts)
    }

    pub fn shine(&self) -> Shine {
        if self.style == Style::Classic {
            return Shine {
                reach: 1.0,
                channel: 1.0,
                steady: 1.0,
                branches: 1.0,
            };
        }
        let Some(since) = self.ticks_since_strike() else {
            let reach = 0.3 + 0.65 * self.age as f32 / LEADER_TICKS as f32;
            return Shine {
                reach,
                channel: 0.22,
                steady: 0.1,
                branches: 0.5,
            };
        };
        let left = 1.0 - since as f32 / GLOW_TICKS as f32;
        let steady = left * left * (3.0 - 2.0 * left) * (0.5 + 0.5 * left);
        let begun = STROKES.iter().filter(|stroke| stroke.0 <= since);
        let strokes = begun.map(|(start, strength)| {
            strength * (-((since - start) as f32) / STROKE_FADE_TICKS).exp()
        });
        let channel = steady * (0.55 + 0.45 * strokes.fold(0.0, f32::max));
        Shine {
            reach: 1.0,
            channel,
            steady,
            branches: steady.powi(3),
        }
    }
}

/// Sent in the tick in which a bolt reaches its target.
#[derive(Message, Clone, Copy)]
pub(crate) struct Struck {
    pub bolt: Entity,
    pub target: Target,
}

/// The sparks or spray of a strike.
#[derive(Component)]
pub(crate) struct Sparks {
    pub at: Vec2,
    pub hit: Hit,
    /// From 0 to 1, at which they are gone.
    pub progress: f32,
}

/// The player's last bolt, kept after it has faded.
pub(crate) struct LastThrow {
    entity: Entity,
    pub bolt: Bolt,
    pub tick: u64,
    pub strike_tick: u64,
}

/// The bolts so far, for the report.
#[derive(Resource, Default)]
pub(crate) struct BoltCounts {
    pub thrown: u64,
    pub natural: u64,
    pub last_throw: Option<LastThrow>,
}

impl BoltCounts {
    pub fn count_throw(&mut self, entity: Entity, bolt: Bolt, tick: u64) {
        self.thrown += 1;
        self.last_throw = Some(LastThrow {
            entity,
            tick,
            strike_tick: tick + u64::from(bolt.ticks_to_strike()),
            bolt,
        });
    }

    /// Corrects the tick foreseen at the throw, which a pause may have put off.
    pub fn count_strike(&mut self, entity: Entity, tick: u64) {
        if let Some(last) = &mut self.last_throw
            && last.entity == entity
        {
            last.strike_tick = tick;
        }
    }
}

/// M throws this many at once.
pub(crate) fn volley_size(rng: &mut SeededRng) -> usize {
    rng.random_range(2..=10)
}
