//! Gets a pattern from a file, a stream, a name or a text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use flate2::bufread::MultiGzDecoder;

use super::{apgcode, detect};
use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::pages::Pages;
use crate::automaton::{Bundled, Rule, Universe};

const MIB: usize = 1 << 20;
const MAX_BYTES: usize = 2048 * MIB;
/// Any gzip stream may unpack to this many bytes, and to this many of them that are slow to read.
const GZIP_ALLOWANCE: usize = 100 * MIB;
const GZIP_SLOW_BYTES: usize = 2_000_000;
/// Past either it may grow this many times. Soups reach 4, and a bomb 1,000.
const MAX_GZIP_RATIO: usize = 50;
const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

impl Universe {
    /// Reads a pattern in any supported format, gzipped or not. For a text, use [`str::parse`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        read_bytes(bytes, None)
    }

    /// Reads a pattern file. Its content tells the format, not its name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        read_file(path.as_ref(), None)
    }

    /// Opens a command's `PATTERN`: a file, a bundled pattern's name, an apgcode, or `-` for
    /// standard input. A `rule` replaces the pattern's own, as if the file had named it.
    pub(crate) fn from_argument(pattern: impl AsRef<Path>, rule: Option<Rule>) -> Result<Self> {
        let path = pattern.as_ref();
        let word = path.to_string_lossy();
        if word == "-" {
            return read_stream(io::stdin().lock(), rule)
                .map_err(|error| error.at("standard input"));
        }
        if path.is_dir() || path.try_exists().is_ok_and(|exists| !exists) {
            if let Some(bundled) = Bundled::named(&word) {
                return read_text(bundled.rle(), rule).map_err(|error| error.at(word));
            }
            if apgcode::is_code(&word) {
                return apgcode::read(&word, rule);
            }
            if !path.is_dir() {
                let cause = "no such file, and no bundled pattern has that name (`thunderhead evolve --list` shows them)";
                return Err(ErrorKind::Io.because(cause).at(word));
            }
        }
        read_file(path, rule)
    }
}

impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_text(text, None)
    }
}

fn read_text(text: &str, rule: Option<Rule>) -> Result<Universe> {
    detect::reader_for(text)?(text, rule)
}

fn read_bytes(bytes: &[u8], rule: Option<Rule>) -> Result<Universe> {
    let unpacked = bytes
        .starts_with(GZIP_MAGIC)
        .then(|| gunzip(bytes))
        .transpose()?;
    let (text, ..) = encoding_rs::UTF_8.decode(unpacked.as_deref().unwrap_or(bytes));
    read_text(&text, rule)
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

fn gunzip(packed: &[u8]) -> Result<Vec<u8>> {
    let mut decoder = MultiGzDecoder::new(packed);
    let mut bytes = Vec::new();
    let damaged = |error| {
        ErrorKind::Malformed.because(format!("the gzip data is damaged or cut short ({error})"))
    };
    let mut slow_bytes = 0;
    loop {
        let start = bytes.len();
        if decoder
            .by_ref()
            .take(MIB as u64)
            .read_to_end(&mut bytes)
            .map_err(damaged)?
            == 0
        {
            return Ok(bytes);
        }
        check_size(bytes.len())?;
        slow_bytes += bytes[start..].iter().filter(|&&byte| is_slow(byte)).count();
        let consumed = packed.len() - decoder.get_ref().len();
        if (bytes.len() > GZIP_ALLOWANCE || slow_bytes > GZIP_SLOW_BYTES)
            && bytes.len() / MAX_GZIP_RATIO > consumed
        {
            return Err(ErrorKind::TooBig.because(format!(
                "the gzip data is too big: it unpacks to over {MAX_GZIP_RATIO} times its size. If it is a pattern, unpack it first"
            )));
        }
    }
}

/// The end of a line or of a row, or anything else but printable ASCII.
fn is_slow(byte: u8) -> bool {
    byte == b'$' || !(b' '..=b'~').contains(&byte)
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_BYTES {
        return Err(ErrorKind::TooBig.because(format!(
            "the file is too big: the limit is {} MiB",
            MAX_BYTES / MIB
        )));
    }
    Ok(())
}
