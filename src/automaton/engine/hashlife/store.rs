//! HashLife's nodes, with a table for each level.

use bytemuck::{Pod, Zeroable};

use super::table::{Entry, Full, Id, Table};

/// A leaf is 32×32 cells. Four of them fill a window of the kernel.
pub(super) const LEAF_LEVEL: usize = 5;
pub(super) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
pub(super) const WINDOW_LEVEL: usize = LEAF_LEVEL + 1;

/// Bit x of word y.
pub(super) type Leaf = [u32; LEAF_SIDE];
/// North-west, north-east, south-west, south-east.
pub(super) type Quad = [Id; 4];

/// In place of a future that has not been computed.
pub(super) const UNKNOWN: Id = USED - 1;
/// Set beside a future when it is read, to tell the collector what is hot.
pub(super) const USED: Id = 1 << 31;

/// A square above the leaves, in 20 bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Branch {
    pub children: Quad,
    /// Its middle half, a quarter of its side in generations later: a node of the level below.
    pub future: Id,
}

/// Mixes two words by folding their 128-bit product.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    (product >> 64) as u64 ^ product as u64
}

impl Entry for Branch {
    type Key = Quad;

    #[inline(always)]
    fn new(children: Quad) -> Self {
        Self {
            children,
            future: UNKNOWN,
        }
    }

    #[inline(always)]
    fn key(&self) -> &Quad {
        &self.children
    }

    #[inline(always)]
    fn hash(children: &Quad) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(*children);
        mix(north, south)
    }
}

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
        let pairs: [[u64; 2]; 8] = bytemuck::cast(*rows);
        pairs
            .iter()
            .fold(0, |hash, &[a, b]| mix(a.wrapping_add(hash), b))
    }
}

/// A step shorter than a level's full one.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct ShortStep {
    pub generations: u64,
    /// Whether it starts on an odd generation of a rule that alternates.
    pub odd: bool,
}

pub(super) struct Level {
    pub table: Table<Branch>,
    /// The futures after `short_step`, by id. They are kept apart so that the full ones outlive
    /// a change of step.
    pub short_futures: Vec<Id>,
    pub short_step: ShortStep,
}

pub(super) struct Store {
    pub leaves: Table<Leaf>,
    /// From [`WINDOW_LEVEL`] up.
    pub levels: Vec<Level>,
    pub max_bytes: usize,
}

impl Store {
    pub fn new(max_bytes: usize) -> Result<Self, Full> {
        Ok(Self {
            leaves: Table::new()?,
            levels: Vec::new(),
            max_bytes,
        })
    }

    pub fn bytes(&self) -> usize {
        let bytes =
            |level: &Level| level.table.bytes() + level.short_futures.capacity() * size_of::<Id>();
        self.leaves.bytes() + self.levels.iter().map(bytes).sum::<usize>()
    }

    #[inline(always)]
    pub fn level_mut(&mut self, level: usize) -> &mut Level {
        &mut self.levels[level - WINDOW_LEVEL]
    }

    #[inline(always)]
    pub fn branches(&self, level: usize) -> &[Branch] {
        self.levels[level - WINDOW_LEVEL].table.entries()
    }

    pub fn children(&self, level: usize, id: Id) -> Quad {
        self.branches(level)[id as usize].children
    }

    /// Makes sure that there are tables up to `level`.
    pub fn reach(&mut self, level: usize) -> Result<(), Full> {
        while self.levels.len() <= level - WINDOW_LEVEL {
            self.levels.push(Level {
                table: Table::new()?,
                short_futures: Vec::new(),
                short_step: ShortStep::default(),
            });
        }
        Ok(())
    }

    /// Appends to `ids` the node of `level` for each set of children.
    pub fn intern_branches(
        &mut self,
        level: usize,
        quads: &[Quad],
        ids: &mut Vec<Id>,
    ) -> Result<(), Full> {
        if !self.level_mut(level).table.has_room(quads.len()) {
            let spare = self.max_bytes.saturating_sub(self.bytes());
            self.level_mut(level).table.grow(quads.len(), spare)?;
        }
        self.level_mut(level).table.intern_all(quads, ids);
        Ok(())
    }

    pub fn intern_leaves(&mut self, leaves: &[Leaf], ids: &mut Vec<Id>) -> Result<(), Full> {
        if !self.leaves.has_room(leaves.len()) {
            self.leaves
                .grow(leaves.len(), self.max_bytes.saturating_sub(self.bytes()))?;
        }
        self.leaves.intern_all(leaves, ids);
        Ok(())
    }

    /// One node, for the few that are not made in batches.
    pub fn branch(&mut self, level: usize, children: Quad) -> Result<Id, Full> {
        let mut ids = Vec::new();
        self.reach(level)?;
        self.intern_branches(level, &[children], &mut ids)?;
        Ok(ids[0])
    }
}
