//! The arena and what is in it. The arena is 800 by 500 world units, and times are in ticks.

mod enemy;
mod player;
mod power;
mod round;
mod waves;

use bevy::prelude::*;
use rand::RngExt;

pub(super) use self::enemy::{CHARGE_LENGTH, Enemy, EnemyState, Kind};
pub(super) use self::player::{FULL_HEALTH, Player};
pub(super) use self::power::{Drops, Pickup, Power, chain};
pub(super) use self::round::{Mode, Phase, Round};
pub(super) use self::waves::Waves;
use super::SCENE;
use crate::geometry::landscape::lightning::Discharge;
use crate::shell::scene::Scene;
use crate::shell::seed::SeededRng;

pub(super) const ARENA: Rect = Rect {
    min: vec2(-400.0, -250.0),
    max: vec2(400.0, 250.0),
};
/// No enemy enters nearer to the player than this.
pub(in crate::scenes) const ENTRY_CLEARANCE: f32 = 150.0;
/// The share of their overlap by which two bodies are each pushed apart in a tick.
const PUSH_SHARE: f32 = 0.15;

/// A disc in the arena. It is not despawned with the scene, so that a run can be resumed.
#[derive(Component, Clone, Copy, Debug)]
pub(super) struct Body {
    pub at: Vec2,
    /// The position a tick ago.
    pub was: Vec2,
    pub radius: f32,
}

impl Body {
    pub fn new(at: Vec2, radius: f32) -> Self {
        Self {
            at,
            was: at,
            radius,
        }
    }

    pub fn step(&mut self, by: Vec2) {
        self.was = self.at;
        self.at += by;
    }

    pub fn stay_within(&mut self, area: Rect) {
        self.at = self.at.clamp(area.min, area.max);
    }

    /// Moves two bodies a little apart, if they overlap.
    pub fn push_apart(&mut self, other: &mut Self) {
        let (direction, distance) = (self.at - other.at).normalize_and_length();
        let overlap = self.radius + other.radius - distance;
        if overlap > 0.0 {
            self.at += direction * overlap * PUSH_SHARE;
            other.at -= direction * overlap * PUSH_SHARE;
        }
    }

    /// Returns when in the last tick two bodies first touched, from 0 to 1.
    ///
    /// It follows both along their paths, so nothing is too fast to hit: with p the gap between
    /// the centres and v its change, it is the lesser root of |p + tv|² = (r₁ + r₂)².
    pub fn contact_time(&self, other: &Self) -> Option<f32> {
        let gap = self.was - other.was;
        let change = self.at - other.at - gap;
        let excess = gap.length_squared() - (self.radius + other.radius).powi(2);
        if excess <= 0.0 {
            return Some(0.0);
        }
        let (closing, speed_squared) = (-gap.dot(change), change.length_squared());
        let time = (closing - (closing * closing - speed_squared * excess).sqrt()) / speed_squared;
        // Paths that never meet give NaN, which is in no range.
        (0.0..=1.0).contains(&time).then_some(time)
    }
}

/// The distance that a shot moves in a tick. It flies straight until it hits or leaves.
#[derive(Component)]
pub(super) struct Velocity(pub Vec2);

/// A shot that the player has fired.
#[derive(Component)]
pub(super) struct Shot;

impl Shot {
    pub const SPEED: f32 = 10.0;
    const RADIUS: f32 = 3.0;

    pub fn fired(from: Vec2, direction: Vec2) -> impl Bundle {
        (
            Self,
            Body::new(from, Self::RADIUS),
            Velocity(direction * Self::SPEED),
        )
    }
}

/// A shot that a sniper has fired.
#[derive(Component)]
pub(super) struct EnemyShot;

impl EnemyShot {
    const SPEED: f32 = 3.6;
    const RADIUS: f32 = 4.0;

    pub fn fired(from: Vec2, direction: Vec2) -> impl Bundle {
        (
            Self,
            Body::new(from, Self::RADIUS),
            Velocity(direction * Self::SPEED),
        )
    }
}

/// One leap of chain lightning.
#[derive(Component)]
#[require(DespawnOnExit<Scene> = DespawnOnExit(SCENE))]
pub(super) struct Bolt(pub Discharge);

/// The number of ticks until an entity is despawned.
#[derive(Component)]
pub(super) struct Lifetime(pub u32);

impl Bolt {
    pub const TICKS: u32 = 22;
    const BRANCHING: f32 = 0.35;

    pub fn between(from: Vec2, to: Vec2, rng: &mut SeededRng) -> impl Bundle + use<> {
        (
            Self(Discharge::grow(from, to, Self::BRANCHING, rng)),
            Lifetime(Self::TICKS),
        )
    }
}

/// Tells the views of something to show and sound, and where it happened.
#[derive(Message, Clone, Copy, Debug)]
pub(super) struct GameEvent(pub EventKind, pub Vec2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EventKind {
    Fired,
    Hit(Kind),
    Blocked,
    Killed { kind: Kind, points: u32 },
    Hurt,
    Collected(Power),
    Lightning,
    EnemyFired,
    EnemyTookAim,
    WaveBegan,
    Lost,
}

/// Picks a random place on the arena's edge, well away from the player.
fn entry_point(player: Vec2, rng: &mut SeededRng) -> Vec2 {
    loop {
        let mut point = vec2(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
        let axis = usize::from(rng.random::<bool>());
        point[axis] = point[axis].signum();
        point *= ARENA.half_size();
        if point.distance(player) >= ENTRY_CLEARANCE {
            return point;
        }
    }
}
