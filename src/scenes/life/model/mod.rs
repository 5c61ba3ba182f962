//! The board, its past, the part of it in view, and what the player holds.

pub(super) mod board;
pub(super) mod cell;
mod checkpoints;
pub(super) mod hand;
mod history;
pub(super) mod lens;
pub(super) mod pace;
pub(super) mod rearrangement;
pub(super) mod shapes;

/// A cell's column and row. Rows count downward, as in Golly.
pub(crate) type Place = (i64, i64);
