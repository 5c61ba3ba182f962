//! The types that the desktop's and the page's modules share.

use std::path::{Path, PathBuf};

use bevy::math::Vec2;

pub(crate) const SAMPLES_PER_S: u32 = 44_100;

/// A source of sound for the speaker.
pub(crate) trait Mix: Send + 'static {
    /// Tells the source whether a device is playing it.
    fn set_heard(&mut self, is_heard: bool);
    /// Fills `frames` with the next samples, with the left channel in x and the right in y.
    fn render(&mut self, frames: &mut [Vec2]);
}

/// Describes the files that a file dialog opens and saves.
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "a browser has its own dialogs")
)]
pub(crate) struct FileKind {
    pub open_title: &'static str,
    pub save_title: &'static str,
    /// The extension that is added to a name typed without one.
    pub extension: &'static str,
    /// Returns the reason why nothing can be saved under a name, if there is one.
    pub objection: fn(&Path) -> Option<String>,
}

/// The result of showing a file dialog for one frame.
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "a browser has its own dialogs")
)]
pub(crate) enum Picked {
    /// The dialog is still open.
    NotYet,
    /// The dialog stays open, since the chosen name was refused for this reason.
    Refused(String),
    /// The dialog was closed without a choice.
    Nothing,
    Open(PathBuf),
    Save(PathBuf),
}
