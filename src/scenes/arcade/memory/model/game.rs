//! Tracks one game: the cards that are up, the clock and the score.

use bevy::prelude::*;
use serde::Serialize;

use super::faces::Face;
use super::{CardState, GameEvent, Rules};
use crate::shell::clock::TICKS_PER_S;

const PAIR_SHOWS_MS: u32 = 300;
const MISS_SHOWS_MS: u32 = 800;
/// The board stays in view this long after the end, before the result card covers it.
const RESULT_DELAY_MS: u32 = 900;

const fn ticks(ms: u32) -> u32 {
    ms * TICKS_PER_S / 1000
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Playing,
    Won,
    Lost,
}

#[derive(Resource)]
pub(crate) struct Game {
    pub rules: Rules,
    pub pairs_found: u32,
    pub misses: u32,
    pub ticks_played: u32,
    pub last_pair: Option<Face>,
    /// The rank among the best scores, from 0, once the game is won.
    pub place: Option<usize>,
    /// The faces that are up, of which there are at most two.
    showing: Vec<Face>,
    ticks_shown: u32,
    ticks_since_end: u32,
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            pairs_found: 0,
            misses: 0,
            ticks_played: 0,
            last_pair: None,
            place: None,
            showing: Vec::new(),
            ticks_shown: 0,
            ticks_since_end: 0,
        }
    }

    /// Returns the bonuses less the penalties.
    fn earned_ms(&self) -> i64 {
        i64::from(self.pairs_found) * i64::from(self.rules.bonus_ms)
            - i64::from(self.misses) * i64::from(self.rules.penalty_ms)
    }

    /// Returns the time on the clock, or `None` in an untimed game.
    pub fn remaining_ms(&self) -> Option<i64> {
        let played_ms = i64::from(self.ticks_played) * 1000 / i64::from(TICKS_PER_S);
        self.rules
            .timed
            .then(|| (self.rules.starting_ms() + self.earned_ms() - played_ms).max(0))
    }

    /// Returns the score, which in a won game includes the time left.
    pub fn score(&self) -> i64 {
        self.earned_ms()
            + self
                .remaining_ms()
                .filter(|_| self.outcome() == Outcome::Won)
                .unwrap_or(0)
    }

    pub fn turns(&self) -> u32 {
        self.pairs_found + self.misses
    }

    /// Tells whether a card has been turned, which starts the clock.
    pub fn has_begun(&self) -> bool {
        self.turns() > 0 || !self.showing.is_empty()
    }

    pub fn outcome(&self) -> Outcome {
        if self.pairs_found == self.rules.size.pairs() {
            Outcome::Won
        } else if self.remaining_ms() == Some(0) {
            Outcome::Lost
        } else {
            Outcome::Playing
        }
    }

    pub fn shows_result(&self) -> bool {
        self.ticks_since_end >= ticks(RESULT_DELAY_MS)
    }

    /// Counts a card turned up. The second of two is judged at once.
    pub fn turn_up(&mut self, face: Face) -> Option<GameEvent> {
        self.showing.push(face);
        self.ticks_shown = 0;
        match self.showing[..] {
            [first, second] if first == second => {
                self.pairs_found += 1;
                self.last_pair = Some(face);
                Some(GameEvent::Paired)
            }
            [_, _] => {
                self.misses += 1;
                Some(GameEvent::Missed)
            }
            _ => None,
        }
    }

    /// Ends the turn if two cards are up, and returns their next state.
    pub fn resolve_turn(&mut self) -> Option<CardState> {
        let [first, second] = self.showing[..] else {
            return None;
        };
        self.showing.clear();
        Some(if first == second {
            CardState::Matched
        } else {
            CardState::Down
        })
    }

    /// Advances by a tick. If two cards have now been up for long enough, returns their next state.
    pub fn advance(&mut self) -> Option<CardState> {
        if !self.has_begun() {
            return None;
        }
        let clock = if self.outcome() == Outcome::Playing {
            &mut self.ticks_played
        } else {
            &mut self.ticks_since_end
        };
        *clock = clock.saturating_add(1);
        self.ticks_shown = self.ticks_shown.saturating_add(1);
        let shows_ms = if self.showing.first() == self.showing.last() {
            PAIR_SHOWS_MS
        } else {
            MISS_SHOWS_MS
        };
        (self.ticks_shown > ticks(shows_ms))
            .then(|| self.resolve_turn())
            .flatten()
    }
}
