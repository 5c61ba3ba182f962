//! The one material of the storm. Each part has its own shader, and all see the same light.

use bevy::asset::embedded_asset;
use bevy::mesh::{MeshTag, MeshVertexBufferLayoutRef};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendState, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::load_shader_library;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};

use super::palette::Palette;
use crate::shell::picture::texture;

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "shaders/light.wgsl");
    embedded_asset!(app, "shaders/sky.wgsl");
    embedded_asset!(app, "shaders/ridge.wgsl");
    embedded_asset!(app, "shaders/lake.wgsl");
    embedded_asset!(app, "shaders/shore.wgsl");
    embedded_asset!(app, "shaders/grass.wgsl");
    embedded_asset!(app, "shaders/tree.wgsl");
    embedded_asset!(app, "shaders/cloud.wgsl");
    embedded_asset!(app, "shaders/bolt.wgsl");
    embedded_asset!(app, "shaders/glow.wgsl");
    embedded_asset!(app, "shaders/fire.wgsl");
    embedded_asset!(app, "shaders/sparks.wgsl");
    embedded_asset!(app, "shaders/rain.wgsl");
    app.add_plugins(Material2dPlugin::<StormMaterial>::default());
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Sky,
    /// The sky behind the clouds.
    Overcast,
    Ridge,
    Lake,
    Shore,
    Grass,
    Tree,
    Cloud,
    /// A cloud on the horizon.
    Tower,
    Bolt,
    Glow,
    Fire,
    Sparks,
    Rain,
}

impl Part {
    pub fn shader_path(self) -> String {
        let file = match self {
            Self::Overcast => Self::Sky,
            Self::Tower => Self::Cloud,
            own => own,
        };
        format!("embedded://thunderhead/scenes/storm/view/picture/shaders/{file:?}.wgsl")
            .to_lowercase()
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub shader: Handle<Shader>,
    pub part: Part,
    /// `CLASSIC` in the shaders: flat colours.
    pub classic: bool,
    /// `FINE` in the shaders: the detail that a software renderer cannot afford.
    pub fine: bool,
}

/// As `Conditions` in `light.wgsl`.
#[derive(ShaderType, Clone, Default)]
pub(super) struct Conditions {
    pub palette: Palette,
    /// The ends of the line that the flash comes from.
    pub flash_source: Vec4,
    pub flash: f32,
    pub time_s: f32,
    pub wind: f32,
    pub drift: f32,
    pub rain: f32,
    pub sun_x: f32,
    /// 0 in calm mode, else 1.
    pub flicker: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
pub(super) struct StormMaterial {
    pub variant: Variant,
    #[uniform(0)]
    pub conditions: Conditions,
    #[texture(1)]
    #[sampler(2)]
    pub noise: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    pub light_map: Handle<Image>,
    /// A cloud's billows. For every other part, the ridges' profile.
    #[texture(5)]
    #[sampler(6)]
    pub baked: Handle<Image>,
}

impl From<&StormMaterial> for Variant {
    fn from(material: &StormMaterial) -> Self {
        material.variant.clone()
    }
}

impl Material2d for StormMaterial {
    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Variant {
            part,
            classic,
            fine,
            shader: source,
        } = key.bind_group_data;
        let switches = [
            ("CLASSIC", classic),
            ("FINE", fine),
            ("OVERCAST", part == Part::Overcast),
            ("TOWER", part == Part::Tower),
        ]
        .into_iter()
        .filter(|switch| switch.1);
        pipeline.vertex.shader = source.clone();
        pipeline
            .vertex
            .shader_defs
            .extend(switches.map(|switch| switch.0.into()));
        if let Some(fragment) = &mut pipeline.fragment {
            fragment.shader = source;
            fragment.shader_defs = pipeline.vertex.shader_defs.clone();
            // Premultiplied, so that one shader can both cover, as smoke, and add, as flame.
            let opaque =
                matches!(part, Part::Sky | Part::Overcast) || (part == Part::Lake && !classic);
            for target in fragment.targets.iter_mut().flatten() {
                target.blend = (!opaque).then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            }
        }
        Ok(())
    }
}

/// Four numbers from 0 to 1 for one entity's shader, which leave it in its batch.
pub(super) fn tag(values: [f32; 4]) -> MeshTag {
    MeshTag(u32::from_le_bytes(values.map(texture::to_byte)))
}
