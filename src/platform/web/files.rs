//! Files, where there is no disk.
//!
//! Those in the config folder are texts in the browser's storage. Any other that is read is the one
//! that the player has last opened or dropped, and any other that is written is a download.

use std::hash::BuildHasher;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

use super::host;
use crate::automaton::{Error, Progress, RuleFinder, Universe};

/// The name of an opened file has no folder in it, so it cannot be mistaken for one of these.
const CONFIG_FOLDER: &str = "storage";
const FULL: &str = "the browser's storage is full";

/// Changes whenever a file's contents do.
pub(crate) type Revision = u64;

/// Or why there is none.
pub(crate) fn config_folder() -> Result<PathBuf, &'static str> {
    (host::can_store().then(|| CONFIG_FOLDER.into())).ok_or("This browser forbids storage")
}

fn stored_name(path: &Path) -> Option<&str> {
    let name = path.strip_prefix(CONFIG_FOLDER).ok()?;
    name.to_str().filter(|name| !name.is_empty())
}

fn stored(path: &Path) -> Option<String> {
    host::recall(stored_name(path)?)
}

pub(crate) fn exists(path: &Path) -> bool {
    stored(path).is_some()
}

pub(crate) fn revision(path: &Path) -> Option<Revision> {
    Some(FxBuildHasher.hash_one(stored(path)?))
}

/// Whether this tab wrote the file, and has since been reloaded.
pub(crate) fn is_carried_over(path: &Path) -> bool {
    stored_name(path).is_some_and(host::is_carried_over)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    match stored_name(path) {
        Some(_) => Ok(stored(path).ok_or(io::ErrorKind::NotFound)?.into_bytes()),
        None => Ok(host::arrived_bytes()),
    }
}

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    read(path).map(Cursor::new)
}

/// Whole or not at all.
pub(crate) fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let mut bytes = Vec::new();
    fill(&mut bytes)?;
    match stored_name(path) {
        Some(name) => Ok(store(name, &String::from_utf8_lossy(&bytes))?),
        None => {
            host::download(&path.to_string_lossy(), &bytes);
            Ok(())
        }
    }
}

fn store(name: &str, text: &str) -> io::Result<()> {
    (host::remember(name, text).then_some(())).ok_or_else(|| io::Error::other(FULL))
}

pub(crate) fn make_folder_for(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let text = stored(from).ok_or(io::ErrorKind::NotFound)?;
    let names = stored_name(from).zip(stored_name(to));
    let (from, to) = names.ok_or(io::ErrorKind::Unsupported)?;
    // First, since there may be no room for both.
    host::forget(from);
    store(to, &text).inspect_err(|_| _ = store(from, &text))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    host::forget(stored_name(path).ok_or(io::ErrorKind::Unsupported)?);
    Ok(())
}

pub(crate) fn open_pattern(path: &Path, finder: &RuleFinder) -> Result<Universe, Error> {
    Universe::read(&*read(path)?, finder).map_err(|error| error.at(path.display()))
}

pub(crate) fn save_pattern(
    pattern: &Universe,
    path: &Path,
    progress: &Progress,
) -> Result<(), Error> {
    write(path, pattern.filler_for(path, progress)?)
}
