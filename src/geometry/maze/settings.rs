//! Says which maze to make and how to show it, and reads that from an INI file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::export::MAX_SQUARE_PX;
use super::{Algorithm, Size};
use crate::ini_file::IniFile;

const SIZE_KEYS: [&str; 2] = ["width", "height"];
/// The keys that mark a `wilsonconfig.ini`.
const WILSON_KEYS: [&str; 3] = ["cellsize", "screenshot_bin", "save_frames"];
/// The keys that mark the backtracker's `config.ini`.
const BACKTRACKER_KEYS: [&str; 4] = ["square", "fps", "style", "animate"];

const DEFAULT_WIDTH: u32 = 20;
const DEFAULT_HEIGHT: u32 = 15;
const MAX_STEPS_PER_SECOND: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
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

impl Default for Settings {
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

impl Settings {
    /// Reads either kind of file. Its keys tell which it is, whatever its name.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let keys = [&SIZE_KEYS[..], &WILSON_KEYS, &BACKTRACKER_KEYS].concat();
        let file = IniFile::read(path, &keys)?;
        let first_of = |keys: &[&'static str]| keys.iter().copied().find(|key| file.has(key));
        match (first_of(&WILSON_KEYS), first_of(&BACKTRACKER_KEYS)) {
            (_, None) => Self::for_wilson(&file),
            (None, Some(_)) => Self::for_backtracker(&file),
            (Some(wilson), Some(backtracker)) => bail!(
                "{}: {wilson} belongs to Wilson's settings, whose width counts cells, and \
                 {backtracker} to the backtracker's, whose width counts squares; remove one",
                path.display()
            ),
        }
    }

    /// What a picture says of itself: enough to make its maze again.
    pub(crate) fn title(&self, seed: u64, number: u32) -> String {
        let (algorithm, width, height) = (self.algorithm, self.size.width(), self.size.height());
        format!("Maze {number} of seed {seed}, {width} x {height}, {algorithm}")
    }

    fn for_wilson(file: &IniFile) -> Result<Self> {
        let cells = |key| file.number(key, 1..=Size::MAX_SIDE);
        Ok(Self {
            size: size_or_default(cells("width")?, cells("height")?)?,
            square_px: file.number("cellsize", 1..=MAX_SQUARE_PX)?,
            picture_folder: file.text("screenshot_bin")?.unwrap_or_default().into(),
            save_frames: file.boolean("save_frames")?.unwrap_or(false),
            ..Self::default()
        })
    }

    fn for_backtracker(file: &IniFile) -> Result<Self> {
        // This file counts squares, walls included: 2n + 1 of them hold n cells.
        let cells = |key| -> Result<_> {
            let squares = file.number(key, 3..=2 * Size::MAX_SIDE + 1)?;
            Ok(squares.map(|squares| (squares - 1) / 2))
        };
        let style = file.get("style", "straight or jagged", |style| {
            match style.to_lowercase().as_str() {
                "straight" => Some(Algorithm::Backtracker),
                "jagged" => Some(Algorithm::BacktrackerJagged),
                _ => None,
            }
        })?;
        Ok(Self {
            algorithm: style.unwrap_or(Algorithm::Backtracker),
            size: size_or_default(cells("width")?, cells("height")?)?,
            square_px: file.number("square", 1..=MAX_SQUARE_PX)?,
            steps_per_second: file.number("fps", 1..=MAX_STEPS_PER_SECOND)?,
            save_frames: file.boolean("animate")?.unwrap_or(false),
            ..Self::default()
        })
    }
}

fn size_or_default(width: Option<u32>, height: Option<u32>) -> Result<Size> {
    let size = Size::new(
        width.unwrap_or(DEFAULT_WIDTH),
        height.unwrap_or(DEFAULT_HEIGHT),
    );
    Ok(size?)
}
