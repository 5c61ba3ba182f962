//! A sheet of quads, for a shader that does its slow work at the vertices.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

/// Joins upright lines, each given by its bottom and its top, with `rows` quads between each two.
pub(super) fn mesh(columns: impl IntoIterator<Item = [Vec2; 2]>, rows: u32) -> Mesh {
    let column = |[bottom, top]: [Vec2; 2]| {
        (0..=rows).map(move |row| bottom.lerp(top, row as f32 / rows as f32).extend(0.0))
    };
    let corners: Vec<_> = columns.into_iter().flat_map(column).collect();
    let next = rows + 1;
    let quads = (0..corners.len() as u32 - next).filter(|corner| corner % next < rows);
    let triangles =
        quads.flat_map(|corner| [0, next, 1, 1, next, next + 1].map(|step| corner + step));
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_indices(Indices::U32(triangles.collect()))
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
}
