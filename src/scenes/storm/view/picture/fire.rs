//! Draws flames, smoke and sparks.

use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::assets::StormAssets;
use super::material::{Part, tag};
use super::{Picture, particles, trees};
use crate::geometry::landscape::tree::{self, TreeShape};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::{Hit, Sparks};
use crate::scenes::storm::model::fire::{Burning, GrassFire};
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::tree::Tree;
use crate::shell::layer::Layer;

/// In a larger blaze, the other trees only glow.
const MAX_FIRES: usize = 36;
const PARTICLES_PER_TREE: u16 = 90;
const PARTICLES_IN_GRASS: u16 = 12;
/// Grass burns as a tree of this height does.
const GRASS_FLAME_HEIGHT: f32 = 110.0;
const PARTICLES_PER_STRIKE: u16 = 110;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (light_fires, draw_grass_fires, draw_sparks).in_set(Picture::Build),
            (tend_fires, move_sparks).in_set(Picture::Animate),
        ),
    );
}

/// The flames of this tree. They are an entity of their own because they have their own layer.
#[derive(Component)]
#[relationship(relationship_target = Aflame)]
struct Flames(Entity);

#[derive(Component)]
#[relationship_target(relationship = Flames, linked_spawn)]
struct Aflame(Entity);

fn light_fires(
    burning: Query<(Entity, &Tree), (With<Burning>, Without<Aflame>)>,
    fires: Query<(), With<Flames>>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    for (entity, tree) in burning.iter().take(MAX_FIRES.saturating_sub(fires.count())) {
        let shape = tree.shape(&assets.landscape.flora);
        let flames = particles::from_places(PARTICLES_PER_TREE, &joints(shape));
        let picture = (assets.draw(Part::Fire, flames), Layer::Fire);
        commands.spawn((
            Name::new("Flames"),
            Flames(entity),
            picture,
            DespawnOnExit(SCENE),
        ));
    }
}

/// Places on the thickest limbs, from which flames rise.
fn joints(shape: TreeShape) -> Vec<Vec2> {
    let shape = shape.simplified(160);
    let wood = shape
        .limbs
        .iter()
        .flat_map(|limb| limb.points.iter().copied());
    wood.chain(shape.squares.iter().map(|square| square.foot()))
        .collect()
}

fn draw_grass_fires(
    mut fires: Query<(Entity, &GrassFire, &mut Transform, Option<&mut MeshTag>)>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    for (entity, fire, mut transform, looks) in &mut fires {
        if let Some(mut looks) = looks {
            *looks = tag([fire.heat(), 1.0, 1.0, fire.at.x.fract()]);
            continue;
        }
        let scale = GRASS_FLAME_HEIGHT / tree::HEIGHT;
        let stretch =
            |step: u8| Vec2::X * (f32::from(step) / 10.0 - 0.5) * GrassFire::WIDTH / scale;
        let flames =
            particles::from_places(PARTICLES_IN_GRASS, &Vec::from_iter((0..=10).map(stretch)));
        *transform = Transform::from_translation((fire.at - 5.0 * Vec2::Y).extend(0.0))
            .with_scale(Vec3::splat(scale));
        commands
            .entity(entity)
            .insert(assets.draw(Part::Fire, flames));
    }
}

fn tend_fires(
    trees: Query<(&Tree, &Burning)>,
    landscape: Res<Landscape>,
    mut fires: Query<(Entity, &Flames, &mut Transform, &mut MeshTag)>,
    mut commands: Commands,
) {
    for (entity, flames, mut transform, mut looks) in &mut fires {
        let Ok((tree, fire)) = trees.get(flames.0) else {
            commands.entity(entity).despawn();
            continue;
        };
        *transform = trees::pose(tree, &landscape);
        *looks = tag([fire.heat, 0.0, tree.charring, tree.quirk.abs()]);
    }
}

fn draw_sparks(
    mut sparks: Query<(Entity, &Sparks, &mut Transform), Added<Sparks>>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    for (entity, sparks, mut transform) in &mut sparks {
        transform.translation = sparks.at.extend(0.0);
        commands
            .entity(entity)
            .insert(assets.draw(Part::Sparks, particles::mesh(PARTICLES_PER_STRIKE)));
    }
}

fn move_sparks(mut sparks: Query<(&Sparks, &mut MeshTag)>) {
    for (sparks, mut looks) in &mut sparks {
        *looks = tag([
            sparks.progress,
            f32::from(sparks.hit == Hit::Water),
            sparks.at.x.rem_euclid(1.0),
            0.0,
        ]);
    }
}
