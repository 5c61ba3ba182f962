//! Reads settings files in the dialect of Python's configparser.
//!
//! Unlike the INI crates, this keeps each setting's line for messages, and takes a backslash at the
//! end of a line as plain text, which a Windows folder needs.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::support::{numbers, text};

const MAX_FILE_MIB: usize = 1;

/// The settings of one file, from whichever sections hold them.
///
/// A getter returns `None` for an absent key. Its errors name the file, the line and the key.
pub(crate) struct IniFile {
    path: PathBuf,
    settings: Vec<Setting>,
}

struct Setting {
    line: usize,
    key: String,
    value: String,
}

impl IniFile {
    /// Reads `path`, which must set at least one of the lower-case `keys`. Others are ignored.
    pub(crate) fn read(path: &Path, keys: &[&str]) -> Result<Self> {
        let text = std::fs::File::open(path)
            .and_then(|file| text::read(file, MAX_FILE_MIB))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(path, &text, keys)
    }

    fn parse(path: &Path, text: &str, keys: &[&str]) -> Result<Self> {
        let name = path.display();
        let mut settings = Vec::new();
        let mut past_title = false;
        for (line, content) in (1..).zip(text.lines().map(str::trim)) {
            if content.is_empty() || content.starts_with(['#', ';']) {
                continue;
            }
            if content.starts_with('[') && content.contains(']') {
                past_title = true;
            } else if let Some((key, value)) = content.split_once(['=', ':']) {
                let key = key.trim_end().to_lowercase();
                if keys.contains(&key.as_str()) {
                    past_title = true;
                    let value = bare(value.trim_start()).to_owned();
                    settings.push(Setting { line, key, value });
                }
            } else if past_title {
                bail!("{name}, line {line}: expected `key = value`, found `{content}`");
            }
        }
        ensure!(
            !settings.is_empty(),
            "{name}: found none of the settings {}",
            keys.join(", ")
        );
        let path = path.to_owned();
        Ok(Self { path, settings })
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.key == key)
    }

    /// Returns the text of `key`, without its quotes.
    pub(crate) fn text(&self, key: &str) -> Result<Option<String>> {
        self.get(key, "text", |value| Some(value.to_owned()))
    }

    /// Returns the whole number that `key` holds, which must lie in `range`.
    pub(crate) fn number(&self, key: &str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        self.read_with(key, |value| {
            numbers::whole(value, range).map_err(|error| error.about(key))
        })
    }

    /// Reads `key` as true or false, yes or no, on or off, 1 or 0.
    pub(crate) fn boolean(&self, key: &str) -> Result<Option<bool>> {
        self.get(key, "True or False", |value| {
            match value.to_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => Some(true),
                "false" | "no" | "off" | "0" => Some(false),
                _ => None,
            }
        })
    }

    /// Converts the value of `key`. If that fails, the error says what was `expected`.
    pub(crate) fn get<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        self.read_with(key, |value| {
            convert(value).ok_or_else(|| format!("{key} must be {expected}"))
        })
    }

    fn read_with<T>(
        &self,
        key: &str,
        convert: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let name = self.path.display();
        let mut matching = self.settings.iter().filter(|setting| setting.key == key);
        let Some(Setting { line, value, .. }) = matching.next() else {
            return Ok(None);
        };
        if let Some(again) = matching.find(|setting| setting.value != *value) {
            bail!(
                "{name}, line {}: {key} is `{}` here but `{value}` on line {line}; keep one",
                again.line,
                again.value
            );
        }
        convert(value)
            .map(Some)
            .map_err(|cause| anyhow!("{name}, line {line}: {cause} (found `{value}`)"))
    }
}

/// Strips a value of its quotes, or else of a comment that follows it.
fn bare(value: &str) -> &str {
    let quoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| value.strip_prefix(quote)?.split_once(quote));
    if let Some((inside, _)) = quoted {
        return inside;
    }
    let comment = value
        .match_indices(['#', ';'])
        .find(|(at, _)| value[..*at].ends_with(char::is_whitespace));
    comment.map_or(value, |(at, _)| value[..at].trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<IniFile> {
        IniFile::parse(
            Path::new("a.ini"),
            &text::tidy(text),
            &["width", "folder", "animate"],
        )
    }

    fn width(text: &str) -> Result<Option<u32>> {
        parse(text)?.number("width", 1..=99)
    }

    #[test]
    fn a_setting_reads_the_same_however_it_is_typed() {
        for text in [
            "[DEFAULT]\nwidth = 12\n",
            "[default]\r\nWIDTH: 12\r\n",
            "[Maze]\r; a note\rWidth=12",
            "My maze\n\n[DEFAULT]\n  # a note\n\twidth = 12  ; cells\n",
            "width = \"12\"\ncolour = red\nwidth = 12",
            "width\u{a0}=\u{a0}12\n\u{1a}",
        ] {
            assert_eq!(width(text).unwrap(), Some(12), "{text:?}");
        }
    }

    #[test]
    fn a_backslash_is_plain_text_even_at_the_end_of_a_line() {
        for value in [r"C:\new\", r#""C:\new\""#] {
            let file = parse(&format!("folder = {value}\nanimate = Yes\n")).unwrap();
            assert_eq!(file.text("folder").unwrap().unwrap(), r"C:\new\");
            assert_eq!(file.boolean("animate").unwrap(), Some(true));
            assert_eq!(file.number("width", 1..=9).unwrap(), None);
        }
    }

    #[test]
    fn an_error_names_the_file_the_line_and_the_cause() {
        for (text, expected) in [
            ("\nwidth = 0", "a.ini, line 2: width must be a whole number"),
            ("[a]\nwidth 3", "a.ini, line 2: expected `key = value`"),
            ("width=1\nwidth=2", "a.ini, line 2: width is `2` here"),
            ("colour = red", "a.ini: found none of the settings width"),
        ] {
            let message = width(text).unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
