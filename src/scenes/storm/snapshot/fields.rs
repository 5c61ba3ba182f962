//! Reads the values of a landscape's file, with errors that name their line.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail};
use toml_edit::{Item, TableLike};

/// In lower case, with plain line ends and spaces, and without a title or a chat's code fence.
pub(super) fn tidied(text: &str) -> String {
    let text = text
        .to_lowercase()
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    let mut is_title = true;
    let lines = text.lines().map(|line| {
        is_title &= !line.contains('=');
        if is_title || line.starts_with("```") {
            ""
        } else {
            line.trim()
        }
    });
    Vec::from_iter(lines).join("\n")
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.as_bytes()[..offset.min(text.len())]
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count()
}

/// A table of the file, whose errors name their line.
pub(super) struct Fields<'a> {
    pub table: &'a dyn TableLike,
    pub text: &'a str,
    /// Where a missing key is missed.
    pub start: usize,
}

impl Fields<'_> {
    pub fn line_of(&self, item: Option<&Item>) -> usize {
        line_at(
            self.text,
            item.and_then(Item::span)
                .map_or(self.start, |span| span.start),
        )
    }

    pub fn get<T>(
        &self,
        key: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(item) = self.table.get(key) else {
            return Ok(None);
        };
        let written = item.as_str().or(item.span().map(|span| &self.text[span]));
        let wrong = || {
            anyhow!(
                "line {}: {key} must be {expected}",
                self.line_of(Some(item))
            )
        };
        written.and_then(parse).map(Some).ok_or_else(wrong)
    }

    pub fn need<T>(
        &self,
        key: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        self.get(key, expected, parse)?
            .ok_or_else(|| self.missing(key))
    }

    pub fn missing(&self, key: &str) -> anyhow::Error {
        anyhow!("line {}: {key} is missing", self.line_of(None))
    }

    pub fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.get(key, &expected, |text| {
            text.parse().ok().filter(|it| range.contains(it))
        })
    }

    pub fn refuse_keys_other_than(&self, known: &str) -> Result<()> {
        let is_unknown = |(key, _): &(&str, _)| !known.split_whitespace().any(|it| it == *key);
        match self.table.iter().find(is_unknown) {
            Some((key, item)) => bail!(
                "line {}: there is no such thing as {key}",
                self.line_of(Some(item))
            ),
            None => Ok(()),
        }
    }
}
