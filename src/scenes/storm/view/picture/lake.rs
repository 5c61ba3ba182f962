//! Draws the lake, where the ground does not hide it.

use bevy::prelude::*;

use super::assets::StormAssets;
use super::material::Part;
use super::{FRINGE, Picture, SCENERY, grid, is_reshaped};
use crate::scenes::storm::model::Style;
use crate::scenes::storm::model::terrain::{Ground, Lake, Terrain, WATER_LEVEL};

const STRIP_WIDTH: i32 = 48;
const ROWS: u32 = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_lake.run_if(is_reshaped).in_set(Picture::Build));
}

fn draw_lake(
    lake: Single<Entity, With<Lake>>,
    ground: Single<&Terrain, With<Ground>>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    // Each strip reaches down to the lowest ground within it.
    let lowest_near = |x: f32| {
        (-STRIP_WIDTH..=STRIP_WIDTH)
            .map(|step| ground.height_at(x + step as f32) - FRINGE)
            .fold(WATER_LEVEL, f32::min)
    };
    let xs = (SCENERY.min.x as i32..=SCENERY.max.x as i32)
        .step_by(STRIP_WIDTH as usize)
        .map(|x| x as f32);
    let rows = if *assets.style == Style::Living {
        ROWS
    } else {
        1
    };
    let water = grid::mesh(
        xs.map(|x| [vec2(x, lowest_near(x)), vec2(x, WATER_LEVEL)]),
        rows,
    );
    commands
        .entity(*lake)
        .insert(assets.draw(Part::Lake, water));
}
