//! Leaves of 4×4 cells with a byte for each, for rule tables and any other rule of many states.
//!
//! Looking up a cell in the rule is slow, so the results for recent 4×4 blocks are cached.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::leaves::{Leaves, Output};
use super::table::{Entry, Full, Id, Quad, Table, mix};
use crate::automaton::Rule;
use crate::automaton::pages::Pages;
use crate::automaton::quadtree::{Rows, Stack, TILE_SIDE, bits_of_bytes};

const LEAF_LEVEL: usize = 2;
const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
const MAX_CACHED_BLOCKS: usize = 1 << 15;

/// A square of 4×4 cells, in which the cell (x, y) is byte x of word y.
type Leaf = [u32; LEAF_SIDE];

impl Entry for Leaf {
    type Key = Self;

    #[inline(always)]
    fn new(rows: Self) -> Self {
        rows
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn hash(rows: &Self) -> u64 {
        let [upper, lower]: [u64; 2] = bytemuck::cast(*rows);
        mix(upper, lower)
    }
}

/// A block and the next states of its middle. A zeroed entry is valid, since empty space stays
/// empty.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cached {
    block: Leaf,
    next: [u16; 2],
}

pub(super) struct ByteLeaves {
    table: Table<Leaf>,
    rule: Rule,
    cache: Pages<Cached>,
    /// A buffer for new leaves, which is reused between calls.
    made: Vec<Leaf>,
}

impl ByteLeaves {
    pub fn new(rule: Rule, max_bytes: usize) -> Result<Self, Full> {
        let blocks = (max_bytes / 32 / size_of::<Cached>()).next_power_of_two();
        Ok(Self {
            table: Table::new()?,
            rule,
            cache: Pages::new(blocks.min(MAX_CACHED_BLOCKS))?,
            made: Vec::new(),
        })
    }

    fn intern_made(&mut self, out: Output) -> Result<(), Full> {
        let max_bytes = || (out.max_bytes)().saturating_sub(self.cache.bytes());
        self.table.intern_within(&self.made, out.ids, max_bytes)
    }
}

/// Runs the top left `side`×`side` cells for a generation. The result lacks their border, so it is
/// shifted one cell up and left.
#[inline(always)]
fn step(rows: &[u64; 8], side: usize, cache: &mut [Cached], rule: &Rule) -> [u64; 8] {
    let mut next = [0; 8];
    for y in (0..side - 2).step_by(2) {
        for x in (0..side - 2).step_by(2) {
            let block: Leaf = from_fn(|row| (rows[y + row] >> (8 * x)) as u32);
            let cached = &mut cache[Leaf::hash(&block) as usize & (cache.len() - 1)];
            if cached.block != block {
                *cached = Cached {
                    block,
                    next: middle_of(&block, rule),
                };
            }
            next[y] |= u64::from(cached.next[0]) << (8 * x);
            next[y + 1] |= u64::from(cached.next[1]) << (8 * x);
        }
    }
    next
}

#[inline(never)]
fn middle_of(block: &Leaf, rule: &Rule) -> [u16; 2] {
    let rows = block.map(u32::to_le_bytes);
    let cell =
        |x: usize, y: usize| rule.next_state(&from_fn(|place| rows[y + place / 3][x + place % 3]));
    from_fn(|y| u16::from_le_bytes([cell(0, y), cell(1, y)]))
}

impl Leaves for ByteLeaves {
    fn level(&self) -> usize {
        LEAF_LEVEL
    }

    fn leaf_bytes(&self) -> usize {
        size_of::<Leaf>()
    }

    fn len(&self) -> usize {
        self.table.len()
    }

    fn bytes(&self) -> usize {
        self.table.bytes() + self.cache.bytes()
    }

    fn retain(&mut self, keep: &dyn Fn(Id) -> bool) -> Result<(), Full> {
        self.table.retain(|id, leaf| keep(id).then_some(leaf))
    }

    fn cost_ns(&self, generations: u64) -> f64 {
        [10.0, 80.0, 220.0][generations as usize]
    }

    fn futures(
        &mut self,
        windows: &[Quad],
        generations: Range<u64>,
        out: Output,
    ) -> Result<(), Full> {
        self.made.clear();
        let (leaves, cache) = (self.table.entries(), &mut *self.cache);
        for quad in windows {
            let quad = quad.map(|leaf| leaves[leaf as usize]);
            let rows: [u64; 8] = from_fn(|y| {
                u64::from(quad[y / 4 * 2][y % 4]) | u64::from(quad[y / 4 * 2 + 1][y % 4]) << 32
            });
            let inner = |rim: usize| from_fn(|y| rows[(y + rim) % 8] >> (8 * rim));
            let middle = match generations.end - generations.start {
                0 => inner(2),
                1 => step(&inner(1), 6, cache, &self.rule),
                _ => step(&step(&rows, 8, cache, &self.rule), 6, cache, &self.rule),
            };
            self.made.push(from_fn(|y| middle[y] as u32));
        }
        self.intern_made(out)
    }

    fn import(&mut self, tile: Stack, out: Output) -> Result<(), Full> {
        self.made.clear();
        for top in (0..TILE_SIDE).step_by(LEAF_SIDE) {
            let rows: [_; LEAF_SIDE] = from_fn(|y| tile.row(top + y));
            let leaf =
                |column: usize| from_fn(|y| u32::from_le_bytes(rows[y].as_chunks().0[column]));
            self.made.extend((0..TILE_SIDE / LEAF_SIDE).map(leaf));
        }
        self.intern_made(out)
    }

    fn export(&self, leaf: Id, plane: usize, (x, y): (usize, usize), tile: &mut Rows) {
        for (row, &states) in tile[y..]
            .iter_mut()
            .zip(&self.table.entries()[leaf as usize])
        {
            *row |= bits_of_bytes(states.into(), plane) << x;
        }
    }
}
