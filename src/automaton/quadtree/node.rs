//! The nodes of a quadtree: empty space, tiles of 64×64 cells, and branches of four children.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{ROOT_LEVEL, Rows, TILE_SIDE};
use crate::automaton::Rect;

#[derive(Clone, Default)]
pub(in crate::automaton) enum Node {
    #[default]
    Empty,
    Tile(Arc<Tile>),
    Branch(Arc<Branch>),
}

#[derive(PartialEq, Eq, Hash)]
pub(in crate::automaton) struct Tile {
    pub rows: Rows,
    population: u16,
    /// The left, top, right and bottom edges of the live cells.
    extent: [u8; 4],
}

pub(in crate::automaton) struct Branch {
    /// The north-west, north-east, south-west and south-east quadrants.
    pub children: [Node; 4],
    population: u128,
    /// The number of tiles below, with a shared one counted each time that it appears. It
    /// saturates.
    tile_count: u64,
    extent: [u64; 4],
}

/// The place of a node: its top left cell and its level.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub x: i64,
    pub y: i64,
    pub level: u32,
}

impl Square {
    pub const ROOT: Self = Self {
        x: Rect::EVERYTHING.x,
        y: Rect::EVERYTHING.y,
        level: ROOT_LEVEL,
    };

    pub(super) fn quadrant(self, index: usize) -> Self {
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

    /// Returns the quadrants of a branch. Those of any other node are empty.
    pub fn children(&self) -> &[Self; 4] {
        static NONE: [Node; 4] = [const { Node::Empty }; 4];
        match self {
            Self::Branch(branch) => &branch.children,
            _ => &NONE,
        }
    }

    /// Returns the cells of a tile. Those of any other node are empty.
    pub fn rows(&self) -> &Rows {
        match self {
            Self::Tile(tile) => &tile.rows,
            _ => &[0; TILE_SIDE],
        }
    }

    /// Returns a key that is unique to this node while it exists. The empty node's is 0.
    pub fn address(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Tile(tile) => Arc::as_ptr(tile).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    pub(super) fn population(&self) -> u128 {
        match self {
            Self::Empty => 0,
            Self::Tile(tile) => tile.population.into(),
            Self::Branch(branch) => branch.population,
        }
    }

    pub(super) fn tile_count(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Tile(_) => 1,
            Self::Branch(branch) => branch.tile_count,
        }
    }

    pub(super) fn extent(&self) -> Option<[u64; 4]> {
        match self {
            Self::Empty => None,
            Self::Tile(tile) => Some(tile.extent.map(u64::from)),
            Self::Branch(branch) => Some(branch.extent),
        }
    }

    /// Returns the box around the live cells, when the node lies at `square`.
    pub(super) fn bounds(&self, square: Square) -> Option<Rect> {
        let [left, top, right, bottom] = self.extent()?;
        Some(Rect::new(
            square.x + left as i64,
            square.y + top as i64,
            right - left + 1,
            bottom - top + 1,
        ))
    }

    /// Calls `visit` on the nodes of `level` whose live cells reach into `area`, until it returns `None`.
    pub(super) fn visit<'a>(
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

    pub(super) fn equals(&self, other: &Self, known_equal: &mut FxHashSet<[usize; 2]>) -> bool {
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

    pub(super) fn unseen_bytes(&self, seen: &mut FxHashSet<usize>) -> usize {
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
