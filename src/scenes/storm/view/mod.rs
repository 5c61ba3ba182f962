//! Shows the storm: as a picture, as sound, in its panel and in the report.

mod command_line;
mod layers;
mod link;
mod panel;
pub(super) mod picture;
mod report;
mod sound;
mod warning;

use bevy::prelude::*;

/// All but the picture, which needs a renderer.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        layers::plugin,
        link::plugin,
        panel::plugin,
        report::plugin,
        sound::plugin,
        warning::plugin,
    ));
}
