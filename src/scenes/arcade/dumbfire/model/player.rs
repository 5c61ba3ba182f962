//! The player: health, aim, powers, and the trail that enemies follow.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{ARENA, Body, Power};

pub(crate) const FULL_HEALTH: u32 = 100;
const RADIUS: f32 = 10.0;
const SPEED: f32 = 5.0;
const TOUCH_COST: u32 = 5;
const REPAIR_HEALTH: u32 = 25;
/// The trail remembers this many ticks, which is the longest lag of any enemy.
const TRAIL_TICKS: usize = 20;
/// The angle between the shots of a spread, in radians.
const SPREAD_ANGLE: f32 = 0.17;

#[derive(Component)]
#[require(Body = Body::new(Vec2::ZERO, RADIUS))]
pub(crate) struct Player {
    pub health: u32,
    /// The direction of fire, as a unit vector.
    pub aim: Vec2,
    /// The player's recent positions, latest first. There is always at least one.
    trail: VecDeque<Vec2>,
    /// The ticks left of each [`Power`].
    powers: [u32; Power::ALL.len()],
}

impl Default for Player {
    fn default() -> Self {
        Self {
            health: FULL_HEALTH,
            aim: Vec2::Y,
            trail: [Vec2::ZERO].into(),
            powers: default(),
        }
    }
}

impl Player {
    /// Advances by a tick, and moves at full speed along `direction` unless that is zero.
    pub fn advance(&mut self, body: &mut Body, direction: Vec2) {
        body.step(direction.normalize_or_zero() * SPEED);
        body.stay_within(ARENA.inflate(-RADIUS));
        self.trail.push_front(body.at);
        self.trail.truncate(TRAIL_TICKS + 1);
        self.powers = self.powers.map(|ticks| ticks.saturating_sub(1));
    }

    pub fn past_position(&self, ticks_ago: usize) -> Vec2 {
        self.trail[ticks_ago.min(self.trail.len() - 1)]
    }

    /// Returns the direction of each shot that is fired at once.
    pub fn volley(&self) -> impl Iterator<Item = Vec2> {
        let sides = i8::from(self.has(Power::Spread));
        (-sides..=sides)
            .map(|side| Vec2::from_angle(f32::from(side) * SPREAD_ANGLE).rotate(self.aim))
    }

    pub fn hurt(&mut self) {
        self.health = self.health.saturating_sub(TOUCH_COST);
    }

    pub fn heal(&mut self, amount: u32) {
        self.health = (self.health + amount).min(FULL_HEALTH);
    }

    pub fn collect(&mut self, power: Power) {
        self.powers[power as usize] = power.ticks();
        if power == Power::Repair {
            self.heal(REPAIR_HEALTH);
        }
    }

    pub fn ticks_left(&self, power: Power) -> u32 {
        self.powers[power as usize]
    }

    pub fn has(&self, power: Power) -> bool {
        self.ticks_left(power) > 0
    }
}
