//! A link to a scene: names and values after `?`, and the contents of a file after `#`.

use std::fmt::Display;
use std::io::{self, Read, Write};

use anyhow::{Context, Result, bail, ensure};

use crate::platform::packing;

/// The prefix that marks a packed file, and gives the version of its format.
const PACKED: &str = "v1=";
const MAX_FILE_MIB: usize = 8;
/// The longest address that Firefox opens.
const MAX_LENGTH: usize = 1 << 20;
const TOO_BIG: &str = "it is too big for a link, so save it as a file";

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Link {
    /// The names and values of the query. A switch has an empty value.
    pub values: Vec<(String, String)>,
    /// The part after `#`, still packed or escaped.
    fragment: String,
}

impl Link {
    /// Splits an address into the page's own address and the link that follows it.
    pub fn parse(address: &str) -> (&str, Self) {
        let (rest, fragment) = address.split_once('#').unwrap_or((address, ""));
        let (page, query) = rest.split_once('?').unwrap_or((rest, ""));
        let link = Self {
            values: form_urlencoded::parse(query.as_bytes())
                .into_owned()
                .collect(),
            fragment: fragment.into(),
        };
        (page, link)
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.values.push((name.into(), value.to_string()));
        self
    }

    pub fn with_switch(self, name: &str, is_on: bool) -> Self {
        if is_on { self.with(name, "") } else { self }
    }

    /// Adds the file that `fill` writes, or fails if it is too big for a link.
    pub fn with_file(self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        // A slice refuses what does not fit, and so ends a long write early.
        let mut file = io::Cursor::new(vec![0; MAX_FILE_MIB << 20].into_boxed_slice());
        fill(&mut file).ok().context(TOO_BIG)?;
        let packed = packing::pack(&file.get_ref()[..file.position() as usize])?;
        let fragment = format!("{PACKED}{packed}");
        ensure!(fragment.len() < MAX_LENGTH, TOO_BIG);
        Ok(Self { fragment, ..self })
    }

    /// Returns what follows `#`, unpacked. It may also be plain text, such as RLE typed into the
    /// address.
    pub fn file(&self) -> Result<Option<Vec<u8>>> {
        let plain = Vec::from_iter(percent_encoding::percent_decode_str(&self.fragment));
        let Some(packed) = plain.strip_prefix(PACKED.as_bytes()) else {
            if let [b'v', b'2'..=b'9', b'=', ..] = plain[..] {
                bail!("it is from a newer Thunderhead");
            }
            return Ok((!plain.is_empty()).then_some(plain));
        };
        let mut file = Vec::new();
        let limit = (MAX_FILE_MIB << 20) as u64 + 1;
        let read = packing::unpack(packed).and_then(|it| it.take(limit).read_to_end(&mut file));
        let length = read.ok().context("it is damaged or cut short")?;
        ensure!(
            length <= MAX_FILE_MIB << 20,
            "it unpacks to more than {MAX_FILE_MIB} MiB"
        );
        Ok(Some(file))
    }

    pub fn address(&self, page: &str, scene: &str) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("scene", scene);
        for (name, value) in &self.values {
            match value.as_str() {
                "" => query.append_key_only(name),
                value => query.append_pair(name, value),
            };
        }
        let mark = if self.fragment.is_empty() { "" } else { "#" };
        format!("{page}?{}{mark}{}", query.finish(), self.fragment)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn holding(file: &[u8]) -> Result<Link> {
        Link::default().with_file(|out| Ok(out.write_all(file)?))
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(200))]

        #[test]
        fn any_text_and_any_file_come_back_from_the_address(value: String, file: Vec<u8>) {
            let address = holding(&file).unwrap().with("rule", &value).address("p", "life");
            prop_assert!(!address.contains(['<', '>', '"', ' ', '\'']));
            let (page, link) = Link::parse(&address);
            prop_assert_eq!((page, &link.values[1].1), ("p", &value));
            prop_assert_eq!(link.file().unwrap(), Some(file));
        }
    }

    /// The link's fragment was made by `printf '3o!' | gzip -n | basenc --base64url`.
    #[test]
    fn a_link_of_version_1_opens() {
        let (_, link) = Link::parse("p#v1=H4sIAAAAAAAAAzPOVwQA7eVgdwMAAAA");
        assert_eq!(link.file().unwrap().unwrap(), b"3o!");
    }

    #[test]
    fn a_link_that_is_cut_short_anywhere_says_so() {
        let address = holding(b"bo$2bo$3o!").unwrap().address("p", "life");
        for end in address.find(PACKED).unwrap() + PACKED.len()..address.len() {
            let error = Link::parse(&address[..end]).1.file().unwrap_err();
            assert_eq!(error.to_string(), "it is damaged or cut short");
        }
    }

    #[test]
    fn a_file_past_the_limit_is_neither_packed_nor_unpacked() {
        let big = vec![b'o'; (MAX_FILE_MIB << 20) + 1];
        assert_eq!(holding(&big).unwrap_err().to_string(), TOO_BIG);
        let address = format!("#v1={}", packing::pack(&big).unwrap());
        let error = Link::parse(&address).1.file().unwrap_err();
        assert_eq!(error.to_string(), "it unpacks to more than 8 MiB");
    }
}
