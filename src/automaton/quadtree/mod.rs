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
mod planes;
#[cfg(any(feature = "game", test))]
mod sample;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Rect;
pub(super) use builder::{Mosaic, RowBuilder};
#[cfg(any(feature = "game", test))]
pub(crate) use density::Density;
#[cfg(any(feature = "game", test))]
pub(crate) use edit::Turn;
pub(super) use planes::{MAX_PLANES, Planes, PlanesBuilder, Stack, bits_of_bytes};

/// A node of level n is 2^n cells a side. Tiles are the leaves.
pub(super) const TILE_LEVEL: u32 = 6;
pub(super) const TILE_SIDE: usize = 1 << TILE_LEVEL;
/// The root always covers [`Rect::EVERYTHING`].
pub(super) const ROOT_LEVEL: u32 = 63;

/// A tile's cells: bit x of word y.
pub(super) type Rows = [u64; TILE_SIDE];

#[derive(Clone, Default)]
pub(super) struct Quadtree {
    root: Node,
}

#[derive(Clone, Default)]
pub(super) enum Node {
    #[default]
    Empty,
    Tile(Arc<Tile>),
    Branch(Arc<Branch>),
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Tile {
    pub rows: Rows,
    population: u16,
    /// Left, top, right and bottom of the live cells.
    extent: [u8; 4],
}

pub(super) struct Branch {
    /// North-west, north-east, south-west, south-east.
    children: [Node; 4],
    population: u128,
    /// Tiles below, a shared one counted each time that it appears. Saturates.
    tile_count: u64,
    extent: [u64; 4],
}

/// The place of a node: its top left cell and its level.
#[derive(Clone, Copy)]
struct Square {
    x: i64,
    y: i64,
    level: u32,
}

impl Square {
    const ROOT: Self = Self {
        x: Rect::EVERYTHING.x,
        y: Rect::EVERYTHING.y,
        level: ROOT_LEVEL,
    };

    fn quadrant(self, index: usize) -> Self {
        let level = self.level - 1;
        Self {
            x: self.x + ((index as i64 & 1) << level),
            y: self.y + ((index as i64 >> 1) << level),
            level,
        }
    }
}

impl Node {
    #[inline]
    pub fn tile(rows: &Rows) -> Self {
        let columns = rows.iter().fold(0, |all, row| all | row);
        let (Some(top), Some(bottom)) = (
            rows.iter().position(|&row| row != 0),
            rows.iter().rposition(|&row| row != 0),
        ) else {
            return Self::Empty;
        };
        Self::Tile(Arc::new(Tile {
            rows: *rows,
            population: rows.iter().map(|row| row.count_ones()).sum::<u32>() as u16,
            extent: [
                columns.trailing_zeros() as u8,
                top as u8,
                columns.ilog2() as u8,
                bottom as u8,
            ],
        }))
    }

