//! Draws the sky and the water of a lit land into their caches, and shows those.

use bevy::prelude::*;

use super::assets::StormAssets;
use super::caches::Cached;
use super::material::Part;
use super::terrain::lowest_skyline;
use super::{FRINGE, Picture, PictureOf, SCENERY, grid, is_lit, is_reshaped};
use crate::scenes::storm::model::Sky;
use crate::scenes::storm::model::terrain::{Lake, Shore, Terrain};
use crate::shell::layer::Layer;

/// The sheets are cut into strips of these widths, and shaders work out soft light at their corners.
const SKY_STRIP: u32 = 48;
const WATER_STRIP: u32 = 48;

pub(super) fn plugin(app: &mut App) {
    let systems = (fill_caches, show_caches.run_if(is_reshaped));
    app.add_systems(Update, systems.run_if(is_lit).in_set(Picture::Build));
}

fn fill_caches(
    sky: Single<Entity, Added<Sky>>,
    lake: Single<Entity, With<Lake>>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    let horizon = assets.landscape.horizon();
    let above = [horizon - FRINGE, SCENERY.max.y];
    let below = [SCENERY.min.y, horizon];
    for (owner, cached, part, span) in [
        (*sky, Cached::Sky, Part::Sky, above),
        (*lake, Cached::Water, Part::Water, below),
    ] {
        let sheet = grid::across(SCENERY.width() as u32, 1, |_| span);
        let picture = (assets.draw(part, sheet), cached.layers(), Layer::Sky);
        commands.spawn((Name::new(format!("{part:?}")), PictureOf(owner), picture));
    }
}

/// Makes the sheets that show both caches. They omit what the land hides, which spares a software
/// renderer.
fn show_caches(
    sky: Single<Entity, With<Sky>>,
    lake: Single<Entity, With<Lake>>,
    terrains: Query<&Terrain>,
    shore: Query<&Terrain, With<Shore>>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    let horizon = assets.landscape.horizon();
    let sheet = grid::across(SKY_STRIP, 14, |x| {
        let skyline = lowest_skyline(terrains, x, SKY_STRIP);
        [
            skyline.clamp(horizon - FRINGE, SCENERY.max.y),
            SCENERY.max.y,
        ]
    });
    commands
        .entity(*sky)
        .insert(assets.draw(Part::CachedSky, sheet));

    let sheet = grid::across(WATER_STRIP, 8, |x| {
        let towering = terrains
            .iter()
            .filter(|&it| lowest_skyline([it], x, WATER_STRIP) > horizon);
        let top = towering.map(|it| it.foot + FRINGE).fold(horizon, f32::min);
        let bottom = lowest_skyline(shore, x, WATER_STRIP).clamp(SCENERY.min.y, horizon);
        [bottom, top.max(bottom)]
    });
    let has_swell = (assets.landscape.materials()).is_some_and(|land| land.swell > 0.5);
    let part = if has_swell { Part::Sea } else { Part::Surface };
    commands.entity(*lake).insert(assets.draw(part, sheet));
}
