//! Turns a file into short, plain text for a link or a browser's storage: gzip, then base64url.

use std::io::{self, Cursor, Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

pub(crate) fn pack(file: &[u8]) -> io::Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(file)?;
    Ok(BASE64.encode(encoder.finish()?))
}

/// Returns a stream, so that the caller can limit how much is unpacked.
pub(crate) fn unpack(packed: &[u8]) -> io::Result<impl Read + use<>> {
    let gzipped = BASE64.decode(packed).map_err(io::Error::other)?;
    Ok(GzDecoder::new(Cursor::new(gzipped)))
}
