//! The wide sheets of a lit land: the backdrop, what shows it, the waterfall and the near shore.

use bevy::prelude::*;

use super::assets::StormAssets;
use super::caches::Cached;
use super::material::Part;
use super::{FRINGE, Picture, SCENERY, grid, is_lit, is_reshaped};
use crate::scenes::storm::model::Sky;
use crate::scenes::storm::model::terrain::{Ground, Lake, Terrain};
use crate::shell::layer::{Depth, Layer};

/// The width of the strips of each sheet. Shaders work out soft light at their corners.
const DISTANCE_STRIP: u32 = 64;
const SURFACE_STRIP: u32 = 48;
const SHORE_STRIP: u32 = 20;
const SKYLINE_STRIP: u32 = 24;
/// A steep crest is smoothed this far upward in a small window.
const SKYLINE_MARGIN: f32 = 10.0;
const WATERFALL_REACH: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.run_if(is_reshaped.and_then(is_lit))
            .in_set(Picture::Build),
    );
}

/// A picture that belongs to this part of the model, and goes when that does.
#[derive(Component)]
#[relationship(relationship_target = Pictures)]
pub(super) struct PictureOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = PictureOf, linked_spawn)]
pub(super) struct Pictures(Vec<Entity>);

/// A sheet across the scenery, between the heights that `span` gives for each x.
pub(super) fn across(strip: u32, rows: u32, span: impl Fn(f32) -> [f32; 2]) -> Mesh {
    let xs =
        (0..=SCENERY.width() as u32 / strip).map(|column| SCENERY.min.x + (column * strip) as f32);
    grid::mesh(xs.map(|x| span(x).map(|y| vec2(x, y))), rows)
}

fn draw(
    (sky, lake): (Single<Entity, With<Sky>>, Single<Entity, With<Lake>>),
    shore: Single<(Entity, &Terrain), With<Ground>>,
    ridges: Query<&Terrain, Without<Ground>>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    let ((shore, ground), horizon) = (*shore, assets.landscape.horizon());
    let near = |terrain: &Terrain, x: f32, strip: u32, pick: fn(f32, f32) -> f32| {
        let heights =
            (-(strip as i32)..=strip as i32).map(|step| terrain.height_at(x + step as f32));
        heights.reduce(pick).unwrap_or_default()
    };
    let distance = across(DISTANCE_STRIP, 16, |_| [horizon, SCENERY.max.y]);
    commands
        .entity(*sky)
        .insert(assets.draw(Part::Distance, distance));
    // What the shore hides is left out, which spares a software renderer.
    let hidden_below = |x| (near(ground, x, SURFACE_STRIP, f32::min) - FRINGE).min(horizon);
    let surface = across(SURFACE_STRIP, 8, |x| [hidden_below(x), horizon]);
    let has_swell = assets
        .landscape
        .materials()
        .is_some_and(|land| land.swell > 0.5);
    let part = if has_swell { Part::Sea } else { Part::Surface };
    commands.entity(*lake).insert(assets.draw(part, surface));
    let meadow = across(SHORE_STRIP, 6, |x| {
        [
            SCENERY.min.y,
            near(ground, x, SHORE_STRIP, f32::max) + FRINGE,
        ]
    });
    commands
        .entity(shore)
        .insert(assets.draw(Part::Shore, meadow));

    commands.entity(*lake).despawn_related::<Pictures>();
    let skyline = |x| {
        let crests = ridges
            .iter()
            .map(|ridge| near(ridge, x, SKYLINE_STRIP, f32::max));
        crests.fold(horizon, f32::max) + SKYLINE_MARGIN
    };
    let land = across(SKYLINE_STRIP, 1, |x| [hidden_below(x) - 30.0, skyline(x)]);
    let air = across(SKYLINE_STRIP, 1, |x| {
        [skyline(x), skyline(x).max(SCENERY.max.y)]
    });
    for (part, mesh) in [(Part::Backdrop, land), (Part::OpenSky, air)] {
        let picture = (assets.draw(part, mesh), Cached::Backdrop.layers());
        commands.spawn((Name::new("Backdrop"), PictureOf(*lake), picture, Layer::Sky));
    }
    let nearest = ridges.iter().max_by_key(|ridge| ridge.rank);
    if let Some((x, wall)) = assets.landscape.composition.waterfall_x.zip(nearest) {
        // Its origin is its foot, and its height 1.
        let sides =
            [-WATERFALL_REACH, WATERFALL_REACH].map(|side| [vec2(side, -0.3), vec2(side, 1.0)]);
        let height = 0.8 * (wall.height_at(x) - wall.foot).max(0.0);
        let place = Transform::from_xyz(x, wall.foot, 0.0).with_scale(vec3(1.0, height, 1.0));
        let picture = assets.draw(Part::Waterfall, grid::mesh(sides, 1));
        commands.spawn((
            Name::new("Waterfall"),
            PictureOf(*lake),
            picture,
            place,
            Layer::Lake,
            Depth(1.0),
        ));
    }
}
