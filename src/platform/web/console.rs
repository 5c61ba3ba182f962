//! Messages for whoever opened the page. They become notices.

use std::fmt::Display;

use super::host;

pub(crate) fn complain(_label: &str, message: impl Display) {
    host::complain(&message.to_string());
}

/// Shows the error that ends the game on the page itself, since no notice can be drawn.
pub(crate) fn give_up(cause: impl Display) {
    host::stop(&format!("Thunderhead has stopped: {cause}."));
}

/// Returns `text` as it is, since a page has no terminal to protect.
pub(crate) fn escaped(text: &str) -> String {
    text.into()
}
