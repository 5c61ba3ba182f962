//! The report's `fractal` object.

use bevy::prelude::*;

use crate::automation::report::{AddReport, Object, object};
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::Explorer;

pub(super) fn plugin(app: &mut App) {
    app.report(SCENE, "fractal", report);
}

fn report(explorer: Single<&Explorer>) -> Object {
    let exhibit = explorer.exhibit();
    object! {
        "name": exhibit.figure.name(),
        "method": exhibit.method.name(),
        "depth": exhibit.depth,
        "depth_in_view": explorer.depth_in_view(),
        "zoom_log10": explorer.zoom.log10(),
    }
}
