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

/// Renames `board.mc` to `board-1.mc`, after that has become `board-2.mc`, and so on up to 9.
pub(crate) fn rotate(path: &Path) -> io::Result<()> {
    const KEPT: u32 = 9;
    let [stem, extension] = [path.file_stem(), path.extension()].map(Option::unwrap_or_default);
    let numbered =
        |n| path.with_file_name(format!("{}-{n}.{}", stem.display(), extension.display()));
    for n in (1..KEPT).rev().filter(|&n| files::exists(&numbered(n))) {
        files::rename(&numbered(n), &numbered(n + 1))?;
    }
    files::rename(path, &numbered(1))
}

/// Returns the first of an endless list of `names` that no file has yet.
pub(crate) fn first_free(mut names: impl Iterator<Item = PathBuf>) -> PathBuf {
    names.find(|path| !files::exists(path)).unwrap_or_default()
}
