//! Reads `maze --config`: a `wilsonconfig.ini`, or the backtracker's `config.ini`.

use std::path::Path;

use anyhow::{Result, bail};

use super::ini_file::IniFile;
use crate::export::maze::{MAX_SQUARE_PX, MazeConfig};
use crate::geometry::maze::{Algorithm, Size};

const SIZE_KEYS: [&str; 2] = ["width", "height"];
/// The keys that mark a `wilsonconfig.ini`.
const WILSON_KEYS: [&str; 3] = ["cellsize", "screenshot_bin", "save_frames"];
/// The keys that mark the backtracker's `config.ini`.
const BACKTRACKER_KEYS: [&str; 4] = ["square", "fps", "style", "animate"];

const MAX_STEPS_PER_SECOND: u32 = 1_000_000;

/// Reads either kind of file. Its keys tell which it is, whatever its name.
pub(super) fn read(path: &Path) -> Result<MazeConfig> {
    let keys = [&SIZE_KEYS[..], &WILSON_KEYS, &BACKTRACKER_KEYS].concat();
    let file = IniFile::read(path, &keys)?;
    let first_of = |keys: &[&'static str]| keys.iter().copied().find(|key| file.has(key));
    match (first_of(&WILSON_KEYS), first_of(&BACKTRACKER_KEYS)) {
        (_, None) => for_wilson(&file),
        (None, Some(_)) => for_backtracker(&file),
        (Some(wilson), Some(backtracker)) => bail!(
            "{}: {wilson} belongs to Wilson's settings, whose width counts cells, and \
                 {backtracker} to the backtracker's, whose width counts squares; remove one",
            path.display()
        ),
    }
}

fn for_wilson(file: &IniFile) -> Result<MazeConfig> {
    let cells = |key| file.number(key, 1..=Size::MAX_SIDE);
    Ok(MazeConfig {
        size: size_or_default(cells("width")?, cells("height")?)?,
        square_px: file.number("cellsize", 1..=MAX_SQUARE_PX)?,
        picture_folder: file.text("screenshot_bin")?.unwrap_or_default().into(),
        save_frames: file.boolean("save_frames")?.unwrap_or(false),
        ..MazeConfig::default()
    })
}

fn for_backtracker(file: &IniFile) -> Result<MazeConfig> {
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
    Ok(MazeConfig {
        algorithm: style.unwrap_or(Algorithm::Backtracker),
        size: size_or_default(cells("width")?, cells("height")?)?,
        square_px: file.number("square", 1..=MAX_SQUARE_PX)?,
        steps_per_second: file.number("fps", 1..=MAX_STEPS_PER_SECOND)?,
        save_frames: file.boolean("animate")?.unwrap_or(false),
        ..MazeConfig::default()
    })
}

fn size_or_default(width: Option<u32>, height: Option<u32>) -> Result<Size> {
    let default = MazeConfig::default().size;
    let size = Size::new(
        width.unwrap_or(default.width()),
        height.unwrap_or(default.height()),
    );
    Ok(size?)
}
