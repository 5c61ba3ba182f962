//! One line of a figure's text, and what can be wrong with it.

const MAX_QUOTED_CHARACTERS: usize = 40;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct Fault {
    pub line: usize,
    pub cause: String,
}

impl Fault {
    pub(super) fn on(line: usize, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { line, cause }
    }
}

/// Without its comment, and never blank.
#[derive(Clone, Copy)]
pub(super) struct Statement<'a> {
    /// From 1.
    pub line: usize,
    pub text: &'a str,
}

impl<'a> Statement<'a> {
    /// What follows `keyword` in any letter case, and any `=` or `:` after that.
    pub fn after(&self, keyword: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at_checked(keyword.len())?;
        let value = rest.trim_start();
        let value = value.strip_prefix(['=', ':']).unwrap_or(value);
        (start.eq_ignore_ascii_case(keyword) && !rest.starts_with(char::is_alphabetic))
            .then(|| value.trim_start())
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::on(self.line, cause)
    }

    /// Written like `.5`, `-2` or `1/3`, and no larger than `most`.
    pub fn number(&self, word: &str, most: f64) -> Result<f64, Fault> {
        let number = number_in(word)
            .ok_or_else(|| self.fault(format!("expected a number, but found {}", quoted(word))))?;
        match number.abs() <= most {
            true => Ok(number),
            false => Err(self.fault(format!("{} is beyond ±{most}", quoted(word)))),
        }
    }
}

pub(super) fn number_in(word: &str) -> Option<f64> {
    let word = word.trim_end_matches(',').replace(['−', '–'], "-");
    let (numerator, denominator) = word.split_once('/').unwrap_or((&word, "1"));
    Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?)
        .filter(|number| number.is_finite())
}

/// A stranger's text, short and harmless enough for a message.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", printable(text, MAX_QUOTED_CHARACTERS))
}

pub(super) fn printable(text: &str, most: usize) -> String {
    let shown = |it: char| if it.is_control() { '\u{fffd}' } else { it };
    text.replace('\t', " ")
        .chars()
        .take(most)
        .map(shown)
        .collect()
}
