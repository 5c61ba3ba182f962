//! Decides which enemy enters when.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{Body, Enemy, Kind, Mode, entry_point};
use crate::shell::clock::TICKS_PER_S;
use crate::shell::seed::SeededRng;

/// Each kind of enemy, with its first wave and its weight in the random choice from then on.
const ROSTER: [(Kind, u32, u32); 7] = [
    (Kind::Drifter, 1, 45),
    (Kind::Brute, 1, 45),
    (Kind::Dart, 1, 10),
    (Kind::Splitter, 2, 18),
    (Kind::Lancer, 3, 18),
    (Kind::Warden, 4, 14),
    (Kind::Sniper, 5, 12),
];
const FIRST_WAVE_SIZE: u32 = 10;
const GROWTH_PER_WAVE: u32 = 4;
/// Each wave shortens the interval between enemies by this factor.
const INTERVAL_RATIO: f32 = 0.89;
const SPEED_GAIN_PER_WAVE: f32 = 0.03;
/// Enemies speed up by at most this factor, so a dart stays a little slower than the player.
const MAX_SPEED_FACTOR: f32 = 1.5;
/// A wave begins once the arena is clear, or this long after the previous wave's last enemy.
const MAX_WAIT_TICKS: u32 = 7 * TICKS_PER_S;
const FIRST_ENEMY_DELAY_TICKS: u32 = 2 * TICKS_PER_S;

#[derive(Resource)]
pub(crate) struct Waves {
    /// The wave's number, from 1. The classic game is one endless first wave.
    pub number: u32,
    /// The ticks since this wave began.
    pub ticks: u32,
    mode: Mode,
    entered: u32,
    /// The ticks until the next enemy or, after the last, the next wave.
    countdown: u32,
    rng: SeededRng,
}

impl Waves {
    pub fn new(mode: Mode, rng: SeededRng) -> Self {
        Self {
            number: 1,
            ticks: 0,
            mode,
            entered: 0,
            countdown: TICKS_PER_S,
            rng,
        }
    }

    /// Lists every kind that enters from the walls, in the order in which the waves bring them.
    pub fn kinds() -> [Kind; ROSTER.len()] {
        ROSTER.map(|(kind, ..)| kind)
    }

    /// Returns the kind that this wave is the first to bring, if any.
    pub fn new_kind(&self) -> Option<Kind> {
        ROSTER
            .iter()
            .find(|(_, wave, _)| *wave == self.number && *wave > 1)
            .map(|row| row.0)
    }

    fn has_all_entered(&self) -> bool {
        self.mode == Mode::Waves
            && self.entered >= FIRST_WAVE_SIZE + GROWTH_PER_WAVE * (self.number - 1)
    }

    /// Advances by a tick, and returns the enemy that enters in it, if any.
    pub fn advance(&mut self, player: Vec2, arena_is_clear: bool) -> Option<(Enemy, Body)> {
        self.ticks += 1;
        self.countdown -= 1;
        if self.has_all_entered() && (arena_is_clear || self.countdown == 0) {
            (self.ticks, self.entered, self.countdown) = (0, 0, FIRST_ENEMY_DELAY_TICKS);
            self.number += 1;
        }
        (self.countdown == 0).then(|| self.enter(player))
    }

    fn enter(&mut self, player: Vec2) -> (Enemy, Body) {
        let share =
            |&(_, wave, share): &(Kind, u32, u32)| if wave <= self.number { share } else { 0 };
        let drawn = ROSTER
            .choose_weighted(&mut self.rng, share)
            .expect("the first wave has shares")
            .0;
        let kind = self
            .new_kind()
            .filter(|_| self.entered == 0)
            .unwrap_or(drawn);
        let waves_past = (self.number - 1) as f32;
        let interval = (TICKS_PER_S as f32 * INTERVAL_RATIO.powf(waves_past)).ceil() as u32;
        self.entered += 1;
        self.countdown = if self.has_all_entered() {
            MAX_WAIT_TICKS
        } else {
            interval.max(1)
        };
        let speed_factor = (1.0 + SPEED_GAIN_PER_WAVE * waves_past).min(MAX_SPEED_FACTOR);
        Enemy::new(
            kind,
            entry_point(player, &mut self.rng),
            player,
            speed_factor,
        )
    }
}
