//! How this run was asked to go.

use std::path::PathBuf;

use bevy::prelude::*;

use super::script::Script;
use super::settings::Quality;

/// The options of every scene, fixed for the whole run.
#[derive(Resource, Clone)]
pub(crate) struct Options {
    pub seed: Option<u64>,
    /// In logical pixels.
    pub size: UVec2,
    pub quality: Option<Quality>,
    pub classic: bool,
    pub mute: bool,
    pub calm: bool,
    pub limit_flashes: bool,
    pub show_ui: bool,
    pub script: Option<Script>,
    pub realtime: bool,
    pub headless: bool,
    /// Draws every tick of a headless run, to time the frames.
    pub draw: bool,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub record_sound: Option<PathBuf>,
    pub report: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: None,
            size: UVec2::new(1280, 720),
            quality: None,
            classic: false,
            mute: false,
            calm: false,
            limit_flashes: true,
            show_ui: true,
            script: None,
            realtime: false,
            headless: false,
            draw: false,
            screenshot: None,
            record: None,
            record_sound: None,
            report: None,
        }
    }
}

impl Options {
    /// Whether anything is drawn, and so whether a GPU or a software renderer is needed.
    pub fn has_picture(&self) -> bool {
        self.draws_every_tick() || self.screenshot.is_some()
    }

    pub(super) fn draws_every_tick(&self) -> bool {
        let takes_screenshots = self.script.as_ref().is_some_and(Script::presses_f12);
        !self.headless || self.draw || self.record.is_some() || takes_screenshots
    }

    pub(super) fn ends_with_script(&self) -> bool {
        let outputs = [
            &self.screenshot,
            &self.record,
            &self.record_sound,
            &self.report,
        ];
        self.headless || outputs.iter().any(|output| output.is_some())
    }
}
