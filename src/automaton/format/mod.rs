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
mod notes;
mod open;
mod pasted_rules;
mod plaintext;
mod rle;
mod save;
mod states;
mod text;

use std::path::Path;

use super::error::{Error, ErrorKind, Result};
use super::quadtree::Planes;
use super::universe::Universe;
pub(super) use text::apgcode_strips;

/// A file format that a [`Universe`] can be written in. Reading tells the format by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`, with Golly's line for position and generation.
    Rle,
    /// A picture in `.` and `O`, `.cells`. It has no place for position or generation.
    Plaintext,
    /// A list of coordinates, `.lif`. It has no place for the generation.
    Life106,
    /// Golly's quadtree, `.mc`, which holds a pattern of any size.
    Macrocell,
}

impl Format {
    /// Returns the format that a file's extension names, with or without a further `.gz`.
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

impl Universe {
    /// Returns the live cells for a format of two states, or fails if other states would be lost.
    fn in_two_states(&self, format: &str) -> Result<Planes> {
        if self.cells.planes().len() > 1 && !self.rule.has_history() {
            let cause = format!("{format} holds only two states: save the pattern as .rle or .mc");
            return Err(ErrorKind::Unsupported.because(cause));
        }
        Ok(self.live().clone().into())
    }
}

fn too_big_for(format: &str) -> Error {
    ErrorKind::TooBig.because(format!(
        "the pattern is too big for {format}: save it as a macrocell (.mc) file"
    ))
}
