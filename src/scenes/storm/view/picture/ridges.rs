//! Draws the ridges and the shore, and bakes their profile for the shaders.

use bevy::mesh::MeshTag;
use bevy::prelude::*;
use bevy_prototype_lyon::prelude::*;

use super::assets::StormAssets;
use super::material::Part;
use super::{FRINGE, Picture, SCENERY, is_reshaped};
use crate::scenes::storm::model::Style;
use crate::scenes::storm::model::terrain::{Ground, Terrain, WATER_LEVEL};

/// The terrain for the shaders, with a texel for each unit across and a channel for each ridge.
/// Row 0 has the heights, row 1 the ground's, and the rest the slopes over ever longer stretches.
pub(super) const PROFILE_SIZE: UVec2 = uvec2((SCENERY.max.x - SCENERY.min.x) as u32, 8);
/// In world units, how far to each side the slopes of the profile's later rows reach.
const SLOPE_REACHES: [f32; 6] = [3.0, 7.0, 14.0, 26.0, 44.0, 70.0];
const PROFILE_CHANNELS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (draw_terrain, bake_profile)
            .run_if(is_reshaped)
            .in_set(Picture::Build),
    );
}

/// The x of each of a terrain's points, and of their mirror images, across the area.
fn stations(terrain: &Terrain) -> impl DoubleEndedIterator<Item = f32> + Clone {
    let [first, last] = [SCENERY.min.x, SCENERY.max.x].map(|x| x / terrain.spacing);
    (first.floor() as i32..=last.ceil() as i32).map(|index| index as f32 * terrain.spacing)
}

fn draw_terrain(
    terrains: Query<(Entity, &Terrain, Has<Ground>)>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    for (entity, terrain, is_ground) in &terrains {
        // What a nearer ridge or the lake will hide is left out, which spares a software renderer.
        let nearer = || {
            terrains
                .iter()
                .filter(|(_, other, is_ground)| other.rank > terrain.rank && !is_ground)
        };
        let floor = if is_ground {
            SCENERY.min.y
        } else {
            WATER_LEVEL
        };
        let hidden_below = |x| {
            nearer()
                .map(|(_, other, _)| other.height_at(x))
                .fold(floor, f32::max)
        };
        let crest = stations(terrain).map(|x| vec2(x, terrain.height_at(x) + FRINGE));
        let foot = stations(terrain)
            .rev()
            .map(|x| vec2(x, hidden_below(x).min(terrain.height_at(x)) - FRINGE));
        let outline = shapes::Polygon {
            points: crest.chain(foot).collect(),
            closed: true,
        };

        let part = if is_ground && *assets.style == Style::Living {
            Part::Shore
        } else {
            Part::Ridge
        };
        commands
            .entity(entity)
            .insert((
                ShapeBuilder::with(&outline).fill(Color::WHITE).build(),
                assets.paint(part),
            ))
            .insert(MeshTag(terrain.rank as u32))
            .remove::<MeshMaterial2d<ColorMaterial>>();
    }
}

fn bake_profile(
    terrains: Query<&Terrain>,
    ground: Single<&Terrain, With<Ground>>,
    assets: StormAssets,
) -> Result {
    let StormAssets {
        shared, mut images, ..
    } = assets;
    let mut profile = images
        .get_mut(&shared.profile)
        .ok_or("the profile is gone")?;
    for column in 0..PROFILE_SIZE.x {
        let x = SCENERY.min.x + column as f32 + 0.5;
        let mut rows = [[0.0; 4]; PROFILE_SIZE.y as usize];
        rows[1][0] = ground.height_at(x) - WATER_LEVEL;
        for terrain in terrains
            .iter()
            .filter(|terrain| terrain.rank < PROFILE_CHANNELS)
        {
            rows[0][terrain.rank] = terrain.height_at(x) - WATER_LEVEL;
            for (row, reach) in rows[2..].iter_mut().zip(SLOPE_REACHES) {
                row[terrain.rank] =
                    (terrain.height_at(x + reach) - terrain.height_at(x - reach)) / (2.0 * reach);
            }
        }
        for (row, values) in (0..).zip(rows) {
            profile.set_color_at(column, row, LinearRgba::from_f32_array(values).into())?;
        }
    }
    Ok(())
}
