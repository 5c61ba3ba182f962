//! Opens a pattern from a file, a stream or a text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::{detect, gzip};
use crate::automaton::RuleFinder;
use crate::automaton::error::{Error, Result};
use crate::automaton::pages::Pages;
use crate::automaton::universe::Universe;
use crate::support::text;

const MAX_MIB: usize = 2048;

impl Universe {
    /// Reads a pattern in any supported format, gzipped or not. For a text, use [`str::parse`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        read_bytes(bytes, &RuleFinder::default())
    }

    /// Reads a pattern file. Its content tells the format, not its name.
    ///
    /// A `.rule`, `.table` or `.tree` file that it needs is looked for beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path.as_ref(), &RuleFinder::default())
    }

    /// Reads a pattern file like [`open`](Self::open), and also looks for its rule's file in the
    /// folder `rules`.
    pub fn open_with_rules(path: impl AsRef<Path>, rules: impl AsRef<Path>) -> Result<Self> {
        let finder = RuleFinder {
            folders: vec![rules.as_ref().into()],
            ..RuleFinder::default()
        };
        Self::open_with(path.as_ref(), &finder)
    }

    pub(crate) fn open_with(path: &Path, finder: &RuleFinder) -> Result<Self> {
        let read = || {
            let mut file = File::open(path)?;
            let metadata = file.metadata()?;
            if !metadata.is_file() {
                return Self::read(file, finder);
            }
            text::check_size(metadata.len(), MAX_MIB)?;
            let mut bytes = Pages::new(metadata.len() as usize)?;
            file.read_exact(&mut bytes)?;
            read_bytes(&bytes, &finder.beside(path))
        };
        read().map_err(|error| error.at(path.display()))
    }

    pub(crate) fn read(stream: impl Read, finder: &RuleFinder) -> Result<Self> {
        read_bytes(&text::read_bytes(stream, MAX_MIB)?, finder)
    }
}

impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        detect::read(text, &RuleFinder::default())
    }
}

fn read_bytes(bytes: &[u8], finder: &RuleFinder) -> Result<Universe> {
    let is_gzipped = bytes.starts_with(gzip::MAGIC);
    let unpacked = is_gzipped
        .then(|| gzip::unpack(bytes, MAX_MIB))
        .transpose()?;
    // The readers cope with any line end and space, so a text of gigabytes is not copied to tidy it.
    let text = text::decode(unpacked.as_deref().unwrap_or(bytes));
    let mut universe = detect::read(&text, finder)?;
    if matches!(&text, Cow::Owned(text) if text.contains(char::REPLACEMENT_CHARACTER)) {
        universe
            .notes
            .left_out
            .get_or_insert("letters that are not UTF-8");
    }
    Ok(universe)
}
