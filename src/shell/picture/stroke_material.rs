//! The plain material for [`Strokes`](super::strokes::Strokes): colour with a smooth edge.

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

const SHADER: &str = "embedded://thunderhead/shell/picture/stroke_material.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "stroke_material.wgsl");
    app.add_plugins(Material2dPlugin::<StrokeMaterial>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(crate) struct StrokeMaterial {
    /// The tint multiplies each point's colour, and is white by default.
    #[uniform(0)]
    pub tint: LinearRgba,
}

impl Material2d for StrokeMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}
