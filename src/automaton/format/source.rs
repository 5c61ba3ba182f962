//! Gets a pattern from a file, a stream, a name or a text.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::{apgcode, detect, gzip};
use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::pages::Pages;
use crate::automaton::soups::Soup;
use crate::automaton::{Bundled, RuleFinder, Universe};

pub(super) const MIB: usize = 1 << 20;
const MAX_BYTES: usize = 2048 * MIB;

impl Universe {
    /// Reads a pattern in any supported format, gzipped or not. For a text, use [`str::parse`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        read_bytes(bytes, &RuleFinder::default())
    }

    /// Reads a pattern file. Its content tells the format, not its name.
    ///
    /// A `.rule` file that it needs is looked for beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        read_file(path.as_ref(), &RuleFinder::default())
    }

    /// As [`open`](Self::open), but a `.rule` file is also looked for in the folder `rules`.
    pub fn open_with_rules(path: impl AsRef<Path>, rules: impl AsRef<Path>) -> Result<Self> {
        let finder = RuleFinder {
            folders: vec![rules.as_ref().into()],
            ..RuleFinder::default()
        };
        read_file(path.as_ref(), &finder)
    }

    pub(crate) fn open_with(path: &Path, finder: &RuleFinder) -> Result<Self> {
        read_file(path, finder)
    }

    pub(crate) fn read(stream: impl Read, finder: &RuleFinder) -> Result<Self> {
        read_stream(stream, finder)
    }
}

impl Bundled {
    /// The bundled pattern of this name, or the soup or the object of this code, if `word` is one of these.
    pub(crate) fn or_code(word: &str, finder: &RuleFinder) -> Option<Result<Universe>> {
        match Self::named(word) {
            Some(bundled) => Some(detect::read(bundled.rle(), finder).map_err(|e| e.at(word))),
            None if apgcode::is_code(word) => Some(apgcode::read(word, finder.replacement)),
            None => Soup::from_code(word, finder).map(|soup| soup?.universe()),
        }
    }
}

impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        detect::read(text, &RuleFinder::default())
    }
}

fn read_bytes(bytes: &[u8], finder: &RuleFinder) -> Result<Universe> {
    let unpacked = bytes
        .starts_with(gzip::MAGIC)
        .then(|| gzip::unpack(bytes))
        .transpose()?;
    let (text, ..) = encoding_rs::UTF_8.decode(unpacked.as_deref().unwrap_or(bytes));
    detect::read(&text, finder)
}

fn read_file(path: &Path, finder: &RuleFinder) -> Result<Universe> {
    let read = || {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return read_stream(file, finder);
        }
        let size = metadata.len().try_into().unwrap_or(usize::MAX);
        check_size(size)?;
        let mut bytes = Pages::new(size)?;
        file.read_exact(&mut bytes)?;
        read_bytes(&bytes, &finder.beside(path))
    };
    read().map_err(|error| error.at(path.display()))
}

fn read_stream(stream: impl Read, finder: &RuleFinder) -> Result<Universe> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len())?;
    read_bytes(&bytes, finder)
}

pub(super) fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_BYTES {
        return Err(ErrorKind::TooBig.because(format!(
            "the file is too big: the limit is {} MiB",
            MAX_BYTES / MIB
        )));
    }
    Ok(())
}
