//! Where the game keeps what outlasts a run.

use std::path::PathBuf;

/// Windows has a tree of folders on each drive, and no root above them.
pub(crate) const HAS_DRIVES: bool = cfg!(windows);

pub(crate) fn config_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "thunderhead")?;
    Some(folders.config_dir().to_owned())
}
