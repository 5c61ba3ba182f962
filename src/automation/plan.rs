//! The script that a run plays, and the outputs that it writes.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::script::Script;
use crate::shell::options::Drawing;

#[derive(Resource, Clone, Default)]
pub(crate) struct Plan {
    pub script: Option<Script>,
    /// Whether a headless run draws every tick, so that its frames can be timed.
    pub draw: bool,
    pub screenshot: Option<PathBuf>,
    /// The GIF, or the folder of PNG files, that the picture is recorded to.
    pub record: Option<PathBuf>,
    pub record_sound: Option<PathBuf>,
    pub report: bool,
}

impl Plan {
    /// Returns which frames a run without a window has to draw.
    pub fn drawing(&self) -> Drawing {
        let takes_screenshots = self.script.as_ref().is_some_and(Script::takes_screenshots);
        if self.draw || self.record.is_some() || takes_screenshots {
            Drawing::EveryFrame
        } else if self.screenshot.is_some() {
            Drawing::LastFrame
        } else {
            Drawing::Never
        }
    }

    pub fn has_outputs(&self) -> bool {
        let files = [&self.screenshot, &self.record, &self.record_sound];
        self.report || files.iter().any(|file| file.is_some())
    }
}

pub(crate) fn is_gif(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gif"))
}

pub(super) fn cannot_write(path: &Path) -> impl FnOnce() -> String {
    move || format!("cannot write {}", path.display())
}
