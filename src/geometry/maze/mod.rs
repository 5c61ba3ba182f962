//! Perfect mazes: between any two cells there is exactly one way.
//!
//! ```
//! use thunderhead::geometry::maze::{Algorithm, Maze, Size};
//!
//! let maze = Maze::generate(Algorithm::Wilson, Size::new(20, 15)?, 7);
//! assert_eq!(maze.solution().last(), Some(&maze.exit()));
//!
//! let mut text = Vec::new();
//! maze.write_text(&mut text, true)?;
//! assert_eq!(String::from_utf8(text)?.lines().count(), 2 * 15 + 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any;
mod backtracker;
mod bridges;
mod carver;
mod class_set;
mod config;
pub(crate) mod export;
mod grid;
mod layout;
mod mask;
mod shaped;
mod shaped_carver;
#[cfg(test)]
mod tests;
pub(crate) mod tiling;
mod tour;
mod wilson;

use std::io::{self, Write};

use crate::support::slices;
pub(crate) use any::{AnyCarver, AnyMaze, Cells};
pub use carver::Algorithm;
use carver::Carver;
pub(crate) use class_set::{ClassSet, MAX_CLASS_SET, SHORT_SEEDS, TooFewMazes};
pub(crate) use config::MazeConfig;
pub use grid::{Cell, Direction, Size, SizeError};
pub(crate) use grid::{Grid, Kind};
pub(crate) use layout::{Layout, MAX_SHAPED_SIDE};
pub(crate) use mask::{Mask, Shape};
pub(crate) use tiling::Tiling;

/// Hears what share of a long job is done, from 0 to 1, and may stop it with an error.
pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(f64) -> io::Result<()>;

/// A finished maze, at about one byte a cell.
#[derive(Clone, Debug)]
pub struct Maze {
    /// Every arrow in it points toward the start.
    grid: Grid,
    exit: Cell,
    solution_length: u32,
}

/// The figures that tell how hard a maze is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Cells with one opening.
    pub dead_ends: u32,
    /// Cells with three or four openings.
    pub junctions: u32,
    /// Steps from the start to the exit.
    pub solution_length: u32,
    /// Cells of the solution where one can go on in more than one way.
    pub choices: u32,
}

impl Maze {
    /// Carves a maze. The same arguments give the same maze on every platform.
    pub fn generate(algorithm: Algorithm, size: Size, seed: u64) -> Self {
        slices::finish(Carver::new(algorithm, size, seed, 1).finish(&mut |_| Ok(())))
            .expect("only the listener can stop the carving")
    }

    /// Finds the exit and the solution of a fully carved grid, whose arrows lead to `root`.
    async fn survey(mut grid: Grid, root: usize, on_progress: OnProgress<'_>) -> io::Result<Self> {
        let start = grid.index(Cell::START);
        grid.move_root(root, start);
        let (mut exit, mut solution_length) = (start, 0);
        tour::visit_all(&grid, on_progress, |index, distance| {
            if distance > solution_length {
                (exit, solution_length) = (index, distance);
            }
        })
        .await?;

        let mut index = exit;
        for _ in 0..=solution_length {
            grid.set_kind(index, Kind::Marked);
            index = grid.follow_arrow(index);
        }
        Ok(Self {
            exit: grid.cell(exit),
            grid,
            solution_length,
        })
    }

    /// The width and height in cells.
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// The top left cell.
    pub fn start(&self) -> Cell {
        Cell::START
    }

    /// The cell that is the most steps from the start.
    pub fn exit(&self) -> Cell {
        self.exit
    }

    /// Where a step from `cell` leads, or `None` if a wall is in the way.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let index = self.size().contains(cell).then(|| self.grid.index(cell))?;
        let is_open = self.grid.openings(index) & direction.bit() != 0;
        is_open.then(|| self.grid.cell(self.grid.beside(index, direction)))
    }

    /// The cells from the start to the exit, both included.
    pub fn solution(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = (self.grid.arrows_from(self.grid.index(self.exit)))
            .take(self.solution_length as usize + 1)
            .map(|index| self.grid.cell(index))
            .collect();
        cells.reverse();
        cells
    }

    /// Counts dead ends, junctions and choices.
    pub fn statistics(&self) -> Statistics {
        let mut statistics = Statistics {
            dead_ends: 0,
            junctions: 0,
            solution_length: self.solution_length,
            choices: 0,
        };
        let start = self.grid.index(Cell::START);
        for index in self.grid.indices() {
            let openings = self.grid.openings(index).count_ones();
            let ways_on = openings - u32::from(index != start && openings > 0);
            statistics.dead_ends += u32::from(openings == 1);
            statistics.junctions += u32::from(openings >= 3);
            statistics.choices += u32::from(ways_on >= 2 && self.grid.kind(index) == Kind::Marked);
        }
        statistics
    }

    /// Writes 2h + 1 lines of 2w + 1 characters: `#` a wall, a space a passage, `S` the start,
    /// `E` the exit and, if `solved`, `.` the way between them.
    pub fn write_text(&self, mut writer: impl Write, solved: bool) -> io::Result<()> {
        export::Sheet::of(self, solved).write_text(&mut writer, &mut |_| Ok(()))
    }

    /// The cells themselves. Those of the solution are [`Kind::Marked`].
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The steps from the start to each cell, by its index in the grid.
    #[cfg(feature = "game")]
    pub(crate) async fn distances(&self, on_progress: OnProgress<'_>) -> io::Result<Vec<u32>> {
        let mut distances = vec![0; self.grid.index_count()];
        tour::visit_all(&self.grid, on_progress, |index, distance| {
            distances[index] = distance;
        })
        .await?;
        Ok(distances)
    }
}
