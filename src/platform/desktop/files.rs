//! The player's files, and the folder where the game keeps what outlasts a run.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::automaton::{Error, Progress, RuleFinder, Universe};
use crate::support::atomic_file;

/// Changes whenever a file is written.
pub(crate) type Revision = SystemTime;

/// Or why there is none.
pub(crate) fn config_folder() -> Result<PathBuf, &'static str> {
    let folders = directories::ProjectDirs::from("", "", "thunderhead");
    Ok(folders
        .ok_or("There is no home folder")?
        .config_dir()
        .to_owned())
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(crate) fn revision(path: &Path) -> Option<Revision> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// Whether this run carries on from the one that wrote the file, as a reloaded page does.
pub(crate) fn is_carried_over(_: &Path) -> bool {
    false
}

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Whole or not at all.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    atomic_file::write(path, |file| fill(file))
}

pub(crate) fn make_folder_for(path: &Path) -> io::Result<()> {
    fs::create_dir_all(atomic_file::folder_of(path))
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub(crate) fn open_pattern(path: &Path, finder: &RuleFinder) -> Result<Universe, Error> {
    Universe::open_with(path, finder)
}

pub(crate) fn save_pattern(
    pattern: &Universe,
    path: &Path,
    progress: &Progress,
) -> Result<(), Error> {
    pattern.save_with(path, progress)
}
