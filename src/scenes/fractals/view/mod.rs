//! Shows the explorer: its picture, its panel, the numbers of Pascal's triangle, and its report.

mod canvas;
mod koch;
mod numbers;
mod painter;
mod panel;
pub(super) mod picture;
mod sierpinski;
mod storm;

use bevy::prelude::*;
use serde_json::{Value, json};

use super::SCENE;
use super::model::Explorer;
use crate::geometry::exhibit::name;
use crate::shell::output::report::AddReport;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((panel::plugin, numbers::plugin))
        .report(SCENE, "fractal", report);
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
