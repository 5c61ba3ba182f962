//! Many small quads as one mesh, which a shader places and paints.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

const CORNERS: [Vec2; 4] = [
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
];

/// The shader gets these at all four corners, as `QuadVertex` in `light.wgsl`.
#[derive(Clone, Copy, Default)]
pub(super) struct Quad {
    pub at: Vec2,
    pub size: f32,
    pub shape: Vec3,
    pub paint: Vec4,
}

pub(super) fn mesh(quads: &[Quad]) -> Mesh {
    // The renderer complains of an empty mesh.
    let nothing = [Quad::default()];
    let quads = if quads.is_empty() { &nothing } else { quads };
    fn at_each_corner<T: Copy>(quads: &[Quad], value: impl Fn(&Quad) -> T) -> Vec<T> {
        Vec::from_iter(quads.iter().map(|quad| [value(quad); 4])).into_flattened()
    }
    let triangles = (0..quads.len() as u32).map(|quad| [0, 1, 2, 0, 2, 3].map(|it| 4 * quad + it));
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::RENDER_WORLD,
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_POSITION,
        at_each_corner(quads, |it| it.at.extend(it.size).to_array()),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_NORMAL,
        at_each_corner(quads, |it| it.shape.to_array()),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_UV_0,
        CORNERS.map(<[f32; 2]>::from).repeat(quads.len()),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_COLOR,
        at_each_corner(quads, |it| it.paint.to_array()),
    )
    .with_inserted_indices(Indices::U32(Vec::from_iter(triangles).into_flattened()))
}
