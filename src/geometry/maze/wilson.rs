//! Wilson's algorithm ("Generating random spanning trees more quickly than the cover time", 1996).
//!
//! A walk wanders from an uncarved cell until it meets the maze. Each cell remembers only the way
//! by which the walk last left it, so following those arrows gives the walk without its loops.

use rand::Rng;

use super::grid::{Cell, Direction, Grid, Kind};

#[derive(Clone, Copy)]
pub(super) struct Wilson {
    pub(super) uncarved_cells: u32,
    /// The cell where this walk began. All cells before it are carved.
    origin: usize,
    /// The first cell of the walk that is not carved yet.
    tail: usize,
    head: usize,
    /// The random bits that are not used yet. A single 1 above them marks their end.
    random_bits: u64,
}

impl Wilson {
    /// Begins on a grid with one cell carved.
    pub(super) fn new(grid: &Grid) -> Self {
        let origin = grid.index(Cell::START);
        Self {
            uncarved_cells: grid.size().cell_count() - 1,
            origin,
            tail: origin,
            head: origin,
            random_bits: 1,
        }
    }

    /// Takes up to `steps` steps. Each moves the walk or, once that has met the maze, carves one
    /// cell of it.
    pub(super) fn advance(&mut self, grid: &mut Grid, rng: &mut impl Rng, mut steps: u64) {
        // A local copy stays in registers.
        let mut walk = *self;
        while steps > 0 && walk.uncarved_cells > 0 {
            while steps > 0 && grid.kind(walk.head) == Kind::Uncarved {
                walk.wander(grid, rng);
                steps -= 1;
            }
            while steps > 0 && walk.tail != walk.head {
                walk.tail = grid.carve_along_arrow(walk.tail, Kind::Carved);
                walk.uncarved_cells -= 1;
                steps -= 1;
            }
            if walk.uncarved_cells > 0 && grid.kind(walk.tail) != Kind::Uncarved {
                while grid.kind(walk.origin) != Kind::Uncarved {
                    walk.origin += 1;
                }
                (walk.tail, walk.head) = (walk.origin, walk.origin);
            }
        }
        *self = walk;
    }

    #[inline]
    fn wander(&mut self, grid: &mut Grid, rng: &mut impl Rng) {
        if self.random_bits == 1 {
            self.random_bits = rng.next_u64() >> 2 | 1 << 62;
        }
        let direction = Direction::from_low_bits(self.random_bits as u8);
        self.random_bits >>= 2;
        // Staying put at the border is a loop like any other, and leaves the odds as they are.
        let next = grid.beside(self.head, direction);
        if grid.kind(next) != Kind::Border {
            grid.set_arrow_in_uncarved(self.head, direction);
            self.head = next;
        }
    }

    #[cfg(any(feature = "game", test))]
    pub(super) fn walk(&self, grid: &Grid) -> Vec<usize> {
        grid.arrows_from(self.tail)
            .take_while(|&index| index != self.head)
            .chain([self.head])
            .collect()
    }
}
