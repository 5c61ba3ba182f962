//! The system's fonts, for scripts that the built-in one lacks.

use std::sync::LazyLock;

use fontdb::{Database, Style, Weight};

use crate::platform::interface::Font;

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut installed = Database::new();
    installed.load_system_fonts();
    installed
});

/// Here egui brings its own.
pub(crate) fn base() -> Option<Font> {
    None
}

/// The plainest font that has an outline for `letter`. Slow, the first time above all.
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
    faces.into_iter().find_map(|face| {
        INSTALLED.with_face_data(face.id, |file, index| {
            let parsed = ttf_parser::Face::parse(file, index).ok()?;
            parsed.glyph_bounding_box(parsed.glyph_index(letter)?)?;
            Some(Font {
                name: face.post_script_name.clone(),
                file: file.to_vec(),
                index,
            })
        })?
    })
}
