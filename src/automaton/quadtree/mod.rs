//! The cells of a universe, as an immutable quadtree.
//!
//! Nodes are shared, between snapshots and within one tree, so a clone is free, an edit copies one
//! path, and a regular pattern of trillions of cells stays small. Work on a whole tree remembers
//! each node by its address, and so visits a shared node once.

mod builder;
#[cfg(any(feature = "game", test))]
mod density;
mod edit;
mod fingerprint;
mod node;
mod planes;
#[cfg(any(feature = "game", test))]
mod sample;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use super::Rect;
pub(super) use builder::{RowBuilder, UnorderedBuilder};
#[cfg(any(feature = "game", test))]
pub(crate) use density::Density;
#[cfg(any(feature = "game", test))]
pub(crate) use edit::Turn;
use node::Square;
pub(super) use node::{Node, Tile};
pub(super) use planes::{MAX_PLANES, Planes, PlanesBuilder, Stack, bits_of_bytes};

/// The level of a tile, which is a leaf of the tree. A node of level n is 2^n cells a side.
pub(super) const TILE_LEVEL: u32 = 6;
pub(super) const TILE_SIDE: usize = 1 << TILE_LEVEL;
/// The level of the root, which always covers [`Rect::EVERYTHING`].
pub(super) const ROOT_LEVEL: u32 = 63;

/// The cells of a tile, in which the cell (x, y) is bit x of word y.
pub(super) type Rows = [u64; TILE_SIDE];

#[derive(Clone, Default)]
pub(super) struct Quadtree {
    root: Node,
}

impl Quadtree {
    /// Makes the tree of four nodes of `level` that meet at the origin.
    pub fn around_origin(mut quadrants: [Node; 4], level: u32) -> Self {
        for level in level + 1..ROOT_LEVEL {
            for (index, quadrant) in quadrants.iter_mut().enumerate() {
                let mut children: [Node; 4] = Default::default();
                children[3 - index] = std::mem::take(quadrant);
                *quadrant = Node::branch(level, children);
            }
        }
        Self {
            root: Node::branch(ROOT_LEVEL, quadrants),
        }
    }

    /// Returns the smallest four nodes that meet at the origin and hold every cell, and their
    /// level.
    pub fn quadrants(&self) -> ([&Node; 4], u32) {
        let (mut quadrants, mut level) = (self.root.children().each_ref(), ROOT_LEVEL - 1);
        while level > TILE_LEVEL {
            let inner: [_; 4] =
                std::array::from_fn(|index| &quadrants[index].children()[3 - index]);
            if inner.iter().map(|node| node.population()).sum::<u128>() != self.population() {
                break;
            }
            (quadrants, level) = (inner, level - 1);
        }
        (quadrants, level)
    }

    pub fn population(&self) -> u128 {
        self.root.population()
    }

    /// Returns how many tiles the cells would fill without sharing.
    pub fn tile_count(&self) -> u64 {
        self.root.tile_count()
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.root.bounds(Square::ROOT)
    }

    /// Measures the memory of the tree, with shared nodes counted once.
    pub fn bytes(&self) -> usize {
        self.root.unseen_bytes(&mut FxHashSet::default())
    }

    /// Lists every tile with its top left cell. There may be trillions, so check
    /// [`tile_count`](Self::tile_count) first.
    pub fn tiles(&self) -> Vec<(i64, i64, &Rows)> {
        let mut tiles = Vec::new();
        self.root.visit(
            Square::ROOT,
            Rect::EVERYTHING,
            TILE_LEVEL,
            &mut |square, tile| {
                tiles.push((square.x, square.y, tile.rows()));
                Some(())
            },
        );
        tiles
    }

    /// Whether any cell in `area` is alive.
    pub fn has_cells_in(&self, area: Rect) -> bool {
        self.cells_in(area, 0).is_none()
    }

    /// Lists the live cells in `area` in reading order, or returns `None` if there are more than
    /// `limit`.
    pub fn cells_in(&self, area: Rect, limit: usize) -> Option<Vec<(i64, i64)>> {
        let mut cells = Vec::new();
        self.root
            .visit(Square::ROOT, area, TILE_LEVEL, &mut |square, tile| {
                for (y, row) in (square.y..).zip(edit::rows_within(tile.rows(), square, area)) {
                    cells.extend(set_bits(row).map(|x| (square.x + i64::from(x), y)));
                }
                (cells.len() <= limit).then_some(())
            })?;
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        Some(cells)
    }
}

impl PartialEq for Quadtree {
    fn eq(&self, other: &Self) -> bool {
        self.root.equals(&other.root, &mut FxHashSet::default())
    }
}

/// Returns the positions of the ones in `word`, lowest first.
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(position)
    })
}

/// Returns a word whose lowest `count` bits are set, for a count from 1 to 64.
pub(super) fn low_bits(count: u64) -> u64 {
    u64::MAX >> (64 - count)
}
