//! The report's `fractal` object.

use bevy::prelude::*;
use serde_json::{Value, json};

use crate::geometry::exhibit::name;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::Explorer;
use crate::shell::output::report::AddReport;

pub(super) fn plugin(app: &mut App) {
    app.report(SCENE, "fractal", report);
}

fn report(explorer: Single<&Explorer>) -> Value {
    let exhibit = explorer.exhibit();
    json!({
        "name": name(exhibit.figure),
        "method": name(exhibit.method),
        "depth": exhibit.depth,
        "depth_in_view": explorer.depth_in_view(),
        "zoom_log10": explorer.zoom.log10(),
    })
}
