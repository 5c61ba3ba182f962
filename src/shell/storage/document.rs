//! Reads and changes `settings.toml`. Unknown keys and unreadable lines stay in the file.

use std::collections::BTreeMap;

use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

use super::repair::{Repaired, repair};

const FORMAT_VERSION: i64 = 1;
pub(super) const VERSION: &str = "version";
pub(crate) const CALM: &str = "calm";
const SETTINGS: &str = "settings";
const SCORES: &str = "scores";

/// The parsed file. A key is found in any letter case, and under any heading.
#[derive(Clone, Default)]
pub(super) struct SettingsDocument {
    toml: DocumentMut,
    /// The line on which each key stood when the file was read. The keys are in lower case.
    lines: BTreeMap<String, usize>,
    /// The number and the text of each line that is not of the form `key = value`.
    pub unread_lines: Vec<(usize, String)>,
    /// Whether an unread line mentions calm, which is then turned on to be safe.
    pub has_lost_calm: bool,
}

impl SettingsDocument {
    /// Parses a tidied text. The error is the rest of a sentence that starts with the file's name.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        const DAMAGED: &str = "is damaged";
        let Repaired { text, unread } = repair(text).ok_or(DAMAGED)?;
        let parsed = Document::parse(text.clone()).map_err(|_| DAMAGED)?;
        let mut lines = BTreeMap::new();
        for table in tables(parsed.as_table()) {
            for (name, _) in table
                .iter()
                .filter(|(_, item)| item.is_value() && !item.is_table_like())
            {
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
            has_lost_calm: (unread.iter()).any(|(_, line)| line.to_lowercase().contains(CALM)),
            unread_lines: unread,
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

    /// Returns every key in lower case, with its line.
    pub fn keys(&self) -> impl Iterator<Item = (&str, usize)> {
        self.lines.iter().map(|(key, line)| (key.as_str(), *line))
    }

    /// Returns a value as text, without quotes and with a number in its plain form.
    pub fn text(&self, key: &str) -> Option<String> {
        Some(match self.get(key)? {
            Value::String(text) => text.value().trim().into(),
            Value::Integer(number) => number.value().to_string(),
            Value::Float(number) => number.value().to_string(),
            other => other.clone().decorated("", "").to_string(),
        })
    }

    /// Returns the scores, best first. A damaged list gives the whole numbers that are left in it.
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
        let mut entries = tables(self.toml.as_table())
            .into_iter()
            .flat_map(|table| table.iter());
        let is_it =
            |(name, item): &(&str, &Item)| name.eq_ignore_ascii_case(key) && item.is_value();
        entries.find(is_it)?.1.as_value()
    }

    /// Changes `key` wherever it stands, or adds it under `heading`.
    fn set(&mut self, heading: &str, key: &str, value: Value) {
        if !replace_value(self.toml.as_table_mut(), key, &value) {
            let mut table = self.toml.entry(heading).or_insert(Table::new().into());
            if table.is_array_of_tables() {
                table = &mut table[0];
            } else if !table.is_table_like() {
                *table = Table::new().into();
            }
            table[key] = value.into();
        }
    }
}

/// Gives `key` a new value in `table` and in all tables within it. Returns whether it was found.
fn replace_value(table: &mut dyn TableLike, key: &str, value: &Value) -> bool {
    let mut is_found = false;
    for (name, item) in table.iter_mut() {
        if let Some(inner) = item.as_table_like_mut() {
            is_found |= replace_value(inner, key, value);
        } else if let Some(list) = item.as_array_of_tables_mut() {
            for inner in list.iter_mut() {
                is_found |= replace_value(inner, key, value);
            }
        } else if let Some(old) = item.as_value_mut()
            && name.eq_ignore_ascii_case(key)
        {
            // The decor holds a comment that stands beside the value.
            let decor = old.decor().clone();
            *old = value.clone();
            *old.decor_mut() = decor;
            is_found = true;
        }
    }
    is_found
}

/// Returns `table` and every table within it, such as those under `[a]`, `[a.b]` and `[[a]]`.
fn tables(table: &dyn TableLike) -> Vec<&dyn TableLike> {
    let mut all = vec![table];
    for (_, item) in table.iter() {
        let listed = item.as_array_of_tables().into_iter().flatten();
        let inner = (listed.map(|it| it as &dyn TableLike)).chain(item.as_table_like());
        all.extend(inner.flat_map(tables));
    }
    all
}
