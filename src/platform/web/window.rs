//! What is different about a window that is a page.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::host;

/// The key of shortcuts such as copy and paste: its name, its position and its meaning. Cmd works too.
pub(crate) const COMMAND_KEY: (&str, KeyCode, Key) = ("Ctrl", KeyCode::ControlLeft, Key::Control);
/// F12 opens the browser's tools.
pub(crate) const SCREENSHOT_KEY: KeyCode = KeyCode::F2;
/// The letters that, with [`COMMAND_KEY`], never reach the game.
pub(crate) const RESERVED_COMMANDS: &[char] = &['r'];
pub(crate) const CAN_QUIT: bool = false;
/// The page does so while the game loads.
pub(crate) const WARNS_OF_FLASHES: bool = true;

/// The address that the game was opened at. Inlined, so that the other commands are left out.
#[inline]
pub(crate) fn address() -> Option<String> {
    Some(host::address())
}

/// The browser runs no frames in a hidden page.
pub(crate) fn is_minimised(_: Entity, _: &Window) -> bool {
    false
}
