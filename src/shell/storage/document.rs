//! The contents of `settings.toml`. What we don't know or can't read stays in it as it was.

use std::collections::BTreeMap;

use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

use super::repair::{Repaired, repair};

const FORMAT_VERSION: i64 = 1;
pub(super) const VERSION: &str = "version";
pub(crate) const CALM: &str = "calm";
const SETTINGS: &str = "settings";
const SCORES: &str = "scores";

/// A key is found in any letter case, and under whichever heading it has strayed.
#[derive(Clone, Default)]
pub(super) struct SettingsDocument {
    toml: DocumentMut,
    /// Of each key in lower case, when the file was read.
    lines: BTreeMap<String, usize>,
    /// The lines that are not of the form `key = value`.
    pub unread_lines: Vec<usize>,
    /// One of those names calm, which is therefore on.
    pub has_lost_calm: bool,
}

impl SettingsDocument {
    /// The error completes a sentence about the file.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        const DAMAGED: &str = "is damaged";
        let Repaired { text, unread } = repair(text).ok_or(DAMAGED)?;
        let parsed = Document::parse(text.clone()).map_err(|_| DAMAGED)?;
        let mut lines = BTreeMap::new();
        for table in tables(parsed.as_table()) {
            for (name, _) in table.iter().filter(|(_, item)| !item.is_table_like()) {
                let start = table.key(name).and_then(|key| key.span());
                let above = &text[..start.map_or(0, |span| span.start)];
                lines.insert(name.to_lowercase(), above.matches('\n').count() + 1);
            }
        }
        if lines.is_empty() && !unread.is_empty() {
            return Err(DAMAGED);
        }
        let mut document = Self {
            toml: parsed.into_mut(),
            lines,
            unread_lines: unread.iter().map(|(number, _)| *number).collect(),
            has_lost_calm: (unread.iter()).any(|(_, line)| line.to_lowercase().contains(CALM)),
        };
        let version = document.text(VERSION).and_then(|text| text.parse().ok());
        if version.is_some_and(|version: f64| version > FORMAT_VERSION as f64) {
            return Err("is from a newer Thunderhead");
        }
        if document.has_lost_calm {
            document.set_setting(CALM, true.into());
        }
        Ok(document)
    }

    /// Every key in lower case, with its line.
    pub fn keys(&self) -> impl Iterator<Item = (&str, usize)> {
        self.lines.iter().map(|(key, line)| (key.as_str(), *line))
    }

    /// The value as it was typed, without quotes.
    pub fn text(&self, key: &str) -> Option<String> {
        let value = self.get(key)?.clone().decorated("", "");
        Some(
            value
                .as_str()
                .map_or(value.to_string(), |text| text.trim().into()),
        )
    }

    /// Best first. Of a damaged list, the whole numbers that are left.
    pub fn scores(&self, table: &str) -> Vec<i64> {
        let mut scores: Vec<i64> = match self.get(table) {
            Some(Value::Array(list)) => list.iter().filter_map(Value::as_integer).collect(),
            _ => (self.text(table).unwrap_or_default())
                .split(['[', ']', ',', ' '])
                .filter_map(|word| word.parse().ok())
                .collect(),
        };
        scores.sort_by(|a, b| b.cmp(a));
        scores
    }

    pub fn is_list_of_scores(&self, key: &str) -> bool {
        let list = self.get(key).and_then(Value::as_array);
        list.is_some_and(|list| list.iter().all(Value::is_integer))
    }

    pub fn set_setting(&mut self, key: &str, value: Value) {
        self.set(SETTINGS, key, value);
    }

    pub fn set_scores(&mut self, table: &str, scores: &[i64]) {
        self.set(SCORES, table, scores.iter().copied().collect());
    }

    pub fn to_text(&self) -> String {
        let mut toml = self.toml.clone();
        if self.get(VERSION).is_none() {
            toml[VERSION] = FORMAT_VERSION.into();
        }
        toml.to_string()
    }

    fn get(&self, key: &str) -> Option<&Value> {
        let mut entries = tables(&self.toml).flat_map(|table| table.iter());
        let is_it =
            |(name, item): &(&str, &Item)| name.eq_ignore_ascii_case(key) && item.is_value();
        entries.find(is_it)?.1.as_value()
    }

    /// A new key goes under `heading`.
    fn set(&mut self, heading: &str, key: &str, value: Value) {
        let replace = |name: &str, item: &mut Item| {
            let Some(old) = item
                .as_value_mut()
                .filter(|_| name.eq_ignore_ascii_case(key))
            else {
                return false;
            };
            // A comment beside it stays.
            let decor = old.decor().clone();
            *old = value.clone();
            *old.decor_mut() = decor;
            true
        };
        let mut is_set = false;
        for (name, item) in self.toml.iter_mut() {
            match item.as_table_like_mut() {
                Some(table) => (table.iter_mut()).for_each(|(n, item)| is_set |= replace(&n, item)),
                None => is_set |= replace(&name, item),
            }
        }
        if !is_set {
            let table = self.toml.entry(heading).or_insert(Table::new().into());
            if !table.is_table_like() {
                *table = Table::new().into();
            }
            table[key] = value.into();
        }
    }
}

/// The top of the file, and what stands under each heading.
fn tables(root: &Table) -> impl Iterator<Item = &dyn TableLike> {
    let under_headings = root.iter().filter_map(|(_, item)| item.as_table_like());
    [root as &dyn TableLike].into_iter().chain(under_headings)
}
