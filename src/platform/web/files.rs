//! Files for a page, which has no disk.
//!
//! The config folder is the browser's local storage, and the session folder is the tab's own. Any
//! other file that is read is the one last opened or dropped, and any other that is written is a
//! download.

use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use super::host;
use crate::automaton::{Error, Progress, RuleFinder, Universe};
use crate::platform::packing;

/// The label of a button that saves a copy of a file for the player.
pub(crate) const DOWNLOAD_VERB: &str = "Download";
// An opened file's name has no folder in it, so it is never mistaken for a stored file.
const CONFIG_FOLDER: &str = "storage";
const SESSION_FOLDER: &str = "session";
/// A file longer than this is stored compressed, since a site gets only about 5 MB.
const MAX_PLAIN_BYTES: usize = 4096;
/// The prefix that marks a compressed item, and gives the version of its format.
const PACKED: &str = "packed-1:";

/// Returns the folder for what outlasts a run, or the reason why there is none.
pub(crate) fn config_folder() -> Result<PathBuf, &'static str> {
    (host::can_store(false).then(|| CONFIG_FOLDER.into())).ok_or("This browser forbids storage")
}

/// Returns the folder that only this tab sees, and whether the tab has been reloaded.
pub(crate) fn session_folder() -> Option<(PathBuf, bool)> {
    host::can_store(true).then(|| (SESSION_FOLDER.into(), host::is_reload()))
}

/// A file or a folder in the browser's storage.
struct Item<'a> {
    is_tab_only: bool,
    name: &'a str,
}

impl<'a> Item<'a> {
    fn at(path: &'a Path) -> Option<Self> {
        let in_folder = |folder, is_tab_only| {
            let name = path.strip_prefix(folder).ok()?.to_str()?;
            Some(Self { is_tab_only, name })
        };
        in_folder(CONFIG_FOLDER, false).or_else(|| in_folder(SESSION_FOLDER, true))
    }

    fn file_at(path: &'a Path) -> Option<Self> {
        Self::at(path).filter(|item| !item.name.is_empty())
    }

    fn get(&self) -> Option<String> {
        host::get_item(self.is_tab_only, self.name)
    }

    fn set(&self, text: &str) -> io::Result<()> {
        let is_stored = host::set_item(self.is_tab_only, self.name, text);
        (is_stored.then_some(())).ok_or_else(|| io::Error::other("the browser's storage is full"))
    }

    fn remove(&self) {
        host::remove_item(self.is_tab_only, self.name);
    }
}

pub(crate) fn exists(path: &Path) -> bool {
    Item::file_at(path).is_some_and(|item| item.get().is_some())
}

/// Returns the names of the files in a folder.
pub(crate) fn list(folder: &Path) -> Vec<String> {
    let Some(folder) = Item::at(folder) else {
        return Vec::new();
    };
    let items = host::item_names(folder.is_tab_only);
    let paths = items.iter().map(Path::new);
    let inside = paths.filter(|path| path.parent() == Some(Path::new(folder.name)));
    Vec::from_iter(inside.filter_map(|path| Some(path.file_name()?.to_str()?.into())))
}

/// Returns `None`, since the browser does not record when an item was written.
pub(crate) fn modified_ms(_: &Path) -> Option<u64> {
    None
}

/// A lock that does nothing. A page needs none, since it compares and writes without pausing.
pub(crate) struct Lock;

pub(crate) fn lock(_: &Path) -> Lock {
    Lock
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let Some(item) = Item::file_at(path) else {
        return Ok(host::arrived_bytes());
    };
    let text = item.get().ok_or(io::ErrorKind::NotFound)?;
    let Some(packed) = text.strip_prefix(PACKED) else {
        return Ok(text.into_bytes());
    };
    let mut bytes = Vec::new();
    packing::unpack(packed.as_bytes())?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    read(path).map(Cursor::new)
}

/// Writes a file whole or not at all.
pub(crate) fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let mut bytes = Vec::new();
    fill(&mut bytes)?;
    match (Item::file_at(path), str::from_utf8(&bytes)) {
        (None, _) => host::download(&path.to_string_lossy(), &bytes),
        (Some(item), Ok(text)) if text.len() <= MAX_PLAIN_BYTES => item.set(text)?,
        (Some(item), _) => item.set(&format!("{PACKED}{}", packing::pack(&bytes)?))?,
    }
    Ok(())
}

pub(crate) fn make_folder_for(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let items = Item::file_at(from).zip(Item::file_at(to));
    let (from, to) = items.ok_or(io::ErrorKind::Unsupported)?;
    let text = from.get().ok_or(io::ErrorKind::NotFound)?;
    // The old item is removed first, since there may be no room for both.
    from.remove();
    to.set(&text).inspect_err(|_| _ = from.set(&text))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    (Item::file_at(path).map(|item| item.remove())).ok_or(io::ErrorKind::Unsupported.into())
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
