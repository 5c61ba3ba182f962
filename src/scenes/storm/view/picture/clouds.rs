//! Draws the clouds, from a few baked shapes, and the towers on the horizon.

use bevy::image::ImageAddressMode;
use bevy::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use super::material::{Part, tag};
use super::studio::Studio;
use super::{Picture, grid, textures};
use crate::geometry::billows::Billows;
use crate::geometry::field::Field;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::cloud::{Cloud, DECK_COUNT};
use crate::scenes::storm::model::{Sky, Style};
use crate::shell::clock::BetweenTicks;
use crate::shell::layer::{Depth, Layer};
use crate::shell::picture::strokes::{Knot, Strokes};
use crate::shell::seed::Seed;

const SHAPES: u32 = 4;
const BAKED_SIZE: UVec2 = uvec2(512, 224);
/// The mesh hugs the cloud in this many upright strips, so that little clear air is shaded.
const STRIPS: u32 = 16;
const ROWS: u32 = 4;
const TOWER_SIZE: Vec2 = vec2(430.0, 215.0);
const TOWER_FOOT: f32 = 305.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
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
    mut studio: Studio,
    mut commands: Commands,
) {
    if *studio.style == Style::Classic {
        for (entity, cloud, _) in &clouds {
            commands
                .entity(entity)
                .insert(studio.draw(Part::Cloud, discs(cloud)));
        }
        return;
    }
    let shapes = bake_shapes(*seed, &mut studio);
    let mut dress = |part, (mesh, texture): &BakedShape| {
        (
            mesh.clone(),
            MeshMaterial2d(studio.material(part, texture.clone())),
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
        strokes.disc(Knot::new(at, 2.0 * radius, Color::WHITE));
    }
    strokes.build()
}

type BakedShape = (Mesh2d, Handle<Image>);

fn bake_shapes(seed: Seed, studio: &mut Studio) -> Vec<BakedShape> {
    let noise = &studio.shared.noise;
    let bake = |shape| {
        let billows = Billows::grow(
            BAKED_SIZE,
            noise,
            &mut seed.stream(&format!("billows {shape}")),
        );
        (outline(&billows.opacity), texture(&billows))
    };
    let baked: Vec<_> = (0..SHAPES).into_par_iter().map(bake).collect();
    let store = |(mesh, texture): (Mesh, Image)| {
        (Mesh2d(studio.meshes.add(mesh)), studio.images.add(texture))
    };
    baked.into_iter().map(store).collect()
}

/// Red and green: the way the surface faces. Blue: how far it stands out of its surroundings.
fn texture(Billows { opacity, relief }: &Billows) -> Image {
    let [fine, middle, broad] = [1, 3, 10].map(|radius| relief.blurred(radius));
    textures::from_texels(BAKED_SIZE, ImageAddressMode::ClampToEdge, |at| {
        let slope =
            0.3 * fine.gradient(at) + 0.45 * middle.gradient(at) + 0.55 * broad.gradient(at);
        let facing = (-slope).extend(1.0).normalize();
        let prominence =
            0.05 * (fine.at(at) - middle.at(at)) + 0.022 * (fine.at(at) - broad.at(at));
        vec4(
            0.5 + 0.5 * facing.x,
            0.5 + 0.5 * facing.y,
            0.5 + prominence,
            opacity.at(at),
        )
    })
}

/// A mesh within the unit square around the origin that covers all that is not clear.
fn outline(opacity: &Field) -> Mesh {
    /// In texels: the shader shifts the picture a little.
    const SLACK: i32 = 2;
    let (size, strip) = (BAKED_SIZE.as_ivec2(), (BAKED_SIZE.x / STRIPS) as i32);
    let column = |edge: i32| {
        let x = edge * strip;
        let mut rows =
            (0..size.y).filter(|&y| (x - strip..x + strip).any(|x| opacity.at(ivec2(x, y)) > 0.01));
        let bottom = rows.next().unwrap_or(size.y / 4);
        let top = rows.next_back().unwrap_or(bottom);
        [bottom - SLACK, top + SLACK].map(|y| ivec2(x, y).as_vec2() / size.as_vec2() - 0.5)
    };
    grid::mesh((0..=STRIPS as i32).map(column), ROWS)
}
