//! Whether the board runs, and how fast.

use std::fmt;

use bevy::prelude::Resource;

use crate::shell::clock::TICKS_PER_S;

/// The slow speeds, in generations a second. The faster ones take 2^k generations at every tick.
const RATES: [u32; 7] = [1, 2, 5, 10, 20, 30, TICKS_PER_S];
const MAX_EXPONENT: usize = 48;

/// A rung on the ladder of speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Speed(usize);

impl Speed {
    pub const CLASSIC: Self = Self(2);
    pub const USUAL: Self = Self(3);
    pub const TOP_RUNG: usize = RATES.len() - 1 + MAX_EXPONENT;

    pub fn at_rung(rung: usize) -> Self {
        Self(rung.min(Self::TOP_RUNG))
    }

    pub fn rung(self) -> usize {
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

#[derive(Resource)]
pub(crate) struct Pace {
    running: bool,
    pub speed: Speed,
    /// Towards the next step, which is due at [`TICKS_PER_S`].
    credit: u32,
}

impl Pace {
    pub fn running_at(speed: Speed) -> Self {
        Self {
            running: true,
            speed,
            credit: 0,
        }
    }

    /// Makes it slow enough to watch.
    pub fn slow_down(&mut self) {
        self.speed = self.speed.min(Speed::USUAL);
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn set_running(&mut self, running: bool) {
        self.running = running;
        self.start_over();
    }

    /// Puts the next step a whole interval away, so that what was just changed can be seen.
    pub fn start_over(&mut self) {
        self.credit = 0;
    }

    /// Lets a tick pass, and says whether a step is due.
    pub fn tick(&mut self) -> bool {
        self.credit += self.speed.steps_per_s();
        let due = self.credit >= TICKS_PER_S;
        self.credit %= TICKS_PER_S;
        due
    }

    /// How many ticks a birth or a fading takes. It is over before the next step.
    pub fn change_ticks(&self) -> u32 {
        const LONGEST: u32 = 12;
        if self.running {
            (TICKS_PER_S / self.speed.steps_per_s() - 1).min(LONGEST)
        } else {
            LONGEST
        }
    }
}
