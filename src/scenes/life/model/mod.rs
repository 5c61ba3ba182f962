//! The board, its past, the part of it in view, and what the player holds.

pub(super) mod board;
pub(super) mod camera;
pub(super) mod cell;
mod checkpoints;
pub(super) mod pace;
pub(super) mod rearrangement;
pub(super) mod rule_search;
pub(super) mod shapes;
pub(super) mod study;
pub(super) mod theme;
pub(super) mod tool;
mod version;

/// A cell's column and row. Rows count downward, as in Golly.
pub(crate) type Place = (i64, i64);
