//! The clipboard, which a page may read only when the player pastes, or with the player's leave.

use std::task::Poll;

use bevy_egui::EguiClipboard;

use super::host;

/// Asks the browser for the text, which arrives later as if it had been pasted.
pub(crate) fn read(_: &mut EguiClipboard) -> Poll<Option<String>> {
    host::ask_to_paste();
    Poll::Pending
}

pub(crate) fn write(_: &mut EguiClipboard, text: &str) {
    host::copy(text);
}
