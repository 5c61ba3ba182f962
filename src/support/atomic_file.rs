//! Writes a file whole or not at all, so that a failure leaves the old file as it was.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

const BUFFER_BYTES: usize = 1 << 16;
const TEMPORARY_PREFIX: &str = ".thunderhead-";

/// The temporary files and folders that exist now.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
static IS_ABANDONED: AtomicBool = AtomicBool::new(false);

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Fills a temporary file beside `path`, then renames it over `path`.
///
/// If `fill` fails, the temporary file is removed and an existing `path` is untouched.
pub(crate) fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<(), E>,
) -> Result<(), E> {
    let fill = |file: &File| {
        let mut writer = BufWriter::with_capacity(BUFFER_BYTES, file);
        fill(&mut writer)?;
        Ok::<_, E>(writer.flush()?)
    };
    if is_stream(path) {
        return fill(&File::create(path)?);
    }
    let file = AtomicFile::create(path)?;
    fill(file.as_file())?;
    Ok(file.commit()?)
}

/// Checks that [`write()`] could write to `path`, so that long work is not done in vain.
pub(crate) fn check(path: &Path) -> io::Result<()> {
    if is_stream(path) {
        Ok(())
    } else {
        AtomicFile::create(path).map(drop)
    }
}

/// Removes every temporary file and forbids new ones, when the process is about to end.
pub(crate) fn abandon_all() {
    let paths = unfinished();
    IS_ABANDONED.store(true, Relaxed);
    paths.iter().for_each(|path| remove(path));
}

/// Tells whether `path` is a pipe or a device such as /dev/stdout, which a rename would replace.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// A file that takes its name once it is committed. Dropped before that, it leaves nothing.
pub(crate) struct AtomicFile {
    file: File,
    temporary: Temporary,
    path: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Renaming over a link would cut it, and leave the file that it leads to as it was.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let old = path.metadata().ok();
        let objection = match &old {
            Some(old) if old.is_dir() => Some("it is a folder"),
            Some(old) if !old.is_file() => Some("it is not an ordinary file"),
            // A rename checks only the folder's permissions, and would replace a read-only file.
            Some(old) if old.permissions().readonly() => Some("it is read-only"),
            Some(_) => File::options().append(true).open(&path).map(|_| None)?,
            None => None,
        };
        if let Some(objection) = objection {
            return Err(io::Error::other(objection));
        }
        let (file, temporary) = Temporary::make(folder_of(&path), |name| File::create_new(name))?;
        if let Some(old) = old {
            // Permissions are copied before any byte is written, so a private file stays private.
            // That fails on file systems that have no permissions.
            _ = file.set_permissions(old.permissions());
        }
        Ok(Self {
            file,
            temporary,
            path,
        })
    }

    pub fn as_file(&self) -> &File {
        &self.file
    }

    pub fn commit(self) -> io::Result<()> {
        // Otherwise a power cut could leave the new name on an empty file.
        // The braces close the file before it is renamed.
        { self.file }.sync_all()?;
        (self.temporary).finish(|temporary| fs::rename(temporary, &self.path))?;
        // Syncing the folder makes the rename survive a power cut, on the systems that allow it.
        _ = File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// A hidden file or folder, which is removed when this is dropped or the process is told to end.
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    /// Calls `create` with a free name in `folder`.
    pub fn make<T>(
        folder: &Path,
        create: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, Self)> {
        if !folder.is_dir() {
            let cause = format!("there is no folder {}", folder.display());
            return Err(io::Error::new(io::ErrorKind::NotFound, cause));
        }
        let mut paths = unfinished();
        if IS_ABANDONED.load(Relaxed) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let (made, path) = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .disable_cleanup(true)
            .make_in(folder, create)
            // The full error names the temporary file, which the user never asked for.
            .map_err(|error| error.kind())?
            .into_parts();
        paths.insert(path.to_path_buf());
        Ok((made, Self(path.to_path_buf())))
    }

    #[cfg(feature = "game")]
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Calls `move_out` to put the contents in their place. [`abandon_all`] waits for it.
    pub fn finish(self, move_out: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let _not_abandoned = unfinished();
        move_out(&self.0)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut paths = unfinished();
        remove(&self.0);
        paths.remove(&self.0);
    }
}

fn remove(path: &Path) {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let parent = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_link_stays_and_the_file_behind_it_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        std::fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(std::fs::read(file).unwrap(), b"new");
    }

    #[test]
    fn a_private_file_stays_private_and_a_read_only_one_stays_as_it_is() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let set_mode = |mode| fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        fs::write(&path, "old").unwrap();
        set_mode(0o600);
        write(&path, |out| out.write_all(b"new")).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);

        set_mode(0o444);
        let refusal = write(&path, |out| out.write_all(b"newer")).unwrap_err();
        assert_eq!(refusal.to_string(), "it is read-only");
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_pipe_is_written_to_and_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(
            std::process::Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        let received = std::thread::scope(|scope| {
            let reader = scope.spawn(|| std::fs::read(&pipe).unwrap());
            write(&pipe, |out| out.write_all(b"new")).unwrap();
            reader.join().unwrap()
        });
        assert_eq!(received, b"new");
        assert!(pipe.exists() && !pipe.is_file());
    }
}
