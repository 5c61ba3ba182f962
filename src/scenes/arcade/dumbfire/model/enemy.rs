//! The kinds of enemy, and how each moves.

use bevy::prelude::*;
use serde::Serialize;

use super::{ARENA, Body, EventKind, Player, Power};

/// A warden turns this many radians a tick, which a player who circles it closely can outrun.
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
/// A sniper steers toward [`SNIPER_DISTANCE`] with this weight for each unit that it is off. Its
/// sideways circling has a weight of 1.
const SNIPER_PULL: f32 = 0.05;
const SNIPER_MAX_PULL: f32 = 2.0;
/// A sniper cannot fire from nearer than this, which rewards going after it.
const SNIPER_BLIND_DISTANCE: f32 = 90.0;
const SNIPER_RELOAD_TICKS: u32 = 120;

/// Shards land at these angles, in radians from the direction away from the player.
const SHARD_ANGLES: [f32; 3] = [-1.3, 0.0, 1.3];
const SHARD_THROW: f32 = 26.0;
/// In frost, an enemy's time passes this fast.
const FROST_PACE: f32 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// The green ball of the classic game.
    Drifter,
    /// The red ball of the classic game.
    Brute,
    /// The blue ball of the classic game.
    Dart,
    Splitter,
    Lancer,
    Warden,
    Sniper,
    /// A third of a splitter.
    Shard,
}

struct Stats {
    speed: f32,
    /// The enemy heads for where the player was this many ticks ago.
    lag_ticks: usize,
    radius: f32,
    hits: u32,
}

impl Kind {
    fn stats(self) -> Stats {
        let (speed, lag_ticks, radius, hits) = match self {
            Self::Drifter => (1.0, 10, 10.0, 1),
            Self::Brute => (2.0, 20, 12.0, 3),
            Self::Dart => (3.0, 0, 10.0, 1),
            Self::Splitter => (1.1, 10, 17.0, 2),
            Self::Lancer => (1.4, 0, 12.0, 2),
            Self::Warden => (0.9, 0, 14.0, 1),
            Self::Sniper => (1.3, 0, 12.0, 2),
            Self::Shard => (2.4, 15, 8.0, 1),
        };
        Stats {
            speed,
            lag_ticks,
            radius,
            hits,
        }
    }
}

/// What an enemy is doing. Only a lancer aims and charges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EnemyState {
    Chasing,
    Aiming,
    Charging,
}

#[derive(Component)]
pub(crate) struct Enemy {
    pub kind: Kind,
    pub hits_left: u32,
    /// The direction that the enemy faces, as a unit vector.
    pub heading: Vec2,
    pub state: EnemyState,
    pub age_ticks: u32,
    /// The enemy's age when it was last hit.
    pub hit_at: Option<u32>,
    speed_factor: f32,
    /// The ticks since the enemy changed its state or fired. They pass slowly in frost.
    waited: f32,
}

impl Enemy {
    pub fn new(kind: Kind, at: Vec2, player: Vec2, speed_factor: f32) -> (Self, Body) {
        let Stats { radius, hits, .. } = kind.stats();
        let heading = (player - at).normalize_or(Vec2::X);
        let state = EnemyState::Chasing;
        let enemy = Self {
            kind,
            hits_left: hits,
            heading,
            state,
            age_ticks: 0,
            hit_at: None,
            speed_factor,
            waited: 0.0,
        };
        (enemy, Body::new(at, radius))
    }

    pub fn is_alive(&self) -> bool {
        self.hits_left > 0
    }

    /// Moves the enemy by a tick, and returns an event if it fired or took aim.
    pub fn advance(&mut self, body: &mut Body, player: &Player) -> Option<EventKind> {
        let Stats {
            speed, lag_ticks, ..
        } = self.kind.stats();
        let time = if player.has(Power::Frost) {
            FROST_PACE
        } else {
            1.0
        };
        let stride = speed * self.speed_factor * time;
        let to_player = player.past_position(lag_ticks) - body.at;
        let towards = to_player.normalize_or(self.heading);
        self.age_ticks += 1;
        self.waited += time;

        let mut event = None;
        let step = match (self.kind, self.state) {
            (_, EnemyState::Aiming) => {
                self.change_state(LANCER_AIM_TICKS, EnemyState::Charging);
                Vec2::ZERO
            }
            (_, EnemyState::Charging) => {
                self.change_state(CHARGE_TICKS, EnemyState::Chasing);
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
                    event = Some(EventKind::EnemyFired);
                }
                let approach = ((to_player.length() - SNIPER_DISTANCE) * SNIPER_PULL)
                    .clamp(-SNIPER_MAX_PULL, SNIPER_MAX_PULL);
                (towards * approach + towards.perp()).normalize() * stride
            }
            (kind, EnemyState::Chasing) => {
                self.heading = towards;
                let in_reach = kind == Kind::Lancer && to_player.length() < LANCER_REACH;
                if in_reach && self.change_state(LANCER_REST_TICKS, EnemyState::Aiming) {
                    event = Some(EventKind::EnemyTookAim);
                }
                to_player.clamp_length_max(stride)
            }
        };
        body.step(step);
        body.stay_within(ARENA);
        event
    }

    /// Tells whether the enemy has waited this long, and if so restarts the wait.
    fn has_waited(&mut self, ticks: u32) -> bool {
        let is_due = self.waited >= ticks as f32;
        if is_due {
            self.waited = 0.0;
        }
        is_due
    }

    fn change_state(&mut self, after_ticks: u32, next: EnemyState) -> bool {
        let is_due = self.has_waited(after_ticks);
        if is_due {
            self.state = next;
        }
        is_due
    }

    /// Tells whether a shot with this velocity hits a warden's plate.
    pub fn blocks(&self, velocity: Vec2) -> bool {
        self.kind == Kind::Warden && -velocity.normalize().dot(self.heading) > WARDEN_COVER
    }

    pub fn take_hit(&mut self, body: &mut Body) {
        self.hits_left = self.hits_left.saturating_sub(1);
        self.hit_at = Some(self.age_ticks);
        if self.kind == Kind::Brute {
            body.radius -= 1.0;
        }
    }

    /// Returns the three shards that a dead splitter leaves on its far side from the player.
    /// Other enemies leave none.
    pub fn shards(&self, at: Vec2, player: Vec2) -> impl Iterator<Item = (Self, Body)> {
        let away = (at - player).normalize_or(Vec2::X) * SHARD_THROW;
        let angles = SHARD_ANGLES
            .into_iter()
            .filter(|_| self.kind == Kind::Splitter);
        angles.map(move |angle| {
            Self::new(
                Kind::Shard,
                at + Vec2::from_angle(angle).rotate(away),
                player,
                self.speed_factor,
            )
        })
    }
}
