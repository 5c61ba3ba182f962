//! The plain material for [`Strokes`](super::strokes::Strokes): smooth colour, with or without a glow.

use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use super::shader::{embed_shaders, shader};

pub(super) fn plugin(app: &mut App) {
    embed_shaders!(app, "ink");
    app.add_plugins(Material2dPlugin::<Ink>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(crate) struct Ink {
    /// Multiplies each knot's colour.
    #[uniform(0)]
    pub tint: LinearRgba,
    /// How far the glow reaches past the edge, in world units.
    #[uniform(0)]
    pub glow_reach: f32,
    /// The glow's opacity at the edge.
    #[uniform(0)]
    pub glow: f32,
}

impl Default for Ink {
    fn default() -> Self {
        Self {
            tint: LinearRgba::WHITE,
            glow_reach: 0.0,
            glow: 0.0,
        }
    }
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
