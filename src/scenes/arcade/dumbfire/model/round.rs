//! One game, from the start screen to its end, and its score.

use bevy::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    #[default]
    Waves,
    /// The rules of the original Python game: three kinds of ball, one a second, and no power-ups.
    Classic,
}

impl Mode {
    /// Names this mode's table of best scores.
    pub fn score_table(self) -> &'static str {
        match self {
            Self::Waves => "dumbfire",
            Self::Classic => "dumbfire-classic",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    StartScreen,
    Playing,
    Over {
        /// The rank among the best scores, from 0.
        place: Option<usize>,
    },
}

#[derive(Resource, Default)]
pub(crate) struct Round {
    pub mode: Mode,
    pub phase: Phase,
    /// The number of ticks played.
    pub ticks: u32,
    pub ticks_since_end: u32,
    pub score: i64,
    pub kills: u32,
    /// The number of kills since the player was last hurt.
    streak: u32,
}

impl Round {
    pub fn new(mode: Mode, phase: Phase) -> Self {
        Self {
            mode,
            phase,
            ..default()
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    pub fn multiplier(&self) -> u32 {
        self.streak + 1
    }

    /// Adds a kill to the score, and returns its points.
    pub fn count_kill(&mut self) -> u32 {
        let points = self.multiplier();
        self.score += i64::from(points);
        self.kills += 1;
        self.streak += 1;
        points
    }

    pub fn count_touch(&mut self) {
        self.streak = 0;
    }
}
