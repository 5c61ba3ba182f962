//! Finds a free name, and moves a file out of the way.

use std::io;
use std::path::{Path, PathBuf};

use super::files;

/// Renames a file that we cannot use to `NAME.kept-N`, so that saving will not overwrite it.
pub(crate) fn keep_aside(path: &Path) -> io::Result<PathBuf> {
    let kept = first_free((1..).map(|n| path.with_added_extension(format!("kept-{n}"))));
    files::rename(path, &kept)?;
    Ok(kept)
}

/// Returns the first of an endless list of `names` that no file has yet.
pub(crate) fn first_free(mut names: impl Iterator<Item = PathBuf>) -> PathBuf {
    names.find(|path| !files::exists(path)).unwrap_or_default()
}
