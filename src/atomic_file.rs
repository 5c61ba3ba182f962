//! Writes a file whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

const BUFFER_BYTES: usize = 1 << 16;

/// Fills a temporary file beside `path`, then renames it over `path`.
///
/// If `fill` fails, the temporary file is removed and an existing `path` is untouched.
pub(crate) fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&mut File>) -> Result<(), E>,
) -> Result<(), E> {
    let fill = |file: &mut File| {
        let mut writer = BufWriter::with_capacity(BUFFER_BYTES, file);
        fill(&mut writer)?;
        Ok::<_, E>(writer.flush()?)
    };
    if is_stream(path) {
        return fill(&mut File::create(path)?);
    }
    // Renaming over a link would cut it, and leave the file that it leads to as it was.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut temporary = beside(path)?;
    fill(temporary.as_file_mut())?;
    temporary.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Finds out before long work whether [`write()`] could take its result.
pub(crate) fn check(path: &Path) -> io::Result<()> {
    if is_stream(path) {
        Ok(())
    } else {
        beside(path).map(drop)
    }
}

/// A pipe, or a device such as /dev/stdout. A rename would put a file in its place.
fn is_stream(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// An empty temporary file in the folder of `path`, to `persist` there once it is complete.
pub(crate) fn beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    if is_stream(path) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    // `make_in` with a plain `File` keeps the permissions that any new file would get.
    tempfile::Builder::new()
        .prefix(".thunderhead-")
        .make_in(path.parent().unwrap_or(path), |name| File::create_new(name))
        // The full error names the temporary file, which the user never asked for.
        .map_err(|error| error.kind().into())
}

/// The first of an endless list of `names` that no file has yet.
pub(crate) fn first_free(mut names: impl Iterator<Item = PathBuf>) -> PathBuf {
    names.find(|path| !path.exists()).unwrap_or_default()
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
