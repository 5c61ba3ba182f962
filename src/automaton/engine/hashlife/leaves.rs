//! The bottom of HashLife's recursion, where nodes are cells.

use std::ops::Range;

use super::store::Quad;
use super::table::{Full, Id};
use crate::automaton::quadtree::{Rows, Stack};

/// Where new leaves go: their ids, and what tells how many bytes all leaves may take.
pub(super) struct Output<'a> {
    pub ids: &'a mut Vec<Id>,
    pub max_bytes: &'a dyn Fn() -> usize,
}

/// A table of leaves, and the law for them. Four leaves are a window. Each call is for a whole batch.
pub(super) trait Leaves: Send {
    /// A leaf is 2^`level` cells a side.
    fn level(&self) -> usize;
    fn leaf_bytes(&self) -> usize;
    fn len(&self) -> usize;
    fn bytes(&self) -> usize;
    fn retain(&mut self, keep: &dyn Fn(Id) -> bool) -> Result<(), Full>;

    /// The nominal time of one window.
    fn cost_ns(&self, generations: u64) -> f64;
    /// The leaf at the middle of each window after these generations: at most half a leaf's side.
    fn futures(
        &mut self,
        windows: &[Quad],
        generations: Range<u64>,
        out: Output,
    ) -> Result<(), Full>;

    /// The leaves of a tile, in reading order.
    fn import(&mut self, tile: Stack, out: Output) -> Result<(), Full>;
    /// Draws one plane of a leaf into a tile.
    fn export(&self, leaf: Id, plane: usize, place: (usize, usize), tile: &mut Rows);
}
