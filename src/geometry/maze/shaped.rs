//! Stores a maze on any layout. Rectangles have their own code, which is faster and smaller.

use std::collections::VecDeque;
use std::sync::Arc;

use super::grid::{Cell, Grid, Kind, Size};
use super::layout::Layout;
use super::rectangle::Statistics;
use super::tiling::sides_in;

/// The cells of a layout, carved or not.
#[derive(Clone, Debug)]
pub(crate) struct ShapedGrid {
    pub(super) layout: Arc<Layout>,
    states: Vec<CellState>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CellState {
    pub(super) kind: Kind,
    /// The set of open sides, with a bit for each.
    pub(super) openings: u8,
    /// The side that leads toward the root, like the arrow of a cell in a [`Grid`].
    pub(super) arrow: u8,
}

impl ShapedGrid {
    pub(super) fn uncarved(layout: Arc<Layout>) -> Self {
        let uncarved = CellState {
            kind: Kind::Uncarved,
            openings: 0,
            arrow: 0,
        };
        let states = vec![uncarved; layout.index_count()];
        Self { layout, states }
    }

    pub(super) fn get(&self, cell: Cell) -> CellState {
        self.states[self.layout.index(cell)]
    }

    pub(super) fn get_mut(&mut self, cell: Cell) -> &mut CellState {
        &mut self.states[self.layout.index(cell)]
    }

    /// Returns the cell beyond `side`, which must exist, and that cell's number for the same side.
    pub(super) fn beyond(&self, cell: Cell, side: u8) -> (Cell, u8) {
        (self.layout.tiling().beside(cell, side)).expect("arrows and openings lead to cells")
    }

    pub(super) fn follow_arrow(&self, cell: Cell) -> Cell {
        self.beyond(cell, self.get(cell).arrow).0
    }

    /// Makes a cell `kind`, opens the wall that its arrow points at, and returns the cell beyond.
    pub(super) fn carve_along_arrow(&mut self, cell: Cell, kind: Kind) -> Cell {
        let side = self.get(cell).arrow;
        let (beyond, back) = self.beyond(cell, side);
        self.get_mut(cell).kind = kind;
        self.get_mut(cell).openings |= 1 << side;
        self.get_mut(beyond).openings |= 1 << back;
        beyond
    }

    /// Copies square cells into a rectangle, in which those outside the mask stay uncarved.
    pub(crate) fn to_rectangle(&self) -> Grid {
        let size = Size::new(self.layout.columns(), self.layout.rows());
        let mut grid = Grid::uncarved(size.expect("a layout has the size that it was given"));
        for cell in self.layout.cells() {
            let CellState { kind, openings, .. } = self.get(cell);
            grid.set(grid.index(cell), kind, openings);
        }
        grid
    }
}

/// A finished maze on any layout. The cells of its solution are [`Kind::Marked`].
#[derive(Debug)]
pub(crate) struct ShapedMaze {
    pub(super) grid: ShapedGrid,
    pub(super) exit: Cell,
    /// The number of steps from the start to each cell, by its index in the layout.
    pub(super) distances: Vec<u32>,
}

impl ShapedMaze {
    /// Finds the exit and the solution of a fully carved grid, breadth first.
    pub(super) fn solve(mut grid: ShapedGrid) -> Self {
        let layout = grid.layout.clone();
        let mut distances = vec![0; layout.index_count()];
        let mut exit = layout.start();
        let mut queue = VecDeque::from([(exit, grid.get(exit).openings)]);
        while let Some((cell, ways_on)) = queue.pop_front() {
            if layout.may_end_at(cell) {
                exit = cell;
            }
            for side in sides_in(ways_on) {
                let (next, back) = grid.beyond(cell, side);
                grid.get_mut(next).arrow = back;
                distances[layout.index(next)] = distances[layout.index(cell)] + 1;
                queue.push_back((next, grid.get(next).openings & !(1 << back)));
            }
        }
        let mut cell = exit;
        while cell != layout.start() {
            grid.get_mut(cell).kind = Kind::Marked;
            cell = grid.follow_arrow(cell);
        }
        grid.get_mut(cell).kind = Kind::Marked;
        Self {
            grid,
            exit,
            distances,
        }
    }

    pub(super) fn solution_length(&self) -> u32 {
        self.distances[self.grid.layout.index(self.exit)]
    }

    pub(super) fn statistics(&self) -> Statistics {
        let layout = &self.grid.layout;
        let mut statistics = Statistics {
            dead_ends: 0,
            junctions: 0,
            solution_length: self.solution_length(),
            choices: 0,
        };
        for cell in layout.cells() {
            let state = self.grid.get(cell);
            let openings = state.openings.count_ones();
            let ways_on = openings - u32::from(cell != layout.start());
            statistics.dead_ends += u32::from(openings == 1);
            statistics.junctions += u32::from(openings >= 3);
            statistics.choices +=
                u32::from(ways_on >= 2 && state.kind == Kind::Marked && cell != self.exit);
        }
        statistics
    }
}
