//! Turns a hand-edited file into valid TOML, and keeps every line at its number.

use toml_edit::{DocumentMut, Value};

/// The longest file that is repaired, since the time grows with the square of the lines.
const MAX_LINES: usize = 400;
/// The most lines that one value may span, such as a list with an entry on each line.
const MAX_LINES_OF_A_VALUE: usize = 20;

pub(super) struct Repaired {
    pub text: String,
    /// The numbers and texts of the lines that could only be kept as comments.
    pub unread: Vec<(usize, String)>,
}

/// Returns `None` if the text is invalid and too long to repair.
pub(super) fn repair(text: &str) -> Option<Repaired> {
    let text = text.to_owned();
    let mut unread = Vec::new();
    if is_toml(&text) {
        return Some(Repaired { text, unread });
    }
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let (mut good, mut at) = (String::new(), 0);
    while at < lines.len() && lines.len() <= MAX_LINES {
        let fits = |more: &String| is_toml(&format!("{good}{more}"));
        let longest = MAX_LINES_OF_A_VALUE.min(lines.len() - at);
        let mut as_written = (1..=longest).map(|length| lines[at..][..length].concat());
        let piece = (as_written.find(fits)).or_else(|| with_quoted_value(lines[at]).filter(fits));
        let piece = piece.unwrap_or_else(|| {
            let line = lines[at].trim_end().replace(char::is_control, " ");
            unread.push((at + 1, line.clone()));
            format!("# {line}\n")
        });
        at += piece.lines().count();
        good += &piece;
    }
    (at == lines.len()).then_some(Repaired { text: good, unread })
}

fn is_toml(text: &str) -> bool {
    text.parse::<DocumentMut>().is_ok()
}

/// Quotes the value in a line such as `calm = True` or `calm: yes`, for the setting's owner to
/// read.
fn with_quoted_value(line: &str) -> Option<String> {
    let (key, value) = line.split_once(['=', ':'])?;
    let value = value.split(['#', ';']).next()?.trim();
    let value = value.trim_matches(['"', '\'', '“', '”', '‘', '’']);
    Some(format!("{} = {}\n", key.trim(), Value::from(value)))
}
