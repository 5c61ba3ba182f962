//! Puts glowing shapes, called glyphs, into one mesh. `glyph.wgsl` draws each from its distance field.

use bevy::asset::RenderAssetUsages;
use bevy::asset::embedded_asset;
use bevy::mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use bevy_egui::egui::Color32;

use crate::shell::ui::theme;

/// A solid shape's glow reaches this many radii. It must match the constant in `glyph.wgsl`.
const GLOW_REACH: f32 = 3.0;
const CORNERS: [Vec2; 4] = [
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
];

const SHADER: &str = "embedded://thunderhead/scenes/arcade/dumbfire/view/glyph.wgsl";

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "glyph.wgsl");
    app.add_plugins(Material2dPlugin::<GlyphMaterial>::default());
}

/// The shape of a glyph. The order must match the constants in `glyph.wgsl`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Shape {
    // These only add light.
    Haze,
    Streak,
    Ring,
    // These are solid, with a glow around them.
    Ship,
    Orb,
    Hexagon,
    Arrowhead,
    Sierpinski,
    Triangle,
    Star,
    Plated,
    Crescent,
    BoltBadge,
    FanBadge,
    ShieldBadge,
    FlakeBadge,
    CrossBadge,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub shape: Shape,
    pub at: Vec2,
    pub radius: f32,
    pub colour: Color32,
    pub opacity: f32,
    /// The direction that the glyph faces. A length over 1 stretches it.
    pub axis: Vec2,
    /// How white a solid shape is, or how much of a ring is drawn, from 0 to 1.
    pub amount: f32,
}

impl Glyph {
    pub fn new(shape: Shape, at: Vec2, radius: f32, colour: Color32) -> Self {
        let amount = if shape == Shape::Ring { 1.0 } else { 0.0 };
        Self {
            shape,
            at,
            radius,
            colour,
            opacity: 1.0,
            axis: Vec2::X,
            amount,
        }
    }

    /// Makes a line that is brightest at its head.
    pub fn streak(tail: Vec2, head: Vec2, radius: f32, colour: Color32) -> Self {
        let axis = ((head - tail) / (2.0 * radius)).clamp_length_min(1.0);
        let axis = if axis.is_finite() { axis } else { Vec2::X };
        Self {
            axis,
            ..Self::new(Shape::Streak, tail.midpoint(head), radius, colour)
        }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self {
            opacity: self.opacity * opacity,
            ..self
        }
    }

    /// Returns the corners of the glyph's quad, in local units in which its radius is 1.
    fn corners(&self) -> [Vec2; 4] {
        let reach = match self.shape {
            Shape::Haze | Shape::Streak => 1.0,
            Shape::Ring => 1.4,
            _ => GLOW_REACH,
        };
        CORNERS.map(|corner| corner * reach)
    }
}

/// Builds a mesh with a quad for each glyph. Later glyphs lie over earlier ones.
pub(super) fn mesh(mut glyphs: Vec<Glyph>) -> Mesh {
    if glyphs.is_empty() {
        // The renderer complains of an empty mesh.
        glyphs.push(Glyph::new(Shape::Haze, Vec2::ZERO, 1.0, Color32::TRANSPARENT).faded(0.0));
    }
    let vertices = || {
        glyphs
            .iter()
            .flat_map(|glyph| glyph.corners().map(|corner| (glyph, corner)))
    };
    let place = |(glyph, corner): (&Glyph, Vec2)| {
        let offset = glyph.axis * corner.x + glyph.axis.normalize().perp() * corner.y;
        (glyph.at + offset * glyph.radius).extend(0.0)
    };
    let form =
        |(glyph, _): (&Glyph, _)| vec3(f32::from(glyph.shape as u8), glyph.amount, glyph.radius);
    let paint = |(glyph, _): (&Glyph, _)| {
        theme::to_bevy(glyph.colour)
            .to_linear()
            .with_alpha(glyph.opacity)
            .to_vec4()
    };
    let indices = (0..glyphs.len() as u32)
        .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_POSITION,
        Vec::from_iter(vertices().map(place)),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, Vec::from_iter(vertices().map(form)))
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_UV_0,
        Vec::from_iter(vertices().map(|vertex| vertex.1)),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(vertices().map(paint)))
    .with_inserted_indices(Indices::U32(indices.collect()))
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct GlyphMaterial {}

impl Material2d for GlyphMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    /// Blends premultiplied colour, so a body covers what is behind it and its glow adds light.
    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        for target in pipeline
            .fragment
            .iter_mut()
            .flat_map(|fragment| &mut fragment.targets)
            .flatten()
        {
            target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        }
        Ok(())
    }
}
