//! One line of a figure's text, and the errors that name it.

const MAX_QUOTED_CHARACTERS: usize = 40;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct ParseError {
    pub line: usize,
    pub cause: String,
}

impl ParseError {
    pub(super) fn on(line: usize, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { line, cause }
    }
}

/// A line without its comment. It is never blank.
#[derive(Clone, Copy)]
pub(super) struct Statement<'a> {
    /// The line's number, counted from 1.
    pub line: usize,
    pub text: &'a str,
}

impl<'a> Statement<'a> {
    /// Returns what follows `keyword`, in any letter case, and an optional `=` or `:`.
    pub fn after(&self, keyword: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at_checked(keyword.len())?;
        let value = rest.trim_start();
        let value = value.strip_prefix(['=', ':']).unwrap_or(value);
        (start.eq_ignore_ascii_case(keyword) && !rest.starts_with(char::is_alphabetic))
            .then(|| value.trim_start())
    }

    pub fn after_any(&self, keywords: &[&str]) -> Option<&'a str> {
        keywords.iter().find_map(|keyword| self.after(keyword))
    }

    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        ParseError::on(self.line, cause)
    }

    /// Reads a number like `.5`, `-2` or `1/3`, whose magnitude is at most `max`.
    pub fn number(&self, word: &str, max: f64) -> Result<f64, ParseError> {
        let number = number_in(word).ok_or_else(|| {
            // A comma is ambiguous: it may separate two numbers or mark decimals.
            let advice = match word.contains(',') {
                true => ": write decimals with a point, and a space between numbers",
                false => "",
            };
            self.error(format!(
                "expected a number, but found {}{advice}",
                quoted(word)
            ))
        })?;
        match number.abs() <= max {
            true => Ok(number),
            false => Err(self.error(format!("{} is beyond ±{max}", quoted(word)))),
        }
    }
}

/// Returns the statements of `text`, whose first line has the number `first_line`.
pub(super) fn statements_in(text: &str, first_line: usize) -> impl Iterator<Item = Statement<'_>> {
    let statement = |(line, text)| Statement {
        line,
        text: split_comment(text).0,
    };
    (first_line..)
        .zip(text.lines())
        .map(statement)
        .filter(|it| !it.text.is_empty())
}

/// Splits a line into its statement and its comment, with the `;`. Either may be empty.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let (code, comment) = line.split_at(line.find(';').unwrap_or(line.len()));
    (trimmed(code), comment)
}

/// Trims `text`, and treats the code fence of a chat message as blank.
pub(super) fn trimmed(text: &str) -> &str {
    Some(text.trim())
        .filter(|it| !it.starts_with("```"))
        .unwrap_or_default()
}

pub(super) fn number_in(word: &str) -> Option<f64> {
    let word = word.trim_end_matches(',').replace(['−', '–'], "-");
    let (numerator, denominator) = word.split_once('/').unwrap_or((&word, "1"));
    Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?)
        .filter(|number| number.is_finite())
}

/// Quotes a file's text for a message, shortened and without control characters.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", printable(text, MAX_QUOTED_CHARACTERS))
}

pub(super) fn printable(text: &str, max: usize) -> String {
    let shown = |it: char| if it.is_control() { '\u{fffd}' } else { it };
    text.replace('\t', " ")
        .chars()
        .take(max)
        .map(shown)
        .collect()
}
