//! The rules of a game: the size of the board, the bonus and the penalty.

use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use bevy::prelude::{Resource, UVec2, uvec2};

/// A number of columns and rows that hold an even number of cards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BoardSize(UVec2);

impl BoardSize {
    pub const SIDES: RangeInclusive<u32> = 2..=10;
    /// The sizes that "larger" and "smaller" step through.
    const STEPS: [Self; 10] = [
        Self(uvec2(2, 2)),
        Self(uvec2(3, 2)),
        Self(uvec2(4, 3)),
        Self(uvec2(4, 4)),
        Self(uvec2(6, 4)),
        Self(uvec2(8, 4)),
        Self(uvec2(8, 5)),
        Self(uvec2(10, 6)),
        Self(uvec2(10, 8)),
        Self(uvec2(10, 10)),
    ];

    pub fn new(width: u32, height: u32) -> Result<Self> {
        let (least, most) = Self::SIDES.into_inner();
        ensure!(
            Self::SIDES.contains(&width) && Self::SIDES.contains(&height),
            "the width and the height must each be from {least} to {most}, not {width} by {height}"
        );
        let cards = width * height;
        ensure!(
            cards.is_multiple_of(2),
            "{width} by {height} is {cards} cards, an odd number, so one would have no pair; make the width or the height even"
        );
        Ok(Self(uvec2(width, height)))
    }

    pub fn sides(self) -> UVec2 {
        self.0
    }

    pub fn pairs(self) -> u32 {
        self.0.element_product() / 2
    }

    pub fn last_slot(self) -> UVec2 {
        self.0 - 1
    }

    /// Lists each card's column and row, in reading order.
    pub fn slots(self) -> impl Iterator<Item = UVec2> {
        (0..self.0.y).flat_map(move |row| (0..self.0.x).map(move |column| uvec2(column, row)))
    }

    pub fn larger(self) -> Option<Self> {
        Self::STEPS
            .into_iter()
            .find(|size| size.pairs() > self.pairs())
    }

    pub fn smaller(self) -> Option<Self> {
        Self::STEPS
            .into_iter()
            .rfind(|size| size.pairs() < self.pairs())
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.0.x, self.0.y)
    }
}

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    pub size: BoardSize,
    pub bonus_ms: u32,
    pub penalty_ms: u32,
    pub timed: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            size: BoardSize(uvec2(6, 4)),
            bonus_ms: 3000,
            penalty_ms: 600,
            timed: true,
        }
    }
}

impl Rules {
    /// Returns the default rules, with whichever sides of the board are given.
    pub fn sized(width: Option<u32>, height: Option<u32>) -> Result<Self> {
        let default = Self::default();
        let size = BoardSize::new(
            width.unwrap_or(default.size.0.x),
            height.unwrap_or(default.size.0.y),
        )?;
        Ok(Self { size, ..default })
    }

    /// Returns the clock's starting time, which is the bonus times the number of cards.
    pub fn starting_ms(&self) -> i64 {
        i64::from(self.bonus_ms) * 2 * i64::from(self.size.pairs())
    }

    /// Names the table of best scores for these rules. An untimed game has none.
    pub fn score_table(&self) -> Option<String> {
        self.timed
            .then(|| format!("memory-{}-{}-{}", self.size, self.bonus_ms, self.penalty_ms))
    }
}
