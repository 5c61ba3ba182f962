//! Says which maze to make and how to show it.

use std::path::PathBuf;

use super::{Algorithm, Size};

const DEFAULT_WIDTH: u32 = 20;
const DEFAULT_HEIGHT: u32 = 15;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MazeConfig {
    pub(crate) algorithm: Algorithm,
    pub(crate) size: Size,
    pub(crate) show_solution: bool,
    /// The side of a wall or a cell in a picture. If absent, it suits the size of the maze.
    pub(crate) square_px: Option<u32>,
    /// The speed of the animation. If absent, it suits the size of the maze.
    pub(crate) steps_per_second: Option<u32>,
    /// Where pictures of the maze on screen go.
    pub(crate) picture_folder: PathBuf,
    /// Whether to save a picture of each frame of the animation.
    pub(crate) save_frames: bool,
}

impl Default for MazeConfig {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            size: Size::new(DEFAULT_WIDTH, DEFAULT_HEIGHT).expect("within the limits"),
            show_solution: false,
            square_px: None,
            steps_per_second: None,
            picture_folder: PathBuf::new(),
            save_frames: false,
        }
    }
}

impl MazeConfig {
    /// What a picture says of itself: enough to make its maze again.
    pub(crate) fn title(&self, seed: u64, number: u32) -> String {
        let (algorithm, width, height) = (self.algorithm, self.size.width(), self.size.height());
        format!("Maze {number} of seed {seed}, {width} x {height}, {algorithm}")
    }
}
