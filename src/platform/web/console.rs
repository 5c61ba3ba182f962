//! Messages for whoever opened the page. They become notices.

use std::fmt::Display;

use super::host;

pub(crate) fn complain(_label: &str, message: impl Display) {
    host::complain(&message.to_string());
}

/// Says why the game ends, which then can show no notice.
pub(crate) fn give_up(cause: impl Display) {
    host::stop(&format!("Thunderhead has stopped: {cause}."));
}

/// No terminal reads it.
pub(crate) fn escaped(text: &str) -> String {
    text.into()
}
