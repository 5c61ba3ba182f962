//! The board, its past, the part of it in view, and what the player holds.

pub(super) mod board;
pub(super) mod bulk_edit;
pub(super) mod camera;
pub(super) mod cell;
pub(super) mod changes;
mod checkpoints;
mod credit;
pub(super) mod ghost;
pub(super) mod kept_board;
pub(super) mod pace;
pub(super) mod rule_search;
pub(super) mod shapes;
pub(super) mod study;
pub(super) mod theme;
mod thumbnail;
pub(super) mod tool;
pub(super) mod version;

/// A cell's column and row. Rows count downward, as in Golly.
pub(crate) type CellPosition = (i64, i64);
