//! Reads the value of `maze --export`, whose extension chooses the format.

use std::path::PathBuf;

/// The place and format in which mazes are written.
#[derive(Clone)]
pub(super) enum Export {
    /// All mazes go into one file.
    Pdf(PathBuf),
    /// Each maze goes into its own file or, without a path, to standard output.
    Each(Format, Option<PathBuf>),
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Text,
    Png,
    Svg,
}

impl Export {
    pub(super) fn new(path: PathBuf) -> Result<Self, &'static str> {
        let is_file = path.as_os_str() != "-";
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            _ if !is_file => Format::Text,
            Some("txt") => Format::Text,
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            Some("pdf") => return Ok(Self::Pdf(path)),
            _ => {
                return Err(
                    "the name must end in .pdf, .png, .svg or .txt, or be - to print the maze",
                );
            }
        };
        Ok(Self::Each(format, is_file.then_some(path)))
    }
}
