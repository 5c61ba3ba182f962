//! Reads and writes pattern files.

pub(super) mod apgcode;
mod bands;
mod detect;
mod gzip;
mod header;
mod life_105;
mod life_106;
mod macrocell;
mod mcell;
mod plaintext;
mod rle;
mod source;
mod states;
pub(super) mod text;

use std::io::Write;
use std::path::Path;

use super::Universe;
use super::error::{ErrorKind, Result};
use super::quadtree::Planes;
use super::rule::Law;
use crate::support::atomic_file;
pub(super) use detect::starts_pattern;

/// A file format that a [`Universe`] can be written in. Reading tells the format by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`, with Golly's line for position and generation.
    Rle,
    /// A picture in `.` and `O`, `.cells`. It has no place for position or generation.
    Plaintext,
    /// A list of coordinates, `.lif`. It has no place for comments or generation.
    Life106,
    /// Golly's quadtree, `.mc`, which holds a pattern of any size.
    Macrocell,
}

impl Format {
    /// The format that a file's extension names, with or without a further `.gz`.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.to_string_lossy().to_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.') {
            Some((_, "rle")) => Ok(Self::Rle),
            Some((_, "cells" | "txt")) => Ok(Self::Plaintext),
            Some((_, "lif" | "life")) => Ok(Self::Life106),
            Some((_, "mc")) => Ok(Self::Macrocell),
            _ => Err(ErrorKind::Unsupported
                .because("the name must end in .rle, .cells, .lif or .mc, which .gz may follow")
                .at(path.display())),
        }
    }
}

/// What a file says about its pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    /// What the reader has to say about the file. It is not saved.
    pub warnings: Vec<String>,
}

impl Notes {
    const MAX_COMMENTS: usize = 1_000_000;

    fn add_comment(&mut self, comment: &str) -> Result<()> {
        if self.comments.len() == Self::MAX_COMMENTS {
            return Err(ErrorKind::TooBig.because(format!(
                "a pattern may have {} lines of comments",
                Self::MAX_COMMENTS
            )));
        }
        // One space belongs to the marker. More may align a table or a drawing.
        self.comments.push(
            comment
                .strip_prefix(' ')
                .unwrap_or(comment)
                .trim_end()
                .to_owned(),
        );
        Ok(())
    }

    /// Takes a line that starts with `#`, or a bare title, as name, author or comment.
    fn add_line(&mut self, line: &str) -> Result<()> {
        let (marker, text) = text::marker(line);
        match marker {
            Some('N') if self.name.is_none() => self.name = text::non_empty(text),
            Some('O') if self.author.is_none() => self.author = text::non_empty(text),
            _ => self.add_comment(text)?,
        }
        Ok(())
    }

    /// Writes name, author and comments, each line after its marker so that it stays a comment.
    fn write(&self, [name, author, comment]: [&str; 3], out: &mut impl Write) -> Result<()> {
        let named = self
            .name
            .iter()
            .map(|text| (name, text))
            .chain(self.author.iter().map(|text| (author, text)));
        for (marker, text) in named.chain(self.comments.iter().map(|text| (comment, text))) {
            for line in text.split(['\n', '\r']) {
                writeln!(out, "{}", format!("{marker}{line}").trim_end())?;
            }
        }
        Ok(())
    }
}

impl Universe {
    /// Writes the pattern. One that is too big for the format is refused before the first byte.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        match format {
            Format::Rle => rle::write(self, &mut out),
            Format::Plaintext => plaintext::write(self, &mut out),
            Format::Life106 => life_106::write(self, &mut out),
            Format::Macrocell => macrocell::write(self, &mut out),
        }?;
        Ok(out.flush()?)
    }

    /// The same below the rule's table, if it needs one, so that it opens where that file is not.
    #[cfg(feature = "game")]
    pub(crate) fn write_with_rule(&self, format: Format, mut out: impl Write) -> Result<()> {
        out.write_all(self.rule.file_text().unwrap_or_default().as_bytes())?;
        self.write(format, out)
    }

    /// What `format` loses of this pattern, or why Golly could not open it, and what to choose instead.
    pub(crate) fn warning_for(&self, format: Format) -> Option<&'static str> {
        const MAX_RLE_COORDINATE: i64 = i32::MAX as i64;
        let corners = [-1, 1].map(|side| (side * MAX_RLE_COORDINATE, side * MAX_RLE_COORDINATE));
        let reach = super::Rect::spanning(corners[0], corners[1]);
        let is_far = self.extent().is_some_and(|bounds| {
            !reach.encloses(bounds) || bounds.width.max(bounds.height) > MAX_RLE_COORDINATE as u64
        });
        match format {
            Format::Macrocell if self.rule.alternates() => Some(
                "Golly cannot open a macrocell under a rule with B0 and without S8: for Golly, save it as .rle",
            ),
            Format::Macrocell if matches!(self.rule.law, Law::Range(_)) => Some(
                "Golly cannot open a macrocell under Larger than Life: for Golly, save it as .rle",
            ),
            Format::Plaintext | Format::Life106 if self.cells.planes().len() > 1 => Some(
                "this format holds only the live cells: to keep the marks, save it as .rle or .mc",
            ),
            Format::Rle | Format::Life106 if is_far => Some(
                "Golly cannot read positions past 32 bits in this format: for Golly, save it as .mc",
            ),
            _ => None,
        }
    }

    /// The pattern as RLE, for the clipboard.
    #[cfg(feature = "game")]
    pub(crate) fn to_rle(&self) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(Format::Rle, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Saves in the [`Format`] that the extension names, gzipped after `.gz`, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with(path.as_ref(), &super::Progress::default())
    }

    /// Like [`save`](Self::save), but another thread can cancel it, which leaves no file behind.
    pub(crate) fn save_with(&self, path: &Path, progress: &super::Progress) -> Result<()> {
        let fill = self.filler_for(path, progress)?;
        let saved = atomic_file::write(path, |file| fill(file));
        saved.map_err(|error| {
            progress
                .check()
                .err()
                .unwrap_or_else(|| error.at(path.display()))
        })
    }

    /// Gives what writes the contents of a file of this name.
    pub(crate) fn filler_for(
        &self,
        path: &Path,
        progress: &super::Progress,
    ) -> Result<impl FnOnce(&mut dyn Write) -> Result<()>> {
        let format = Format::from_path(path)?;
        let gzipped = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        Ok(move |inner: &mut dyn Write| {
            let file = Cancellable { inner, progress };
            if gzipped {
                gzip::pack(file, |text| self.write(format, text))
            } else {
                self.write(format, file)
            }
        })
    }
}

/// A writer that fails once its work is cancelled.
struct Cancellable<'a, W> {
    inner: W,
    progress: &'a super::Progress,
}

impl<W: Write> Write for Cancellable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.progress.check().map_err(std::io::Error::other)?;
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.inner.flush()
    }
}

impl Universe {
    /// The live cells, for a format that knows no other states.
    fn in_two_states(&self, format: &str) -> Result<Planes> {
        if self.cells.planes().len() > 1 && !self.rule.has_history() {
            let cause = format!("{format} holds only two states: save the pattern as .rle or .mc");
            return Err(ErrorKind::Unsupported.because(cause));
        }
        Ok(self.live().clone().into())
    }
}

fn too_big_for(format: &str) -> super::Error {
    ErrorKind::TooBig.because(format!(
        "the pattern is too big for {format}: save it as a macrocell (.mc) file"
    ))
}
