//! Draws the sky, the ground, the water and the clouds of a land with flat colours.

use bevy::prelude::*;
use bevy_prototype_lyon::prelude::*;

use super::assets::StormAssets;
use super::material::Part;
use super::{FRINGE, Picture, SCENERY, is_lit, is_reshaped, sheets};
use crate::scenes::storm::model::Sky;
use crate::scenes::storm::model::cloud::Cloud;
use crate::scenes::storm::model::terrain::{Ground, Lake, Terrain};
use crate::shell::picture::strokes::{StrokePoint, Strokes};
use crate::shell::seed::Seed;

const WATER_STRIP: u32 = 48;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.run_if(is_reshaped.and_then(not(is_lit)))
            .in_set(Picture::Build),
    );
}

fn draw(
    (sky, lake): (Single<Entity, With<Sky>>, Single<Entity, With<Lake>>),
    ground: Single<(Entity, &Terrain), With<Ground>>,
    clouds: Query<(Entity, &Cloud)>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    let ((mountain, ground), level) = (*ground, assets.landscape.horizon());
    let above = sheets::across(SCENERY.width() as u32, 1, |_| {
        [level - FRINGE, SCENERY.max.y]
    });
    commands
        .entity(*sky)
        .insert(assets.draw(Part::FlatSky, above));
    // Each strip reaches down to the lowest ground within it.
    let lowest_near = |x: f32| {
        let steps = -(WATER_STRIP as i32)..=WATER_STRIP as i32;
        steps
            .map(|step| ground.height_at(x + step as f32) - FRINGE)
            .fold(level, f32::min)
    };
    let water = sheets::across(WATER_STRIP, 1, |x| [lowest_near(x), level]);
    commands
        .entity(*lake)
        .insert(assets.draw(Part::FlatWater, water));
    commands
        .entity(mountain)
        .insert((
            ShapeBuilder::with(&outline(ground))
                .fill(Color::WHITE)
                .build(),
            assets.paint(Part::FlatRidge),
        ))
        .remove::<MeshMaterial2d<ColorMaterial>>();
    for (entity, cloud) in &clouds {
        commands
            .entity(entity)
            .insert(assets.draw(Part::FlatCloud, discs(cloud)));
    }
}

fn outline(terrain: &Terrain) -> shapes::Polygon {
    let [first, last] = [SCENERY.min.x, SCENERY.max.x].map(|x| x / terrain.spacing);
    let xs =
        (first.floor() as i32..=last.ceil() as i32).map(|index| index as f32 * terrain.spacing);
    let crest = xs.clone().map(|x| vec2(x, terrain.height_at(x) + FRINGE));
    let foot = xs
        .rev()
        .map(|x| vec2(x, SCENERY.min.y.min(terrain.height_at(x)) - FRINGE));
    shapes::Polygon {
        points: crest.chain(foot).collect(),
        closed: true,
    }
}

fn discs(cloud: &Cloud) -> Mesh {
    let mut strokes = Strokes::default();
    for (at, radius) in cloud.discs(&mut Seed(cloud.looks.into()).stream("discs")) {
        strokes.disc(StrokePoint::new(at, 2.0 * radius, Color::WHITE));
    }
    strokes.build()
}
