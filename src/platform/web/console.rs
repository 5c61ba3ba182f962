//! Messages for whoever opened the page. They become notices.

use std::fmt::Display;

use super::host;

pub(crate) fn complain(_label: &str, message: impl Display) {
    host::complain(&message.to_string());
}

/// No terminal reads it.
pub(crate) fn escaped(text: &str) -> String {
    text.into()
}
