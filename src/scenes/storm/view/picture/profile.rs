//! Bakes the terrain into a texture, from which the shaders read heights and slopes.

use bevy::prelude::*;

use super::assets::SharedAssets;
use super::{Picture, SCENERY, is_reshaped};
use crate::scenes::storm::model::fire::Char;
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::terrain::{Ground, Terrain};

/// A texel for each unit across, and a channel for each ridge. Row 0 has their heights over the
/// horizon, row 1 the ground's and its char, and the rest the slopes over ever longer stretches.
pub(super) const SIZE: UVec2 = uvec2((SCENERY.max.x - SCENERY.min.x) as u32, 8);
const GROUND_ROW: u32 = 1;
/// In world units, how far to each side the slopes of the later rows reach.
const SLOPE_REACHES: [f32; 6] = [3.0, 7.0, 14.0, 26.0, 44.0, 70.0];
const CHANNELS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        bake_ridges.run_if(is_reshaped),
        bake_ground.run_if(is_reshaped.or_else(resource_exists_and_changed::<Char>)),
    );
    app.add_systems(Update, systems.in_set(Picture::Build));
}

fn columns() -> impl Iterator<Item = (u32, f32)> {
    (0..SIZE.x).map(|column| (column, SCENERY.min.x + column as f32 + 0.5))
}

fn bake_ridges(
    terrains: Query<&Terrain>,
    (landscape, shared): (Res<Landscape>, Res<SharedAssets>),
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let mut profile = images
        .get_mut(&shared.profile)
        .ok_or("the profile is gone")?;
    for (column, x) in columns() {
        let mut rows = [[0.0; CHANNELS]; SIZE.y as usize];
        for terrain in terrains.iter().filter(|terrain| terrain.rank < CHANNELS) {
            rows[0][terrain.rank] = terrain.height_at(x) - landscape.horizon();
            for (row, reach) in rows[2..].iter_mut().zip(SLOPE_REACHES) {
                row[terrain.rank] =
                    (terrain.height_at(x + reach) - terrain.height_at(x - reach)) / (2.0 * reach);
            }
        }
        for (row, values) in (0..).zip(rows).filter(|row| row.0 != GROUND_ROW) {
            profile.set_color_at(column, row, LinearRgba::from_f32_array(values).into())?;
        }
    }
    Ok(())
}

fn bake_ground(
    (ground, char): (Single<&Terrain, With<Ground>>, Res<Char>),
    (landscape, shared): (Res<Landscape>, Res<SharedAssets>),
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let mut profile = images
        .get_mut(&shared.profile)
        .ok_or("the profile is gone")?;
    for (column, x) in columns() {
        let values = LinearRgba::rgb(ground.height_at(x) - landscape.horizon(), char.at(x), 0.0);
        profile.set_color_at(column, GROUND_ROW, values.into())?;
    }
    Ok(())
}
