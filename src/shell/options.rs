//! The options that the command line or the page's address gives to every scene.

use bevy::prelude::*;

/// The options of every scene, fixed for the whole run.
#[derive(Resource, Clone)]
pub(crate) struct Options {
    pub seed: Option<u64>,
    /// The window's size in logical pixels.
    pub size: Option<UVec2>,
    pub quality: Option<Quality>,
    pub classic: bool,
    pub mute: bool,
    pub calm: bool,
    pub limit_flashes: bool,
    pub show_ui: bool,
    pub fullscreen: bool,
    pub screensaver: bool,
    /// The limit on frames per second, if there is one.
    pub fps: Option<u32>,
    pub sleep_min: Option<f32>,
    /// Whether a script goes on while background work runs.
    pub realtime: bool,
    /// Whether the run has no window, no speaker and no stored data.
    pub headless: bool,
    pub drawing: Drawing,
    /// Whether this is a phone or a tablet, which starts with touch buttons and at low quality.
    pub is_handheld: bool,
    /// The address of the page that the game runs in, without `?` or `#`.
    pub page: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quality {
    Low,
    /// Adds multisampling, bloom and finer detail.
    High,
}

/// Which frames are rendered.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Drawing {
    Never,
    /// Only the last frame is drawn, for a screenshot.
    LastFrame,
    EveryFrame,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: None,
            size: None,
            quality: None,
            classic: false,
            mute: false,
            calm: false,
            limit_flashes: true,
            show_ui: true,
            fullscreen: false,
            screensaver: false,
            fps: None,
            sleep_min: None,
            realtime: false,
            headless: true,
            drawing: Drawing::Never,
            is_handheld: false,
            page: None,
        }
    }
}

impl Options {
    pub fn window_size(&self) -> UVec2 {
        self.size.unwrap_or(uvec2(1280, 720))
    }

    /// Returns whether anything is drawn, and so whether a GPU or a software renderer is needed.
    pub fn has_picture(&self) -> bool {
        self.drawing != Drawing::Never
    }

    pub fn draws_every_frame(&self) -> bool {
        self.drawing == Drawing::EveryFrame
    }
}
