//! Draws flames, smoke and sparks.

use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::assets::StormAssets;
use super::material::{Part, tag};
use super::{Picture, particles};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::{Hit, Sparks};
use crate::scenes::storm::model::fire::Burning;
use crate::scenes::storm::model::tree::Tree;
use crate::shell::layer::Layer;

/// In a larger blaze, the other trees only glow.
const MAX_FIRES: usize = 36;
const PARTICLES_PER_FIRE: u16 = 100;
const PARTICLES_PER_STRIKE: u16 = 56;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (light_fires, draw_sparks).in_set(Picture::Build),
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
    burning: Query<Entity, (With<Burning>, Without<Aflame>)>,
    fires: Query<&Mesh2d, With<Flames>>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    let mut shared = fires.iter().next().cloned();
    for tree in burning.iter().take(MAX_FIRES.saturating_sub(fires.count())) {
        let mesh = shared
            .get_or_insert_with(|| Mesh2d(assets.meshes.add(particles::mesh(PARTICLES_PER_FIRE))));
        let picture = (mesh.clone(), assets.paint(Part::Fire), Layer::Fire);
        commands.spawn((
            Name::new("Flames"),
            Flames(tree),
            picture,
            DespawnOnExit(SCENE),
        ));
    }
}

fn tend_fires(
    trees: Query<(&Tree, &Burning)>,
    mut fires: Query<(Entity, &Flames, &mut Transform, &mut MeshTag)>,
    mut commands: Commands,
) {
    for (entity, flames, mut transform, mut looks) in &mut fires {
        let Ok((tree, fire)) = trees.get(flames.0) else {
            commands.entity(entity).despawn();
            continue;
        };
        *transform =
            Transform::from_translation(tree.root.extend(0.0)).with_scale(Vec3::splat(tree.height));
        *looks = tag([
            fire.heat,
            tree.half_width() / tree.height,
            tree.charring,
            tree.quirk.abs(),
        ]);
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
