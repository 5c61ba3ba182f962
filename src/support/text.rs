//! Reads the text of a user's file, whichever editor or system saved it.

use std::borrow::Cow;
use std::io::{self, Read};

/// Reads all of `source` as [tidy] text, or refuses it if it is longer than `max_mib` mebibytes.
pub(crate) fn read(source: impl Read, max_mib: usize) -> io::Result<String> {
    Ok(tidy(&decode(&read_bytes(source, max_mib)?)))
}

/// Reads all of `source`, or refuses it if it is longer than `max_mib` mebibytes.
pub(crate) fn read_bytes(source: impl Read, max_mib: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let limit = (max_mib as u64) << 20;
    source.take(limit + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, max_mib)?;
    Ok(bytes)
}

/// Refuses a file of more than `max_mib` mebibytes.
pub(crate) fn check_size(bytes: u64, max_mib: usize) -> io::Result<()> {
    if bytes > (max_mib as u64) << 20 {
        let cause = format!("the file is too big: the limit is {max_mib} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(())
}

/// Decodes UTF-8, or the UTF-16 that a byte order mark announces.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Ends every line with `\n`, and undoes the special spaces of web pages and word processors.
pub(crate) fn tidy(text: &str) -> String {
    let plain = |character| match character {
        '\r' => Some('\n'),
        '\u{a0}' | '\u{202f}' => Some(' '),
        '\u{200b}' | '\u{feff}' | '\u{1a}' => None,
        other => Some(other),
    };
    let text = text.replace("\r\n", "\n");
    text.chars().filter_map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = "\u{feff}é =\u{a0}1\r\nb\r\n".encode_utf16();
        let utf16 = Vec::from_iter(utf16.flat_map(u16::to_le_bytes));
        for bytes in [
            "é = 1\nb\n".as_bytes(),
            "\u{feff}é = 1\rb\r".as_bytes(),
            &utf16,
        ] {
            assert_eq!(read(bytes, 1).unwrap(), "é = 1\nb\n");
        }
    }

    #[test]
    fn an_endless_source_is_refused_at_the_limit() {
        assert_eq!(
            read(io::repeat(b'a').take(1 << 20), 1).unwrap().len(),
            1 << 20
        );
        let refusal = read(io::repeat(b'a'), 1).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "the file is too big: the limit is 1 MiB"
        );
    }
}
