//! The colour themes of the board.

use bevy::prelude::*;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Theme {
    #[default]
    Storm,
    Aurora,
    Embers,
    Slate,
    Classic,
}

impl Theme {
    pub const ALL: [Self; 5] = [
        Self::Storm,
        Self::Aurora,
        Self::Embers,
        Self::Slate,
        Self::Classic,
    ];

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}
