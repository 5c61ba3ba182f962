//! Builds many lines and spots into one mesh, whose edges a shader can smooth without
//! multisampling.
//!
//! A vertex lies on the centre line and holds the direction to the edge. `stroke.wgsl` pushes it
//! out by half the width and one pixel more, and fades that pixel.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy_prototype_lyon::prelude::tess::{self, math};

/// lyon tessellates lines this thin, only to work out the joins. The shader gives them their width.
const HAIRLINE: f32 = 0.01;
const MITER_LIMIT: f32 = 1.5;

/// A point of a line, or the middle of a spot.
#[derive(Clone, Copy)]
pub(crate) struct StrokePoint {
    pub at: Vec2,
    pub width: f32,
    /// Four numbers for the shader. [`StrokeMaterial`](super::stroke_material::StrokeMaterial)
    /// reads them as a colour, but another shader need not.
    pub paint: Vec4,
}

impl StrokePoint {
    pub fn new(at: Vec2, width: f32, colour: impl Into<LinearRgba>) -> Self {
        Self {
            at,
            width,
            paint: colour.into().to_vec4(),
        }
    }
}

struct Vertex {
    point: StrokePoint,
    outward: Vec2,
    /// The vertex's place across and along its shape, each from −1 to 1.
    corner: Vec2,
}

pub(crate) struct Strokes {
    buffers: tess::VertexBuffers<Vertex, u32>,
    tessellator: tess::StrokeTessellator,
}

impl Default for Strokes {
    fn default() -> Self {
        Self {
            buffers: tess::VertexBuffers::new(),
            tessellator: default(),
        }
    }
}

impl Strokes {
    pub fn disc(&mut self, point: StrokePoint) {
        self.spot(point, Vec2::X, Vec2::Y);
    }

    /// Adds an ellipse along `axis`. The length of `axis` is the ellipse's length divided by its
    /// width.
    pub fn oval(&mut self, point: StrokePoint, axis: Vec2) {
        self.spot(point, axis.normalize_or(Vec2::Y).perp(), axis);
    }

    /// Adds a square with one side facing `up`, a unit vector.
    pub fn square(&mut self, point: StrokePoint, up: Vec2) {
        // The shader recognises a square by its negative width.
        self.spot(
            StrokePoint {
                width: -point.width,
                ..point
            },
            up.perp(),
            up,
        );
    }

    fn spot(&mut self, point: StrokePoint, across: Vec2, along: Vec2) {
        let first = self.buffers.vertices.len() as u32;
        let corners = [
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
        ];
        let vertex = |corner: Vec2| Vertex {
            point,
            outward: across * corner.x + along * corner.y,
            corner,
        };
        self.buffers.vertices.extend(corners.map(vertex));
        self.buffers
            .indices
            .extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }

    /// Adds an open line with square-cut ends. Width and paint blend from point to point.
    pub fn line(&mut self, points: impl IntoIterator<Item = StrokePoint>) {
        let attributes =
            |StrokePoint { width, paint, .. }| [width, paint.x, paint.y, paint.z, paint.w];
        let mut points = points.into_iter().filter(|point| point.at.is_finite());
        let Some(first) = points.next() else { return };
        let mut path = tess::path::Path::builder_with_attributes(5);
        path.begin(math::point(first.at.x, first.at.y), &attributes(first));
        for point in points {
            path.line_to(math::point(point.at.x, point.at.y), &attributes(point));
        }
        path.end(false);

        let options = tess::StrokeOptions::tolerance(HAIRLINE)
            .with_line_width(HAIRLINE)
            .with_miter_limit(MITER_LIMIT);
        let mut builder =
            tess::BuffersBuilder::new(&mut self.buffers, |mut vertex: tess::StrokeVertex| {
                let at = vertex.position_on_path().to_array().into();
                let outward =
                    Vec2::from(vertex.normal().to_array()).clamp_length_max(2.0 * MITER_LIMIT);
                let corner = Vec2::X * vertex.side().to_f32();
                let attributes = vertex.interpolated_attributes();
                let point = StrokePoint {
                    at,
                    width: attributes[0],
                    paint: Vec4::from_slice(&attributes[1..]),
                };
                Vertex {
                    point,
                    outward,
                    corner,
                }
            });
        if let Err(error) = self
            .tessellator
            .tessellate_path(&path.build(), &options, &mut builder)
        {
            error!("a line could not be tessellated: {error}");
        }
    }

    /// Returns the mesh. Its entity needs `NoFrustumCulling` if the centre lines may leave the
    /// window.
    pub fn build(mut self) -> Mesh {
        if self.buffers.indices.is_empty() {
            // The renderer complains of an empty mesh.
            self.spot(
                StrokePoint::new(Vec2::ZERO, 0.0, Color::NONE),
                Vec2::ZERO,
                Vec2::ZERO,
            );
        }
        let vertices = &self.buffers.vertices;
        let centres: Vec<_> = vertices.iter().map(|v| v.point.at.extend(0.0)).collect();
        let reaches: Vec<_> = vertices
            .iter()
            .map(|v| v.outward.extend(v.point.width / 2.0))
            .collect();
        let corners: Vec<_> = vertices.iter().map(|v| v.corner).collect();
        let paints: Vec<_> = vertices.iter().map(|v| v.point.paint).collect();
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, centres)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, reaches)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, corners)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, paints)
        .with_inserted_indices(Indices::U32(self.buffers.indices))
    }
}
