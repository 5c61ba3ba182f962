//! Draws the sky.

use bevy::prelude::*;

use super::assets::StormAssets;
use super::material::Part;
use super::{FRINGE, Picture, SCENERY, grid};
use crate::scenes::storm::model::terrain::WATER_LEVEL;
use crate::scenes::storm::model::{Sky, Style};

/// As in `sky.wgsl`.
const CLOUD_BASE: f32 = 540.0;
const COLUMNS: u32 = 40;
const CLEAR_ROWS: u32 = 15;
const OVERCAST_ROWS: u32 = 9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_sky.in_set(Picture::Build));
}

fn draw_sky(sky: Single<Entity, Added<Sky>>, mut assets: StormAssets, mut commands: Commands) {
    let clear = band(WATER_LEVEL - FRINGE, CLOUD_BASE, CLEAR_ROWS, *assets.style);
    let overcast = band(CLOUD_BASE, SCENERY.max.y, OVERCAST_ROWS, *assets.style);
    commands
        .entity(*sky)
        .insert(assets.draw(Part::Sky, clear))
        .with_child(assets.draw(Part::Overcast, overcast));
}

fn band(bottom: f32, top: f32, rows: u32, style: Style) -> Mesh {
    let (columns, rows) = match style {
        Style::Living => (COLUMNS, rows),
        // A flat colour needs no grid.
        Style::Classic => (1, 1),
    };
    let xs = (0..=columns)
        .map(|column| SCENERY.min.x + SCENERY.width() * column as f32 / columns as f32);
    grid::mesh(xs.map(|x| [vec2(x, bottom), vec2(x, top)]), rows)
}
