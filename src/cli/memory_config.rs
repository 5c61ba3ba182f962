//! Reads `memory --config`.

use std::path::Path;

use anyhow::{Context, Result};

use super::ini_file::IniFile;
use crate::scenes::arcade::memory::{BoardSize, Rules};

const HOUR_MS: u32 = 3_600_000;

/// Reads a `cardconfig.ini`. A `width` or `height` given here replaces the file's.
pub(super) fn read(path: &Path, width: Option<u32>, height: Option<u32>) -> Result<Rules> {
    let file = IniFile::read(path, &["width", "height", "bonustime", "penaltytime"])?;
    let side = |given: Option<u32>, key| {
        given.map_or_else(|| file.number(key, BoardSize::SIDES), |side| Ok(Some(side)))
    };
    let default = Rules::sized(side(width, "width")?, side(height, "height")?)
        .with_context(|| path.display().to_string())?;
    Ok(Rules {
        bonus_ms: file
            .number("bonustime", 1..=HOUR_MS)?
            .unwrap_or(default.bonus_ms),
        penalty_ms: file
            .number("penaltytime", 0..=HOUR_MS)?
            .unwrap_or(default.penalty_ms),
        ..default
    })
}
