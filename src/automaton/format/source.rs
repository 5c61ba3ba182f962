//! Gets a pattern from a file, a stream, a name or a text.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::{apgcode, detect, gzip};
use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::pages::Pages;
use crate::automaton::{Bundled, Rule, Universe};

pub(super) const MIB: usize = 1 << 20;
const MAX_BYTES: usize = 2048 * MIB;

impl Universe {
    /// Reads a pattern in any supported format, gzipped or not. For a text, use [`str::parse`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        read_bytes(bytes, None)
    }

    /// Reads a pattern file. Its content tells the format, not its name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        read_file(path.as_ref(), None)
    }

    /// As [`open`](Self::open). A `rule` replaces the pattern's own, as if the file had named it.
    pub(crate) fn open_with(path: &Path, rule: Option<Rule>) -> Result<Self> {
        read_file(path, rule)
    }

    /// The same from a stream.
    pub(crate) fn read(stream: impl Read, rule: Option<Rule>) -> Result<Self> {
        read_stream(stream, rule)
    }
}

impl Bundled {
    /// The bundled pattern of this name, or the object of this apgcode, if `word` is either.
    pub(crate) fn or_apgcode(word: &str, rule: Option<Rule>) -> Option<Result<Universe>> {
        match Self::named(word) {
            Some(bundled) => Some(detect::read(bundled.rle(), rule).map_err(|e| e.at(word))),
            None => apgcode::is_code(word).then(|| apgcode::read(word, rule)),
        }
    }
}

impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        detect::read(text, None)
    }
}

fn read_bytes(bytes: &[u8], rule: Option<Rule>) -> Result<Universe> {
    let unpacked = bytes
        .starts_with(gzip::MAGIC)
        .then(|| gzip::unpack(bytes))
        .transpose()?;
    let (text, ..) = encoding_rs::UTF_8.decode(unpacked.as_deref().unwrap_or(bytes));
    detect::read(&text, rule)
}

fn read_file(path: &Path, rule: Option<Rule>) -> Result<Universe> {
    let read = || {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return read_stream(file, rule);
        }
        let size = metadata.len().try_into().unwrap_or(usize::MAX);
        check_size(size)?;
        let mut bytes = Pages::new(size)?;
        file.read_exact(&mut bytes)?;
        read_bytes(&bytes, rule)
    };
    read().map_err(|error| error.at(path.display()))
}

fn read_stream(stream: impl Read, rule: Option<Rule>) -> Result<Universe> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len())?;
    read_bytes(&bytes, rule)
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
