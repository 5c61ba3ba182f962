//! Says what an export shows of a maze, finished or not.

use crate::geometry::maze::{AnyMaze, Cell, Cells, Layout};

/// A maze to be written, in any format.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub(crate) layout: &'a Layout,
    pub(super) cells: Cells<'a>,
    /// The exit, which is `None` while the maze is being carved.
    pub(super) exit: Option<Cell>,
    /// If true, the solution or the path being carved is drawn.
    pub(super) shows_path: bool,
}

impl<'a> Picture<'a> {
    pub(crate) fn finished(maze: &'a AnyMaze, shows_solution: bool) -> Self {
        Self {
            layout: maze.layout(),
            cells: maze.cells(),
            exit: Some(maze.exit()),
            shows_path: shows_solution,
        }
    }

    /// Shows a snapshot of a carver's cells, with the path that it is working on.
    #[cfg(feature = "game")]
    pub(crate) fn unfinished(layout: &'a Layout, cells: Cells<'a>) -> Self {
        Self {
            layout,
            cells,
            exit: None,
            shows_path: true,
        }
    }
}
