//! Writes a file whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Fills a temporary file beside `path`, then renames it over `path`.
///
/// If `fill` fails, the temporary file is removed and an existing `path` is untouched.
pub(crate) fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&mut std::fs::File>) -> Result<(), E>,
) -> Result<(), E> {
    // Renaming over a link would cut it, and leave the file that it leads to as it was.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut temporary = beside(path)?;
    let mut writer = BufWriter::with_capacity(1 << 16, temporary.as_file_mut());
    fill(&mut writer)?;
    writer.flush()?;
    drop(writer);
    temporary.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// An empty temporary file in the folder of `path`, to `persist` there once it is complete.
pub(crate) fn beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // The rename would put a file in the place of a pipe, or of a device such as /dev/null.
    if path
        .metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
    {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    // `make_in` with a plain `File` keeps the permissions that any new file would get.
    tempfile::Builder::new()
        .prefix(".thunderhead-")
        .make_in(path.parent().unwrap_or(path), |name| {
            std::fs::File::create_new(name)
        })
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
    fn a_pipe_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(
            std::process::Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        assert!(write(&pipe, |out| out.write_all(b"new")).is_err());
        assert!(pipe.exists() && !pipe.is_file());
    }
}
