//! Bakes a terrain into a texture, from which the shaders read its heights and slopes.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use super::{SCENERY, textures};
use crate::scenes::storm::model::terrain::Terrain;

/// A profile has a texel for each unit across. Row 0 has the height over the horizon,
/// and each later row has the slope over a longer stretch.
pub(super) const SIZE: UVec2 = uvec2((SCENERY.max.x - SCENERY.min.x) as u32, 7);
/// The slopes of the later rows reach this many world units to each side.
const SLOPE_REACHES: [f32; 6] = [3.0, 7.0, 14.0, 26.0, 44.0, 70.0];

/// A change of the crest shows this far to each side.
pub(super) const REACH: f32 = 110.0;

pub(super) fn blank() -> Image {
    textures::blank(SIZE, TextureFormat::R16Float)
}

fn columns() -> impl Iterator<Item = (u32, f32)> {
    (0..SIZE.x).map(|column| (column, SCENERY.min.x + column as f32 + 0.5))
}

pub(super) fn bake(
    terrain: &Terrain,
    horizon: f32,
    profile: &Handle<Image>,
    images: &mut Assets<Image>,
) -> Result {
    let mut profile = images.get_mut(profile).ok_or("the profile is gone")?;
    for (column, x) in columns() {
        let slopes = SLOPE_REACHES.map(|reach| {
            (terrain.height_at(x + reach) - terrain.height_at(x - reach)) / (2.0 * reach)
        });
        let values = [terrain.height_at(x) - horizon].into_iter().chain(slopes);
        for (row, value) in (0..).zip(values) {
            profile.set_color_at(column, row, LinearRgba::rgb(value, value, value).into())?;
        }
    }
    Ok(())
}
