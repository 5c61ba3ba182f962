//! A page cannot read the system's fonts.

use crate::platform::interface::Font;

pub(crate) fn with_letter(_: char) -> Option<Font> {
    None
}
