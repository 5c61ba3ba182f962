//! The options of every scene.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::support::numbers::{self, decimal_in, whole_in};
use crate::support::window_size::{self, MAX_SIDE};

#[derive(Args)]
pub(super) struct SceneOptions {
    /// Decides everything random [default: a random one, shown on screen]
    #[arg(long, global = true, value_name = "N", value_parser = numbers::count)]
    pub seed: Option<u64>,

    /// The size of the window, or of a fractal's PNG [default: 1280x720, or less on a smaller screen]
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    pub size: Option<(u32, u32)>,

    /// [default: low on a software renderer, else high]
    #[arg(long, global = true, ignore_case = true)]
    pub quality: Option<Quality>,

    /// The look and rules of the original storm, Life or DumbFire
    #[arg(long, global = true)]
    pub classic: bool,

    /// No sound
    #[arg(long, global = true)]
    pub mute: bool,

    /// No wide-area flash, flicker or shake
    #[arg(long, global = true)]
    pub calm: bool,

    /// Hide panels and hints
    #[arg(long, global = true)]
    pub no_ui: bool,

    /// Start in full screen
    #[arg(long, global = true)]
    pub fullscreen: bool,

    /// Full screen with no panels or pointer, until a key, a click or a move
    #[arg(long, global = true)]
    pub screensaver: bool,

    /// At most this many frames a second, from 1 to 1000. The game's speed stays the same
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = whole_in(1..=1000u32))]
    pub fps: Option<u32>,

    /// Fade out, save and quit after this long, up to a week
    #[arg(long, global = true, value_name = "MINUTES", allow_negative_numbers = true, value_parser = decimal_in(0.001..=10_080.0))]
    pub sleep: Option<f32>,

    /// Play these inputs, such as "a*5 space wait:60 click:400,300"
    #[arg(long, global = true, value_name = "SCRIPT")]
    pub play: Option<String>,

    /// The script does not wait for background work, as a player does not
    #[arg(long, global = true)]
    pub realtime: bool,

    /// No window, sound card or stored settings: play the script as fast as possible, then exit
    #[arg(long, global = true)]
    pub headless: bool,

    /// Draw every tick of a headless run, so that the report has frame times
    #[arg(long, global = true)]
    pub draw: bool,

    /// Save the last frame
    #[arg(long, global = true, value_name = "FILE.png", value_parser = |text: &str| file(text, "png"))]
    pub screenshot: Option<PathBuf>,

    /// Save every tick as a PNG in a folder, or every third in a GIF
    #[arg(long, global = true, value_name = "DIR|FILE.gif")]
    pub record: Option<PathBuf>,

    /// Save what the player would have heard
    #[arg(long, global = true, value_name = "FILE.wav", value_parser = |text: &str| file(text, "wav"))]
    pub record_sound: Option<PathBuf>,

    /// Write the final state as JSON
    #[arg(long, global = true, value_name = "FILE|-")]
    pub report: Option<PathBuf>,

    /// Lets the flash test show that it can fail. Never shown on a screen.
    #[arg(long, global = true, hide = true, requires = "headless")]
    pub no_flash_limiter: bool,

    #[cfg(feature = "game")]
    #[arg(skip)]
    pub page: Option<Page>,
}

/// The web page whose address the options came from.
#[cfg(feature = "game")]
#[derive(Clone)]
pub(super) struct Page {
    pub address: String,
    /// The file that follows `#`, which stands in for standard input.
    pub file: Vec<u8>,
}

impl SceneOptions {
    /// Returns the stream that `-` reads, and its name in messages.
    pub fn input(&self) -> (Box<dyn std::io::Read + '_>, &'static str) {
        #[cfg(feature = "game")]
        if let Some(page) = &self.page {
            return (Box::new(&*page.file), "the link");
        }
        super::pattern::standard_input()
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Quality {
    Low,
    High,
}

fn size(text: &str) -> Result<(u32, u32), String> {
    window_size::parse(text, 1)
        .ok_or_else(|| format!("write it like 1280x720, with each side from 1 to {MAX_SIDE}"))
}

fn file(text: &str, extension: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(other) if !other.eq_ignore_ascii_case(extension) => {
            Err(format!("the name must end in .{extension}"))
        }
        _ => Ok(path),
    }
}
