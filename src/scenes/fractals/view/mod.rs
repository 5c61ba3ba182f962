//! Shows the explorer: its picture, its panel, the editor's handles, the board for a class, and its report.

mod board;
mod canvas;
mod design;
mod dialogs;
mod editor_panel;
mod export_panel;
mod handles;
mod koch;
mod link;
mod painter;
mod panel;
mod pascal;
pub(super) mod picture;
mod report;
mod ridge_and_tree;
mod sierpinski;
mod table;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        board::plugin,
        dialogs::plugin,
        handles::plugin,
        link::plugin,
        panel::plugin,
        pascal::plugin,
        report::plugin,
    ));
}
