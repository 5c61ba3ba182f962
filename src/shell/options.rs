//! How this run was asked to go.

use bevy::prelude::*;

/// The options of every scene, fixed for the whole run.
#[derive(Resource, Clone)]
pub(crate) struct Options {
    pub seed: Option<u64>,
    /// In logical pixels.
    pub size: Option<UVec2>,
    pub quality: Option<Quality>,
    pub classic: bool,
    pub mute: bool,
    pub calm: bool,
    pub limit_flashes: bool,
    pub show_ui: bool,
    pub fullscreen: bool,
    pub screensaver: bool,
    /// The most frames in a second.
    pub fps: Option<u32>,
    pub sleep_min: Option<f32>,
    /// A script does not wait for background work.
    pub realtime: bool,
    /// No window, speaker or stored data.
    pub headless: bool,
    pub drawing: Drawing,
    /// A phone or a tablet: it starts with buttons for fingers, and at low quality.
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

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Drawing {
    Never,
    /// For a screenshot.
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

    /// Whether anything is drawn, and so whether a GPU or a software renderer is needed.
    pub fn has_picture(&self) -> bool {
        self.drawing != Drawing::Never
    }

    pub fn draws_every_frame(&self) -> bool {
        self.drawing == Drawing::EveryFrame
    }
}
