//! Cells of many states, as one quadtree for each bit of the state.

use std::array::from_fn;
use std::sync::{Arc, OnceLock};

use super::{
    Node, Quadtree, ROOT_LEVEL, RowBuilder, Square, TILE_LEVEL, UnorderedBuilder, set_bits,
};
use crate::automaton::Rect;
use crate::automaton::error::Result;

pub(in crate::automaton) const MAX_PLANES: usize = 8;

/// The cells of a board, as a quadtree for each bit of the state. A clone takes constant time.
#[derive(Clone, Default)]
pub(in crate::automaton) struct Planes(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// The planes, from the lowest bit up. The last one is never empty.
    planes: Vec<Quadtree>,
    occupied: OnceLock<Quadtree>,
}

/// The nodes of all planes at one place.
#[derive(Clone, Copy)]
pub(in crate::automaton) struct Stack<'a>(pub [&'a Node; MAX_PLANES]);

impl Stack<'_> {
    pub fn is_empty(self) -> bool {
        self.0.iter().all(|node| node.is_empty())
    }

    /// Returns a key that is unique to these nodes while they exist.
    pub fn address(self) -> [usize; MAX_PLANES] {
        self.0.map(Node::address)
    }

    pub fn children(self) -> [Self; 4] {
        from_fn(|corner| Self(self.0.map(|node| &node.children()[corner])))
    }

    /// Returns the state of a cell. The nodes must be tiles.
    pub fn state(self, x: usize, y: usize) -> u8 {
        (self.0.iter()).rfold(0, |state, tile| {
            state << 1 | (tile.rows()[y] >> x & 1) as u8
        })
    }

    /// Returns the states of a row. The nodes must be tiles.
    pub fn row(self, y: usize) -> [u8; 64] {
        let mut words = [0u64; 8];
        for (plane, tile) in self.0.iter().enumerate().filter(|it| !it.1.is_empty()) {
            for (word, bits) in words.iter_mut().zip(tile.rows()[y].to_le_bytes()) {
                *word |= bytes_of_bits(bits) << plane;
            }
        }
        bytemuck::cast(words.map(u64::to_le_bytes))
    }
}

const LOWEST_BITS: u64 = u64::MAX / 255;

/// Spreads eight bits out, so that bit n becomes byte n.
fn bytes_of_bits(bits: u8) -> u64 {
    let one_bit_each = (u64::from(bits) * LOWEST_BITS) & 0x8040_2010_0804_0201;
    (one_bit_each + 0x7f * LOWEST_BITS) >> 7 & LOWEST_BITS
}

