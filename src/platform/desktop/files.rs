//! The player's files, and the folder where the game keeps what outlasts a run.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::automaton::{Error, Progress, RuleFinder, Universe};
use crate::support::atomic_file;

/// The label of a button that saves a copy of a file for the player.
pub(crate) const DOWNLOAD_VERB: &str = "Export";

/// Returns the folder for what outlasts a run, or the reason why there is none.
pub(crate) fn config_folder() -> Result<PathBuf, &'static str> {
    let folders = directories::ProjectDirs::from("", "", "thunderhead");
    Ok(folders
        .ok_or("There is no home folder")?
        .config_dir()
        .to_owned())
}

/// Returns `None`, since a session serves only to survive the reload of a web page.
pub(crate) fn session_folder() -> Option<(PathBuf, bool)> {
    None
}

/// Returns the names of the files in a folder.
pub(crate) fn list(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()))
}

/// Returns when a file was last written, in milliseconds since 1970.
pub(crate) fn modified_ms(path: &Path) -> Option<u64> {
    let modified = fs::metadata(path).ok()?.modified().ok()?;
    Some(
        modified
            .duration_since(SystemTime::UNIX_EPOCH)
            .ok()?
            .as_millis() as u64,
    )
}

/// A held file lock. Other processes wait in [`lock`] until it is dropped.
pub(crate) struct Lock {
    _file: Option<File>,
}

/// Waits for the lock on the file at `path`. If it cannot be locked, this returns without it.
pub(crate) fn lock(path: &Path) -> Lock {
    let file = File::create(path).ok().filter(|file| file.lock().is_ok());
    Lock { _file: file }
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Writes a file whole or not at all.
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
