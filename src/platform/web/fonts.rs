//! A page cannot read the system's fonts.

use crate::export::print::{BUILT_IN_FONT, Font};

pub(crate) fn with_letter(_: char) -> Option<Font> {
    None
}

/// Returns the panels' font. Leaving out egui's other three saves 600 kB of download.
pub(crate) fn base() -> Option<Font> {
    Some(Font {
        name: "Ubuntu-Light".into(),
        file: BUILT_IN_FONT.into(),
        index: 0,
    })
}
