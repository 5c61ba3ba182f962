//! The heat and volatility of a periodic pattern.

use std::fmt;

/// How much an oscillator or a spaceship changes over its period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activity {
    pub(super) period: u64,
    pub(super) changes: u128,
    /// The number of cells that ever change. For a spaceship this and `envelope` are both 1.
    pub(super) rotor: u128,
    /// The number of cells that are ever alive.
    pub(super) envelope: u128,
    pub(super) populations: (u128, u128),
}

impl Activity {
    /// Returns the average number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.changes as f64 / self.period as f64
    }

    /// Returns the share of the cells that are ever alive which also change. A spaceship's is 1.
    pub fn volatility(&self) -> f64 {
        self.rotor as f64 / self.envelope as f64
    }

    /// Returns the least and the greatest population of any phase.
    pub fn populations(&self) -> std::ops::RangeInclusive<u128> {
        self.populations.0..=self.populations.1
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (heat, volatility, (least, greatest)) =
            (self.heat(), self.volatility(), self.populations);
        write!(
            f,
            "heat {heat:.1}, volatility {volatility:.2}, population {least}"
        )?;
        if greatest > least {
            write!(f, " to {greatest}")?;
        }
        Ok(())
    }
}
