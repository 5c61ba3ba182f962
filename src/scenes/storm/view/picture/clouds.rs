//! Draws the clouds, from a few baked shapes, and the towers on the horizon.

use bevy::prelude::*;
use rand::RngExt;

use super::Picture;
use super::assets::StormAssets;
use super::cloud_shapes::{BakeQueue, SHAPES};
use super::material::{Part, tag};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::cloud::{Cloud, DECK_COUNT};
use crate::scenes::storm::model::{Sky, Style};
use crate::shell::clock::BetweenTicks;
use crate::shell::layer::{Depth, Layer};
use crate::shell::picture::strokes::{StrokePoint, Strokes};
use crate::shell::seed::Seed;

const TOWER_SIZE: Vec2 = vec2(430.0, 215.0);
const TOWER_FOOT: f32 = 305.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BakeQueue>().add_systems(
        Update,
        (
            draw_clouds.in_set(Picture::Build),
            move_clouds.in_set(Picture::Animate),
        ),
    );
}

/// A cloud on the horizon. It is scenery, and throws no bolts.
#[derive(Component)]
struct Tower;

fn draw_clouds(
    (sky, seed): (Single<&Sky, Added<Sky>>, Res<Seed>),
    mut clouds: Query<(Entity, &Cloud, &mut Transform)>,
    old_towers: Query<Entity, With<Tower>>,
    (mut assets, mut bake_queue): (StormAssets, ResMut<BakeQueue>),
    mut commands: Commands,
) {
    if *assets.style == Style::Classic {
        for (entity, cloud, _) in &clouds {
            commands
                .entity(entity)
                .insert(assets.draw(Part::Cloud, discs(cloud)));
        }
        return;
    }
    let store = |(mesh, texture)| (assets.meshes.add(mesh), assets.images.add(texture));
    let shapes: Vec<_> = bake_queue.shapes(*seed).into_iter().map(store).collect();
    let mut dress = |part, (mesh, texture): &(Handle<Mesh>, Handle<Image>)| {
        (
            Mesh2d(mesh.clone()),
            MeshMaterial2d(assets.material(part, texture.clone())),
        )
    };
    let dressed: Vec<_> = shapes
        .iter()
        .map(|shape| dress(Part::Cloud, shape))
        .collect();
    for (entity, cloud, mut transform) in &mut clouds {
        let mirror = if (cloud.looks / SHAPES).is_multiple_of(2) {
            -1.0
        } else {
            1.0
        };
        transform.scale = vec3(mirror * cloud.size.x, cloud.size.y, 1.0);
        let deck = tag([cloud.deck as f32 / (DECK_COUNT - 1) as f32, 0.0, 0.0, 0.0]);
        commands
            .entity(entity)
            .insert((dressed[(cloud.looks % SHAPES) as usize].clone(), deck));
    }

    old_towers
        .iter()
        .for_each(|tower| commands.entity(tower).despawn());
    let mut rng = seed.stream("towers");
    for (shape, side) in shapes.iter().zip([-1.0, 1.0]) {
        let size = TOWER_SIZE * rng.random_range(0.8..1.15);
        let at = vec3(
            sky.sun_x + side * rng.random_range(300.0..440.0),
            TOWER_FOOT + 0.4 * size.y,
            0.0,
        );
        let place = (
            Transform::from_translation(at).with_scale(size.extend(1.0)),
            Layer::Sky,
            Depth(0.5),
        );
        commands.spawn((
            Name::new("Tower"),
            Tower,
            dress(Part::Tower, shape),
            place,
            DespawnOnExit(SCENE),
        ));
    }
}

fn move_clouds(between: BetweenTicks, mut clouds: Query<(&Cloud, &mut Transform)>) {
    for (cloud, mut transform) in &mut clouds {
        transform.translation =
            (cloud.centre - Vec2::X * cloud.velocity * between.lag_s()).extend(0.0);
    }
}

fn discs(cloud: &Cloud) -> Mesh {
    let mut strokes = Strokes::default();
    for (at, radius) in cloud.discs(&mut Seed(cloud.looks.into()).stream("discs")) {
        strokes.disc(StrokePoint::new(at, 2.0 * radius, Color::WHITE));
    }
    strokes.build()
}
