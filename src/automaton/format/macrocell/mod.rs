//! Golly's macrocell format: a quadtree, one node a line, children first.
//!
//! The south-east child of a file's root starts at (0, 1), one row below that of our quadtree's
//! root.

mod read;
mod write;

use crate::automaton::error::{Error, ErrorKind};
pub(super) use read::read;
pub(super) use write::write;

/// The level of a leaf, which is a line of `.`, `*` and `$` for a square of 8×8 cells.
const LEAF_LEVEL: u32 = 3;
const MAX_NODES: usize = 1 << 24;

/// A node as the file gives it. Number 0 is empty space of any level.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Entry {
    level: u16,
    /// Whether `parts` starts with 8 rows of 8 cells. Otherwise it holds the children's numbers
    /// or, at level 1, the states of 2×2 cells.
    is_leaf: bool,
    parts: [u32; 4],
}

impl Entry {
    fn leaf(rows: [u8; 8]) -> Self {
        Self {
            level: LEAF_LEVEL as u16,
            is_leaf: true,
            parts: bytemuck::cast([rows, [0; 8]]),
        }
    }

    fn branch(level: u32, parts: [u32; 4]) -> Self {
        Self {
            level: level as u16,
            is_leaf: false,
            parts,
        }
    }

    fn rows(&self) -> &[u8] {
        &bytemuck::bytes_of(&self.parts)[..1 << self.level]
    }
}

fn too_many_nodes() -> Error {
    ErrorKind::TooBig.because(format!(
        "the pattern is too big: a macrocell file may have {MAX_NODES} nodes"
    ))
}
