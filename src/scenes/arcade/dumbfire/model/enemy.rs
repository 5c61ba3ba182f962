//! The kinds of enemy, and how each moves.

use bevy::prelude::*;
use serde::Serialize;

use super::{ARENA, Body, EventKind, Player, Power};

/// Radians a tick. A player who circles it closely is faster.
const WARDEN_TURN: f32 = 0.016;
/// The cosine of the angle that a warden's plate covers to each side.
const WARDEN_COVER: f32 = 0.5;

const LANCER_REACH: f32 = 250.0;
const LANCER_REST_TICKS: u32 = 50;
const LANCER_AIM_TICKS: u32 = 45;
const CHARGE_SPEED: f32 = 10.0;
const CHARGE_TICKS: u32 = 36;
pub(crate) const CHARGE_LENGTH: f32 = CHARGE_SPEED * CHARGE_TICKS as f32;

const SNIPER_DISTANCE: f32 = 260.0;
/// How hard it makes for that distance for each unit that it is off, against circling at 1.
const SNIPER_PULL: f32 = 0.05;
const SNIPER_MAX_PULL: f32 = 2.0;
/// It holds its fire when nearer than this, which rewards going after it.
const SNIPER_BLIND_DISTANCE: f32 = 90.0;
const SNIPER_RELOAD_TICKS: u32 = 120;

/// Where shards land, in radians from straight away from the player.
const SHARD_ANGLES: [f32; 3] = [-1.3, 0.0, 1.3];
const SHARD_THROW: f32 = 26.0;
/// In frost, an enemy's time passes this fast.
const FROST_PACE: f32 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// The original's green ball.
    Drifter,
    /// The original's red ball.
    Brute,
    /// The original's blue ball.
    Dart,
    Splitter,
    Lancer,
    Warden,
    Sniper,
    /// A third of a splitter.
    Shard,
}

struct Build {
    speed: f32,
    /// It makes for where the player was this many ticks ago.
    lag: usize,
    radius: f32,
    hits: u32,
}

impl Kind {
    fn build(self) -> Build {
        let (speed, lag, radius, hits) = match self {
            Self::Drifter => (1.0, 10, 10.0, 1),
            Self::Brute => (2.0, 20, 12.0, 3),
            Self::Dart => (3.0, 0, 10.0, 1),
            Self::Splitter => (1.1, 10, 17.0, 2),
            Self::Lancer => (1.4, 0, 12.0, 2),
            Self::Warden => (0.9, 0, 14.0, 1),
            Self::Sniper => (1.3, 0, 12.0, 2),
            Self::Shard => (2.4, 15, 8.0, 1),
        };
        Build {
            speed,
            lag,
            radius,
            hits,
        }
    }
}

/// Only a lancer does other than chase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stance {
    Chasing,
    Aiming,
    Charging,
}

#[derive(Component)]
pub(crate) struct Enemy {
    pub kind: Kind,
    pub hits_left: u32,
    /// A unit vector.
    pub heading: Vec2,
    pub stance: Stance,
    /// In ticks.
    pub age: u32,
    /// Its age when it was last hit.
    pub hit_at: Option<u32>,
    /// Multiplies its kind's speed.
    pace: f32,
    /// Ticks since it changed its stance or fired. They pass slowly in frost.
    waited: f32,
}

impl Enemy {
    pub fn new(kind: Kind, at: Vec2, player: Vec2, pace: f32) -> (Self, Body) {
        let Build { radius, hits, .. } = kind.build();
        let heading = (player - at).normalize_or(Vec2::X);
        let stance = Stance::Chasing;
        let enemy = Self {
            kind,
            hits_left: hits,
            heading,
            stance,
            age: 0,
            hit_at: None,
            pace,
            waited: 0.0,
        };
        (enemy, Body::new(at, radius))
    }

    pub fn is_alive(&self) -> bool {
        self.hits_left > 0
    }

    /// Lets a tick pass, and tells if it fired or took aim.
    pub fn advance(&mut self, body: &mut Body, player: &Player) -> Option<EventKind> {
        let Build { speed, lag, .. } = self.kind.build();
        let time = if player.has(Power::Frost) {
            FROST_PACE
        } else {
            1.0
        };
        let stride = speed * self.pace * time;
        let to_player = player.place(lag) - body.at;
        let towards = to_player.normalize_or(self.heading);
        self.age += 1;
        self.waited += time;

        let mut deed = None;
        let step = match (self.kind, self.stance) {
            (_, Stance::Aiming) => {
                self.change_stance(LANCER_AIM_TICKS, Stance::Charging);
                Vec2::ZERO
            }
            (_, Stance::Charging) => {
                self.change_stance(CHARGE_TICKS, Stance::Chasing);
                self.heading * CHARGE_SPEED * time
            }
            (Kind::Warden, _) => {
                self.heading = self
                    .heading
                    .rotate_towards(towards, WARDEN_TURN * time)
                    .normalize();
                self.heading * stride
            }
            (Kind::Sniper, _) => {
                self.heading = towards;
                if to_player.length() > SNIPER_BLIND_DISTANCE
                    && self.has_waited(SNIPER_RELOAD_TICKS)
                {
                    deed = Some(EventKind::EnemyFired);
                }
                let approach = ((to_player.length() - SNIPER_DISTANCE) * SNIPER_PULL)
                    .clamp(-SNIPER_MAX_PULL, SNIPER_MAX_PULL);
                (towards * approach + towards.perp()).normalize() * stride
            }
            (kind, Stance::Chasing) => {
                self.heading = towards;
                let in_reach = kind == Kind::Lancer && to_player.length() < LANCER_REACH;
                if in_reach && self.change_stance(LANCER_REST_TICKS, Stance::Aiming) {
                    deed = Some(EventKind::EnemyTookAim);
                }
                to_player.clamp_length_max(stride)
            }
        };
        body.step(step);
        body.stay_within(ARENA);
        deed
    }

    /// Once it has, the wait starts again.
    fn has_waited(&mut self, ticks: u32) -> bool {
        let is_due = self.waited >= ticks as f32;
        if is_due {
            self.waited = 0.0;
        }
        is_due
    }

    fn change_stance(&mut self, after_ticks: u32, next: Stance) -> bool {
        let is_due = self.has_waited(after_ticks);
        if is_due {
            self.stance = next;
        }
        is_due
    }

    /// Whether a shot that flies this way meets a warden's plate.
    pub fn blocks(&self, flight: Vec2) -> bool {
        self.kind == Kind::Warden && -flight.normalize().dot(self.heading) > WARDEN_COVER
    }

    pub fn take_hit(&mut self, body: &mut Body) {
        self.hits_left = self.hits_left.saturating_sub(1);
        self.hit_at = Some(self.age);
        if self.kind == Kind::Brute {
            body.radius -= 1.0;
        }
    }

    /// What its death leaves: for a splitter, three shards on its far side from the player.
    pub fn remains(&self, at: Vec2, player: Vec2) -> impl Iterator<Item = (Self, Body)> {
        let away = (at - player).normalize_or(Vec2::X) * SHARD_THROW;
        let angles = SHARD_ANGLES
            .into_iter()
            .filter(|_| self.kind == Kind::Splitter);
        angles.map(move |angle| {
            Self::new(
                Kind::Shard,
                at + Vec2::from_angle(angle).rotate(away),
                player,
                self.pace,
            )
        })
    }
}
