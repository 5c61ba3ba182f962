//! Wilson's algorithm and the backtracker on any layout. `wilson.rs` and `backtracker.rs` explain them.

use std::sync::Arc;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::backtracker::JAGGED_STRAIGHT_ODDS;
use super::carver::stream;
use super::shaped::ShapedGrid;
use super::tiling::{SIDES, sides_in};
use super::{Algorithm, Cell, Kind, Layout};

/// How its steps are grouped has no effect on the result.
#[derive(Clone)]
pub(crate) struct ShapedCarver {
    pub(super) grid: ShapedGrid,
    algorithm: Algorithm,
    rng: Xoshiro256PlusPlus,
    pub(super) rock_cells: u32,
    /// Where Wilson's walks may yet begin, the next last.
    origins: Vec<Cell>,
    /// The first cell of Wilson's walk that is not carved yet, or the backtracker's root.
    tail: Cell,
    head: Cell,
}

impl ShapedCarver {
    pub(super) fn new(algorithm: Algorithm, layout: Arc<Layout>, seed: u64, number: u32) -> Self {
        let (start, mut origins) = (layout.start(), Vec::new());
        if algorithm == Algorithm::Wilson {
            origins.extend(layout.cells());
            origins.reverse();
        }
        // Any root gives the same odds, but walks find one among the others soonest.
        let middle = Cell {
            x: layout.columns() / 2,
            y: layout.rows() / 2,
        };
        let from_middle = |cell: &&Cell| cell.x.abs_diff(middle.x) + cell.y.abs_diff(middle.y);
        let root = *origins.iter().min_by_key(from_middle).unwrap_or(&start);
        let mut grid = ShapedGrid::of_rock(layout.clone());
        grid.get_mut(root).kind = Kind::Carved;
        Self {
            grid,
            algorithm,
            rng: stream(seed, number),
            rock_cells: layout.cell_count() - 1,
            origins,
            tail: start,
            head: start,
        }
    }

    /// Takes this many steps, or fewer if the last cell is carved first.
    pub(super) fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            match self.algorithm {
                _ if self.rock_cells == 0 => break,
                Algorithm::Wilson => self.step_as_wilson(),
                _ => self.step_as_backtracker(),
            }
        }
    }

    fn is_rock(&self, cell: Cell) -> bool {
        self.grid.get(cell).kind == Kind::Rock
    }

    fn step_as_wilson(&mut self) {
        if self.is_rock(self.head) {
            // Trying again where there is no cell leaves the neighbours equally likely.
            loop {
                let side = roll(self.rng.next_u64(), SIDES.into()) as u8;
                if let Some((next, _)) = self.grid.layout.beside(self.head, side) {
                    self.grid.get_mut(self.head).arrow = side;
                    self.head = next;
                    return;
                }
            }
        }
        if self.tail != self.head {
            self.tail = self.grid.carve_along_arrow(self.tail, Kind::Carved);
            self.rock_cells -= 1;
        }
        while !self.is_rock(self.tail)
            && let Some(origin) = self.origins.pop()
        {
            (self.tail, self.head) = (origin, origin);
        }
    }

    fn step_as_backtracker(&mut self) {
        let layout = &self.grid.layout;
        let leads_to_rock =
            |&side: &u8| (layout.beside(self.head, side)).is_some_and(|(it, _)| self.is_rock(it));
        let mut choices: u8 = (0..SIDES).filter(leads_to_rock).map(|side| 1 << side).sum();
        if choices == 0 {
            self.head = self.grid.follow_arrow(self.head);
            return;
        }
        let random = self.rng.next_u64();
        if self.algorithm == Algorithm::BacktrackerJagged && self.head != self.tail {
            let turns = choices & !layout.tiling().straight_on(self.grid.get(self.head).arrow);
            if turns != 0 && !random.is_multiple_of(JAGGED_STRAIGHT_ODDS) {
                choices = turns;
            }
        }
        let side = sides_in(choices).nth(roll(random, choices.count_ones()));
        let (next, back) = (self.grid).beyond(self.head, side.expect("the roll is one of them"));
        self.grid.get_mut(next).arrow = back;
        self.grid.carve_along_arrow(next, Kind::Carved);
        self.head = next;
        self.rock_cells -= 1;
    }

    /// As [`Carver::working_path`](super::Carver::working_path).
    #[cfg(feature = "game")]
    pub(super) fn working_path(&self) -> Vec<Cell> {
        let along_arrows = |from: Cell, to: Cell| {
            let onward = |&cell: &Cell| (cell != to).then(|| self.grid.follow_arrow(cell));
            Vec::from_iter(std::iter::successors(Some(from), onward))
        };
        match self.algorithm {
            _ if self.rock_cells == 0 => Vec::new(),
            Algorithm::Wilson => along_arrows(self.tail, self.head),
            _ => Vec::from_iter(along_arrows(self.head, self.tail).into_iter().rev()),
        }
    }

    /// The grid as it stands, with the working path carved and marked.
    #[cfg(feature = "game")]
    pub(super) fn snapshot(&self) -> ShapedGrid {
        let mut grid = self.grid.clone();
        for cell in self.working_path() {
            if self.is_rock(cell) && cell != self.head {
                grid.carve_along_arrow(cell, Kind::Marked);
            }
            grid.get_mut(cell).kind = Kind::Marked;
        }
        grid
    }
}

/// One of so many `faces`, from the upper half of the bits.
fn roll(random: u64, faces: u32) -> usize {
    (((random >> 32) * u64::from(faces)) >> 32) as usize
}
