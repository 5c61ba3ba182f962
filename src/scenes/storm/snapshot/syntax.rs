//! Reads TOML as people save it: in any letter case, under a title, or inside a chat's code fence.

use std::ops::Range;

use anyhow::{Error, Result, anyhow};
use serde::de::DeserializeOwned;
use toml_edit::{Document, Item, Value};

use super::scalar::WrongValue;

/// A parsed file that knows the line of each value.
pub(super) struct ParsedFile {
    /// The file in lower case. Its spans are also valid in `text`.
    pub toml: Document<String>,
    /// The file in its own letter case, with the title turned into comments.
    text: String,
}

impl ParsedFile {
    pub fn parse(text: &str) -> Result<Self> {
        let mut is_title = true;
        let lines = text.lines().map(|line| {
            is_title &= !is_assignment(line);
            match line.trim() {
                fence if fence.starts_with("```") => String::new(),
                title if is_title && !title.is_empty() && !title.starts_with('#') => {
                    format!("# {}", title.replace(char::is_control, " "))
                }
                _ => line.into(),
            }
        });
        let text = Vec::from_iter(lines).join("\n");
        let toml = Document::parse(text.to_ascii_lowercase())
            .map_err(|error| at_line(&text, error.span(), &error.message().replace('\n', ", ")))?;
        Ok(Self { toml, text })
    }

    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        toml_edit::de::from_document(self.toml.clone()).map_err(|error| {
            let message = match Vec::from_iter(error.message().split('`'))[..] {
                ["unknown field ", key, ..] => format!("there is no such thing as {key}"),
                ["missing field ", key, ..] => format!("{key} is missing"),
                _ => error.message().into(),
            };
            at_line(&self.text, error.span(), &message)
        })
    }

    /// Names the line of a wrong value that stands in `table`.
    pub fn explain(&self, table: Option<&Item>, wrong: WrongValue) -> Error {
        let place = table.map(|table| table.get(wrong.key).unwrap_or(table));
        let message = format!("{} {}", wrong.key, wrong.complaint);
        at_line(&self.text, place.and_then(Item::span), &message)
    }

    /// Returns the strings of the list `key` in their own letter case, each with its line.
    pub fn exact_strings(&self, key: &str) -> Vec<(String, usize)> {
        let exact = |value: &Value| {
            let written = self.text[value.span()?].parse::<Value>().ok();
            let string = written.as_ref().unwrap_or(value).as_str()?;
            Some((string.into(), line_at(&self.text, value.span())))
        };
        self.list(key).filter_map(exact).collect()
    }

    /// Returns the title and the comments. Only the strings of the list `free_text` can hold a `#`.
    pub fn comments(&self, free_text: &str) -> Vec<String> {
        let strings = Vec::from_iter(self.list(free_text).filter_map(Value::span));
        let (mut comments, mut read_up_to) = (Vec::new(), 0);
        for (start, _) in self.text.match_indices('#') {
            if start >= read_up_to && !strings.iter().any(|string| string.contains(&start)) {
                let comment = self.text[start..].lines().next().unwrap_or_default();
                read_up_to = start + comment.len();
                comments.push(comment.trim_end().into());
            }
        }
        comments
    }

    fn list(&self, key: &str) -> impl Iterator<Item = &Value> {
        self.toml
            .get(key)
            .and_then(Item::as_array)
            .into_iter()
            .flatten()
    }
}

/// Returns whether a line has the form `key = …`, which a title and its underline do not.
fn is_assignment(line: &str) -> bool {
    let key = line.split_once('=').map_or("", |(key, _)| key.trim());
    key.parse::<toml_edit::Key>().is_ok()
}

fn at_line(text: &str, span: Option<Range<usize>>, message: &str) -> Error {
    anyhow!("line {}: {message}", line_at(text, span))
}

fn line_at(text: &str, span: Option<Range<usize>>) -> usize {
    let above = text
        .bytes()
        .take(span.map_or(text.len(), |span| span.start));
    1 + above.filter(|&byte| byte == b'\n').count()
}
