//! The two games, and what only they share.

mod backdrop;
pub(crate) mod dumbfire;
pub(crate) mod memory;
mod scoreboard;
