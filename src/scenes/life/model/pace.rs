//! Whether the board runs, and how fast.

use std::fmt;

use bevy::prelude::Resource;

use crate::shell::clock::TICKS_PER_S;

/// The slow speeds, in generations a second. The faster ones run 2^k generations in every tick.
const RATES: [u32; 7] = [1, 2, 5, 10, 20, 30, TICKS_PER_S];
const MAX_EXPONENT: usize = 48;

/// One of the speeds that the player can choose, by its level from 0 for the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Speed(usize);

impl Speed {
    pub const CLASSIC: Self = Self(2);
    pub const USUAL: Self = Self(3);
    pub const TOP_LEVEL: usize = RATES.len() - 1 + MAX_EXPONENT;

    pub fn at_level(level: usize) -> Self {
        Self(level.min(Self::TOP_LEVEL))
    }

    pub fn level(self) -> usize {
        self.0
    }

    pub fn steps_per_s(self) -> u32 {
        RATES[self.0.min(RATES.len() - 1)]
    }

    pub fn generations_per_step(self) -> u64 {
        1 << self.exponent()
    }

    fn exponent(self) -> usize {
        self.0.saturating_sub(RATES.len() - 1)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.exponent() {
            0 => write!(f, "{} a second", self.steps_per_s()),
            1..10 => write!(f, "{} a step", self.generations_per_step()),
            exponent => write!(f, "2^{exponent} a step"),
        }
    }
}

/// Whether the board runs, at what speed, and when its next step is due.
#[derive(Resource)]
pub(crate) struct Pace {
    running: bool,
    pub speed: Speed,
    /// A counter that grows with each tick. The next step is due when it reaches [`TICKS_PER_S`].
    step_timer: u32,
}

impl Pace {
    pub fn running_at(speed: Speed) -> Self {
        Self {
            running: true,
            speed,
            step_timer: 0,
        }
    }

    /// Lowers the speed to the usual one, if it is faster.
    pub fn slow_down(&mut self) {
        self.speed = self.speed.min(Speed::USUAL);
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn set_running(&mut self, running: bool) {
        self.running = running;
        self.restart_step_timer();
    }

    /// Puts the next step a whole interval away, so that what was just changed can be seen.
    pub fn restart_step_timer(&mut self) {
        self.step_timer = 0;
    }

    /// Lets a tick pass, and returns whether a step is due.
    pub fn tick(&mut self) -> bool {
        self.step_timer += self.speed.steps_per_s();
        let due = self.step_timer >= TICKS_PER_S;
        self.step_timer %= TICKS_PER_S;
        due
    }

    /// Returns how many ticks a birth or a death is animated for. It ends before the next step.
    pub fn change_ticks(&self) -> u32 {
        const LONGEST: u32 = 12;
        if self.running {
            (TICKS_PER_S / self.speed.steps_per_s() - 1).min(LONGEST)
        } else {
            LONGEST
        }
    }
}
