//! Packs and unpacks gzip, and refuses a decompression bomb.

use std::io::{self, BufWriter, Read, Write};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::too_big_for;
use crate::automaton::error::{ErrorKind, Result};
use crate::support::text::check_size;

const MIB: usize = 1 << 20;
pub(super) const MAGIC: &[u8] = &[0x1f, 0x8b];
/// Any stream may unpack to this many bytes, of which `SLOW_ALLOWANCE` may be slow to parse.
const ALLOWANCE: usize = 100 * MIB;
const SLOW_ALLOWANCE: usize = 2_000_000;
/// Past either allowance, a stream may unpack to this many times its packed size. Random soups
/// reach a ratio of 4, and a decompression bomb 1,000.
const MAX_RATIO: usize = 50;

/// Counts the bytes on the unpacked side of a stream.
#[derive(Default)]
struct UnpackedSize {
    bytes: usize,
    slow_bytes: usize,
}

impl UnpackedSize {
    fn add(&mut self, bytes: &[u8]) {
        // Line ends, row ends and all other bytes outside printable ASCII are slow to parse.
        let is_slow = |byte: &&u8| **byte == b'$' || !(b' '..=b'~').contains(byte);
        self.bytes += bytes.len();
        self.slow_bytes += bytes.iter().filter(is_slow).count();
    }

    fn is_bomb(&self, packed_bytes: usize) -> bool {
        (self.bytes > ALLOWANCE || self.slow_bytes > SLOW_ALLOWANCE)
            && self.bytes / MAX_RATIO > packed_bytes
    }
}

pub(super) fn unpack(packed: &[u8], max_mib: usize) -> Result<Vec<u8>> {
    let mut decoder = MultiGzDecoder::new(packed);
    let mut bytes = Vec::new();
    let mut unpacked = UnpackedSize::default();
    let damaged = |error| {
        ErrorKind::Malformed.because(format!("the gzip data is damaged or cut short ({error})"))
    };
    loop {
        let mut piece = decoder.by_ref().take(MIB as u64);
        if piece.read_to_end(&mut bytes).map_err(damaged)? == 0 {
            return Ok(bytes);
        }
        check_size(bytes.len() as u64, max_mib)?;
        unpacked.add(&bytes[unpacked.bytes..]);
        if unpacked.is_bomb(packed.len() - decoder.get_ref().len()) {
            return Err(ErrorKind::TooBig.because(format!(
                "the gzip data is too big: it unpacks to over {MAX_RATIO} times its size. If it is a pattern, unpack it first"
            )));
        }
    }
}

/// Packs what `fill` writes, unless [`unpack`] would take the result for a bomb.
pub(super) fn pack<W: Write>(
    out: W,
    fill: impl FnOnce(&mut BufWriter<Packer<W>>) -> Result<()>,
) -> Result<()> {
    let mut text = BufWriter::new(Packer {
        encoder: GzEncoder::new(Vec::new(), Compression::default()),
        out,
        unpacked: UnpackedSize::default(),
        packed_bytes: 0,
    });
    let filled = fill(&mut text).and_then(|()| Ok(text.flush()?));
    let (mut packer, _) = text.into_parts();
    if filled.is_err() && packer.unpacked.is_bomb(packer.packed_bytes) {
        return Err(too_big_for("gzip"));
    }
    filled?;
    Ok(packer.out.write_all(&packer.encoder.finish()?)?)
}

pub(super) struct Packer<W> {
    encoder: GzEncoder<Vec<u8>>,
    out: W,
    unpacked: UnpackedSize,
    packed_bytes: usize,
}

impl<W: Write> Write for Packer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The count runs ahead of the encoder, so this is a little stricter than a reader is.
        self.unpacked.add(bytes);
        if self.unpacked.is_bomb(self.packed_bytes) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.encoder.write_all(bytes)?;
        let packed = self.encoder.get_mut();
        self.packed_bytes += packed.len();
        self.out.write_all(packed.drain(..).as_slice())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
