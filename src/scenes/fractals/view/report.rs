//! The report's `fractal` object.

use bevy::prelude::*;

use crate::automation::report::{AddReport, Object, object};
use crate::export::figure::words;
use crate::geometry::fractal::file;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{EditorState, Explorer, Presenting};

pub(super) fn plugin(app: &mut App) {
    app.report(SCENE, "fractal", report);
}

fn report(
    explorer: Single<&Explorer>,
    editor: Res<EditorState>,
    presenting: Res<Presenting>,
) -> Object {
    let fractal = explorer.fractal();
    object! {
        "name": words::name(fractal),
        "method": fractal.method().name(),
        "depth": fractal.depth,
        "depth_in_view": explorer.depth_in_view(),
        "zoom_log10": explorer.zoom.log10(),
        "dimension": fractal.dimension(),
        "rule": fractal.rule().map(file::statements),
        "problem": editor.error.clone().filter(|_| explorer.is_editing()).or_else(|| words::problem(fractal)),
        "editing": explorer.is_editing(),
        "presenting": presenting.0,
    }
}
