//! Finds system fonts for writing systems that the built-in font lacks.

use std::sync::LazyLock;

use epaint_default_fonts::NOTO_EMOJI_REGULAR;
use fontdb::{Database, Style, Weight};

use crate::export::print::Font;

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut installed = Database::new();
    installed.load_system_fonts();
    installed
});

/// Returns no font for the panels, since egui brings its own on a desktop.
#[cfg(feature = "game")]
pub(crate) fn base() -> Option<Font> {
    None
}

/// Finds the plainest font that has an outline for `letter`. It is slow, most of all the first
/// time.
pub(crate) fn with_letter(letter: char) -> Option<Font> {
    let mut faces = Vec::from_iter(INSTALLED.faces());
    faces.sort_by_key(|face| {
        let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
        let is_serif = face.post_script_name.contains("Serif");
        (
            face.style != Style::Normal,
            weight,
            face.monospaced,
            is_serif,
        )
    });
    let installed = faces.into_iter().find_map(|face| {
        INSTALLED.with_face_data(face.id, |file, index| {
            font_with(letter, &face.post_script_name, file, index)
        })?
    });
    // Most systems have their emoji as coloured pictures only.
    installed.or_else(|| font_with(letter, "NotoEmoji", NOTO_EMOJI_REGULAR, 0))
}

fn font_with(letter: char, name: &str, file: &[u8], index: u32) -> Option<Font> {
    let parsed = ttf_parser::Face::parse(file, index).ok()?;
    parsed.glyph_bounding_box(parsed.glyph_index(letter)?)?;
    Some(Font {
        name: name.into(),
        file: file.to_vec(),
        index,
    })
}
