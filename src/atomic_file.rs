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
    // `make_in` with a plain `File` keeps the permissions that any new file would get.
    tempfile::Builder::new()
        .prefix(".thunderhead-")
        .make_in(path.parent().unwrap_or(path), |name| {
            std::fs::File::create_new(name)
        })
        .map_err(|error| error.kind().into())
}

/// The first of an endless list of `names` that no file has yet.
pub(crate) fn first_free(mut names: impl Iterator<Item = PathBuf>) -> PathBuf {
    names.find(|path| !path.exists()).unwrap_or_default()
}
