//! The plain material for [`Strokes`](super::strokes::Strokes): colour with a smooth edge.

use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use super::shader::{embed_shaders, shader};

pub(super) fn plugin(app: &mut App) {
    embed_shaders!(app, "ink");
    app.add_plugins(Material2dPlugin::<Ink>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(crate) struct Ink {
    /// Multiplies each knot's colour. White by default.
    #[uniform(0)]
    pub tint: LinearRgba,
}

impl Material2d for Ink {
    fn vertex_shader() -> ShaderRef {
        shader("ink").into()
    }

    fn fragment_shader() -> ShaderRef {
        shader("ink").into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}