    pub fn branch(level: u32, children: [Self; 4]) -> Self {
        let mut extent = [u64::MAX, u64::MAX, 0, 0];
        let (mut population, mut tile_count) = (0, 0u64);
        for (index, child) in (0u64..).zip(&children) {
            let Some([left, top, right, bottom]) = child.extent() else {
                continue;
            };
            let (x, y) = ((index & 1) << (level - 1), (index >> 1) << (level - 1));
            extent = [
                extent[0].min(x + left),
                extent[1].min(y + top),
                extent[2].max(x + right),
                extent[3].max(y + bottom),
            ];
            population += child.population();
            tile_count = tile_count.saturating_add(child.tile_count());
        }
        match population {
            0 => Self::Empty,
            _ => Self::Branch(Arc::new(Branch {
                children,
                population,
                tile_count,
                extent,
            })),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The quadrants of a node above the tiles.
    pub fn children(&self) -> &[Self; 4] {
        static NONE: [Node; 4] = [const { Node::Empty }; 4];
        match self {
            Self::Branch(branch) => &branch.children,
            _ => &NONE,
        }
    }

    /// The cells of a node at the tiles' level.
    pub fn rows(&self) -> &Rows {
        match self {
            Self::Tile(tile) => &tile.rows,
            _ => &[0; TILE_SIDE],
        }
    }

    /// Tells nodes apart for as long as they live. The empty node's is 0.
    pub fn address(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Tile(tile) => Arc::as_ptr(tile).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    fn population(&self) -> u128 {
        match self {
            Self::Empty => 0,
            Self::Tile(tile) => tile.population.into(),
            Self::Branch(branch) => branch.population,
        }
    }

    fn tile_count(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Tile(_) => 1,
            Self::Branch(branch) => branch.tile_count,
        }
    }

    fn extent(&self) -> Option<[u64; 4]> {
        match self {
            Self::Empty => None,
            Self::Tile(tile) => Some(tile.extent.map(u64::from)),
            Self::Branch(branch) => Some(branch.extent),
        }
    }

    /// The box around the live cells, when the node lies at `square`.
    fn bounds(&self, square: Square) -> Option<Rect> {
        let [left, top, right, bottom] = self.extent()?;
        Some(Rect::new(
            square.x + left as i64,
            square.y + top as i64,
            right - left + 1,
            bottom - top + 1,
        ))
    }

    /// Calls `visit` on the nodes of `level` whose live cells reach into `area`, until it returns `None`.
    fn visit<'a>(
        &'a self,
        square: Square,
        area: Rect,
        level: u32,
        visit: &mut impl FnMut(Square, &'a Self) -> Option<()>,
    ) -> Option<()> {
        if self
            .bounds(square)
            .and_then(|bounds| bounds.intersection(area))
            .is_none()
        {
            return Some(());
        }
        if square.level == level {
            return visit(square, self);
        }
        let mut children = self.children().iter().enumerate();
        children
            .try_for_each(|(index, child)| child.visit(square.quadrant(index), area, level, visit))
    }

    fn equals(&self, other: &Self, known_equal: &mut FxHashSet<[usize; 2]>) -> bool {
        if self.population() != other.population() || self.extent() != other.extent() {
            return false;
        }
        // A pair met before was equal, or the comparison would have ended there.
        if self.address() == other.address()
            || !known_equal.insert([self.address(), other.address()])
        {
            return true;
        }
        match self {
            Self::Tile(tile) => tile.rows == *other.rows(),
            _ => (self.children().iter().zip(other.children()))
                .all(|(a, b)| a.equals(b, known_equal)),
        }
    }

    fn unseen_bytes(&self, seen: &mut FxHashSet<usize>) -> usize {
        const REFERENCE_COUNTS: usize = 2 * size_of::<usize>();
        if self.is_empty() || !seen.insert(self.address()) {
            return 0;
        }
        let below: usize = self
            .children()
            .iter()
            .map(|child| child.unseen_bytes(seen))
            .sum();
        let own = if matches!(self, Self::Tile(_)) {
            size_of::<Tile>()
        } else {
            size_of::<Branch>()
        };
        REFERENCE_COUNTS + own + below
    }
}

impl Quadtree {
    /// The tree of four nodes of `level` that meet at the origin.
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

    /// The smallest four nodes that meet at the origin and hold every cell, and their level.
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

    /// How many tiles the cells would fill without sharing.
    pub fn tile_count(&self) -> u64 {
        self.root.tile_count()
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.root.bounds(Square::ROOT)
    }

    /// The memory held, with shared nodes counted once.
    pub fn bytes(&self) -> usize {
        self.root.unseen_bytes(&mut FxHashSet::default())
    }

    /// Every tile with its top left cell. Check [`tile_count`](Self::tile_count) first.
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

    /// The live cells in `area` in reading order, or `None` if there are more than `limit`.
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

/// The positions of the ones in `word`, lowest first.
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(position)
    })
}

/// A word whose lowest `count` bits are set, for a count from 1 to 64.
pub(super) fn low_bits(count: u64) -> u64 {
    u64::MAX >> (64 - count)
}
