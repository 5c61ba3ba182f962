//! The report's `fractal` object.

use bevy::prelude::*;

use crate::automation::report::{AddReport, Object, object};
use crate::geometry::fractal::design::Rule;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Editor, Explorer, Presenting};

pub(super) fn plugin(app: &mut App) {
    app.report(SCENE, "fractal", report);
}

fn report(explorer: Single<&Explorer>, editor: Res<Editor>, presenting: Res<Presenting>) -> Object {
    let exhibit = explorer.exhibit();
    object! {
        "name": exhibit.name(),
        "method": exhibit.method.name(),
        "depth": exhibit.depth,
        "depth_in_view": explorer.depth_in_view(),
        "zoom_log10": explorer.zoom.log10(),
        "dimension": exhibit.dimension(),
        "rule": exhibit.rule().map(Rule::statements),
        "problem": editor.fault.as_deref().filter(|_| explorer.is_editing()).or(exhibit.problem()),
        "editing": explorer.is_editing(),
        "presenting": presenting.0,
    }
}
