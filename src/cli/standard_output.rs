//! Prints a command's result.

use std::io::{self, BufWriter, Write};

use anyhow::Context;

const BUFFER_BYTES: usize = 1 << 16;

/// Prints what `write` writes. It is no error if the reader, such as `head`, leaves early.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    print_while_read(write).map(drop)
}

/// Prints like [`print()`], and tells whether the reader is still there.
pub(crate) fn print_while_read(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<bool> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        printed => printed
            .map(|()| true)
            .context("cannot write to standard output"),
    }
}
