//! The types that every system takes and gives.

use std::path::{Path, PathBuf};

use bevy::math::Vec2;

pub(crate) const SAMPLES_PER_S: u32 = 44_100;

/// What a speaker plays.
pub(crate) trait Mix: Send + 'static {
    /// Says that a device has come, or gone.
    fn set_heard(&mut self, is_heard: bool);
    /// Fills `frames` with what comes next, as left and right.
    fn render(&mut self, frames: &mut [Vec2]);
}

/// The files that a picker is for.
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "a browser has its own dialogs")
)]
pub(crate) struct FileKind {
    pub open_title: &'static str,
    pub save_title: &'static str,
    /// For a name that is typed without one.
    pub extension: &'static str,
    /// Why nothing can be saved under this name, if so.
    pub objection: fn(&Path) -> Option<String>,
}

/// What a frame of a file picker has come to.
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "a browser has its own dialogs")
)]
pub(crate) enum Picked {
    NotYet,
    /// It asks again, for this reason.
    Refused(String),
    Nothing,
    Open(PathBuf),
    Save(PathBuf),
}
