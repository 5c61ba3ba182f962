//! The backtracker: carve into a random uncarved neighbour, and back up where there is none.
//!
//! Each cell's arrow points to the cell it was carved from, so the grid is its own stack.

use rand::Rng;

use super::grid::{Cell, Direction, Grid, Kind};

/// Twelve is divisible by 1, 2, 3 and 4, so a roll is fair to any number of directions.
const DIE_FACES: usize = 12;

/// `PICK[set][roll]` is the member of a set of directions that a roll of the die chooses.
static PICK: [[Direction; DIE_FACES]; 16] = {
    let mut table = [[Direction::Up; DIE_FACES]; 16];
    let mut set = 1;
    while set < 16 {
        let (mut face, mut turn) = (0, 0);
        while face < DIE_FACES {
            let direction = Direction::from_low_bits(turn);
            if set & direction.bit() != 0 {
                table[set as usize][face] = direction;
                face += 1;
            }
            turn += 1;
        }
        set += 1;
    }
    table
};

/// A jagged backtracker that can turn considers going straight on once in this many steps.
pub(super) const JAGGED_STRAIGHT_ODDS: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Backtracker {
    pub(super) uncarved_cells: u32,
    head: usize,
    jagged: bool,
}

impl Backtracker {
    /// Begins on a grid whose start is carved.
    pub(super) fn new(grid: &Grid, jagged: bool) -> Self {
        Self {
            uncarved_cells: grid.size().cell_count() - 1,
            head: grid.index(Cell::START),
            jagged,
        }
    }

    /// Takes up to `steps` steps. Each carves one cell or backs up by one.
    pub(super) fn advance(&mut self, grid: &mut Grid, rng: &mut impl Rng, mut steps: u64) {
        // A local copy stays in registers.
        let mut local = *self;
        while steps > 0 && local.uncarved_cells > 0 {
            local.step(grid, rng);
            steps -= 1;
        }
        *self = local;
    }

    #[inline]
    fn step(&mut self, grid: &mut Grid, rng: &mut impl Rng) {
        let mut choices = 0;
        for direction in Direction::ALL {
            let is_uncarved = grid.kind(grid.beside(self.head, direction)) == Kind::Uncarved;
            choices |= u8::from(is_uncarved) * direction.bit();
        }
        if choices == 0 {
            self.head = grid.follow_arrow(self.head);
            return;
        }

        let random = rng.next_u64();
        if self.jagged {
            let turns = choices & !grid.arrow(self.head).opposite().bit();
            let must_turn = (turns != 0) & !random.is_multiple_of(JAGGED_STRAIGHT_ODDS);
            choices = std::hint::select_unpredictable(must_turn, turns, choices);
        }
        let roll = ((random >> 32) * DIE_FACES as u64) >> 32;
        let direction = PICK[choices as usize][roll as usize];
        self.head = grid.beside(self.head, direction);
        grid.set_arrow_in_uncarved(self.head, direction.opposite());
        grid.carve_along_arrow(self.head, Kind::Carved);
        self.uncarved_cells -= 1;
    }

    /// Returns the cells from `root` to the head.
    #[cfg(any(feature = "game", test))]
    pub(super) fn stack(&self, grid: &Grid, root: usize) -> Vec<usize> {
        let mut stack: Vec<usize> = (grid.arrows_from(self.head))
            .take_while(|&index| index != root)
            .chain([root])
            .collect();
        stack.reverse();
        stack
    }
}