/// Gathers bit `plane` from each of the eight bytes of `states`.
pub(in crate::automaton) fn bits_of_bytes(states: u64, plane: usize) -> u64 {
    (states >> plane & LOWEST_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

impl FromIterator<Quadtree> for Planes {
    fn from_iter<T: IntoIterator<Item = Quadtree>>(planes: T) -> Self {
        let mut planes = Vec::from_iter(planes);
        while planes.pop_if(|plane| plane.population() == 0).is_some() {}
        Self(Arc::new(Shared {
            planes,
            occupied: OnceLock::new(),
        }))
    }
}

impl From<Quadtree> for Planes {
    fn from(plane: Quadtree) -> Self {
        Self::from_iter([plane])
    }
}

impl Planes {
    /// Puts all of `cells` in one state.
    pub fn uniform(cells: &Quadtree, state: u8) -> Self {
        let plane = |bit: usize| match state >> bit & 1 {
            1 => cells.clone(),
            _ => Quadtree::default(),
        };
        (0..MAX_PLANES).map(plane).collect()
    }

    /// Builds the planes from cells in any order, which must be within the coordinate range.
    pub fn from_cells(cells: impl IntoIterator<Item = ((i64, i64), u8)>) -> Self {
        let mut builders: [UnorderedBuilder; MAX_PLANES] = Default::default();
        for ((x, y), state) in cells {
            set_bits(state.into()).for_each(|bit| builders[bit as usize].add(x, y, &[1]));
        }
        builders.into_iter().map(UnorderedBuilder::finish).collect()
    }

    pub fn planes(&self) -> &[Quadtree] {
        &self.0.planes
    }

    pub fn plane(&self, bit: usize) -> &Quadtree {
        static EMPTY: Quadtree = Quadtree { root: Node::Empty };
        self.planes().get(bit).unwrap_or(&EMPTY)
    }

    /// Returns the cells whose state is not 0.
    pub fn occupied(&self) -> &Quadtree {
        self.0.occupied.get_or_init(|| {
            (self.planes().iter()).fold(Quadtree::default(), |all, plane| all.union(plane))
        })
    }

    /// Returns the cells in `state`, which must not be 0.
    pub fn in_state(&self, state: u8) -> Quadtree {
        (0..MAX_PLANES).fold(self.occupied().clone(), |cells, bit| {
            match state >> bit & 1 {
                1 => cells.intersection(self.plane(bit)),
                _ => cells.difference(self.plane(bit)),
            }
        })
    }

    /// Returns the cells in `state` or a higher one. `state` must not be 0.
    pub fn at_least(&self, state: usize) -> Quadtree {
        // This compares numbers from the lowest bit up: a higher bit that differs overrules the
        // lower ones.
        (0..=MAX_PLANES).fold(self.occupied().clone(), |cells, bit| {
            match state >> bit & 1 {
                1 => cells.intersection(self.plane(bit)),
                _ => cells.union(self.plane(bit)),
            }
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.occupied().bounds()
    }

    pub fn tile_count(&self) -> u64 {
        self.occupied().tile_count()
    }

    pub fn bytes(&self) -> usize {
        self.planes().iter().map(Quadtree::bytes).sum()
    }

    /// Whether `self` and `other` are clones that neither has edited. It compares no cells.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn map(&self, change: impl FnMut(&Quadtree) -> Quadtree) -> Self {
        self.planes().iter().map(change).collect()
    }

    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self> {
        (self.planes().iter().map(|plane| plane.translated(dx, dy))).collect()
    }

    pub fn within(&self, area: Rect) -> Self {
        self.map(|plane| plane.within(area))
    }

    /// Returns these cells, overwritten by those of `top` that are not 0.
    pub fn overlaid(&self, top: &Self) -> Self {
        let plane = |bit: usize| match top.planes() {
            [only] if bit == 0 => self.plane(0).union(only),
            _ => (self.plane(bit).difference(top.occupied())).union(top.plane(bit)),
        };
        (0..self.planes().len().max(top.planes().len()))
            .map(plane)
            .collect()
    }

    /// Returns the cells whose state differs in `other`.
    pub fn changes(&self, other: &Self) -> Quadtree {
        (0..MAX_PLANES).fold(Quadtree::default(), |changes, bit| {
            changes.union(&self.plane(bit).symmetric_difference(other.plane(bit)))
        })
    }

    /// Returns the planes with one cell changed, which must be within the coordinate range.
    pub fn with_state(&self, x: i64, y: i64, state: u8) -> Self {
        let planes = self
            .planes()
            .len()
            .max((u8::BITS - state.leading_zeros()) as usize);
        (0..planes)
            .map(|bit| self.plane(bit).with_cell(x, y, state >> bit & 1 == 1))
            .collect()
    }

    pub(super) fn root(&self) -> Stack<'_> {
        Stack(from_fn(|bit| &self.plane(bit).root))
    }

    /// Returns the tiles that hold a cell, which must be within the coordinate range.
    fn stack_at(&self, x: i64, y: i64) -> Stack<'_> {
        let [x, y] = [x.abs_diff(Square::ROOT.x), y.abs_diff(Square::ROOT.y)];
        let corner = |level: u32| ((y >> level & 1) * 2 + (x >> level & 1)) as usize;
        let levels = (TILE_LEVEL..ROOT_LEVEL).rev();
        Stack(self.root().0.map(|root| {
            match root {
                Node::Empty => root,
                _ => levels
                    .clone()
                    .fold(root, |node, level| &node.children()[corner(level)]),
            }
        }))
    }

    pub fn state(&self, x: i64, y: i64) -> u8 {
        match Rect::EVERYTHING.contains(x, y) {
            true => self.stack_at(x, y).state(x as usize % 64, y as usize % 64),
            false => 0,
        }
    }

    /// Lists the cells in `area` that are not 0, in reading order, or returns `None` if there are
    /// more than `limit`.
    pub fn states_in(&self, area: Rect, limit: usize) -> Option<Vec<((i64, i64), u8)>> {
        let cells = self.occupied().cells_in(area, limit)?;
        if self.planes().len() == 1 {
            return Some(cells.into_iter().map(|cell| (cell, 1)).collect());
        }
        let mut stacks = rustc_hash::FxHashMap::default();
        let with_state = |(x, y): (i64, i64)| {
            let stack = stacks.entry((x >> TILE_LEVEL, y >> TILE_LEVEL));
            let stack = stack.or_insert_with(|| self.stack_at(x, y));
            ((x, y), stack.state(x as usize % 64, y as usize % 64))
        };
        Some(cells.into_iter().map(with_state).collect())
    }

    /// Returns the smallest four stacks that meet at the origin and hold every cell, and their
    /// level.
    pub fn quadrants(&self) -> ([Stack<'_>; 4], u32) {
        let level = self.occupied().quadrants().1;
        let mut quadrants = self.root().children();
        for (corner, quadrant) in quadrants.iter_mut().enumerate() {
            for node in quadrant.0.iter_mut().filter(|node| !node.is_empty()) {
                (level..ROOT_LEVEL - 1).for_each(|_| *node = &node.children()[3 - corner]);
            }
        }
        (quadrants, level)
    }

    /// Lists every stack of tiles with its top left cell. Check [`tile_count`](Self::tile_count)
    /// first.
    pub fn tiles(&self) -> Vec<(i64, i64, Stack<'_>)> {
        fn visit<'a>(stack: Stack<'a>, square: Square, tiles: &mut Vec<(i64, i64, Stack<'a>)>) {
            match square.level {
                _ if stack.is_empty() => {}
                TILE_LEVEL => tiles.push((square.x, square.y, stack)),
                _ => (stack.children().into_iter().enumerate())
                    .for_each(|(corner, child)| visit(child, square.quadrant(corner), tiles)),
            }
        }
        let mut tiles = Vec::new();
        visit(self.root(), Square::ROOT, &mut tiles);
        tiles
    }
}

impl PartialEq for Planes {
    fn eq(&self, other: &Self) -> bool {
        self.planes() == other.planes()
    }
}

/// A [`RowBuilder`] for each plane.
#[derive(Default)]
pub(in crate::automaton) struct PlanesBuilder(pub [RowBuilder; MAX_PLANES]);

impl PlanesBuilder {
    /// Adds `length` cells from (`x`, `y`) rightward.
    pub fn add_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        set_bits(state.into()).try_for_each(|bit| self.0[bit as usize].add_run(x, y, length))
    }

    pub fn finish(self) -> Planes {
        self.0.into_iter().map(RowBuilder::finish).collect()
    }
}
