//! Shows the explorer: its picture, its panel, the numbers of Pascal's triangle, and its report.

mod canvas;
mod koch;
mod link;
mod painter;
mod panel;
mod pascal;
pub(super) mod picture;
mod report;
mod ridge_and_tree;
mod sierpinski;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((link::plugin, panel::plugin, pascal::plugin, report::plugin));
}
