//! A dusk gradient that fills the window, for scenes with no sky of their own.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::shader::{embed_shaders, shader};
use crate::shell::layer::Layer;
use crate::shell::ui::theme;

pub(super) fn plugin(app: &mut App) {
    embed_shaders!(app, "backdrop");
    app.add_plugins(Material2dPlugin::<Backdrop>::default())
        .add_systems(PostUpdate, paint.before(bevy::asset::AssetEventSystems));
}

/// Spawn it, with `DespawnOnExit`, and it is drawn. Change it, and it is drawn anew.
#[derive(Component, Asset, TypePath, AsBindGroup, Clone, PartialEq)]
#[require(Layer = Layer::Sky, NoFrustumCulling)]
pub(crate) struct Backdrop {
    #[uniform(0)]
    pub top: LinearRgba,
    #[uniform(0)]
    pub bottom: LinearRgba,
}

impl Default for Backdrop {
    fn default() -> Self {
        Self {
            top: theme::to_bevy(theme::NIGHT).into(),
            bottom: theme::to_bevy(theme::DUSK).into(),
        }
    }
}

impl Material2d for Backdrop {
    fn vertex_shader() -> ShaderRef {
        shader("backdrop").into()
    }

    fn fragment_shader() -> ShaderRef {
        shader("backdrop").into()
    }
}

fn paint(
    backdrops: Query<(Entity, &Backdrop), Changed<Backdrop>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Backdrop>>,
    mut commands: Commands,
) {
    for (entity, backdrop) in &backdrops {
        commands
            .entity(entity)
            .insert(MeshMaterial2d(materials.add(backdrop.clone())))
            .insert_if_new(Mesh2d(meshes.add(Rectangle::new(2.0, 2.0))));
    }
}
