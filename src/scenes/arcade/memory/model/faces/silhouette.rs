//! The shape of a card's face, and the ways to build one from polygons.

use std::f32::consts::TAU;

use bevy::math::{Affine2, Rect, UVec2, Vec2, vec2};

use crate::export::figure::{Drawing, Style};
use crate::export::raster::Raster;
use crate::geometry::fractal::Fractal;
use crate::geometry::landscape::field::Field;

/// The union of some polygons, with y up. Its size and place don't matter.
#[derive(Clone, Default)]
pub(crate) struct Silhouette(Vec<Vec<Vec2>>);

impl FromIterator<Self> for Silhouette {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

/// Returns the corners of a regular polygon of radius 1, from the top.
pub(super) fn ring(corners: u32) -> impl Iterator<Item = Vec2> {
    (0..corners).map(move |corner| Vec2::from_angle(TAU * corner as f32 / corners as f32).perp())
}

impl Silhouette {
    /// Takes the shapes of `fractal`. Its lines get this share of a segment's length as their width.
    pub(super) fn of(fractal: &Fractal, line_width: f32) -> Self {
        let mut parts = Vec::new();
        for layer in Drawing::new(fractal, 0).layers {
            for shape in layer.shapes() {
                let points = Vec::from_iter(shape.iter().map(|it| it.as_vec2()));
                parts.push(match layer.style {
                    Style::Filled => Self::polygon(points),
                    Style::Lines { segment } => Self::line(&points, line_width * segment as f32),
                    Style::Dots { diameter } => {
                        Self::regular(8).map(|it| points[0] + it * diameter as f32 / 2.0)
                    }
                });
            }
        }
        parts.into_iter().collect()
    }

    pub(super) fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self(vec![corners.into_iter().collect()])
    }

    pub(super) fn regular(corners: u32) -> Self {
        Self::polygon(ring(corners))
    }

    pub(super) fn rectangle(half_size: Vec2) -> Self {
        Self::polygon(
            [
                vec2(-1.0, -1.0),
                vec2(1.0, -1.0),
                vec2(1.0, 1.0),
                vec2(-1.0, 1.0),
            ]
            .map(|corner| corner * half_size),
        )
    }

    /// Makes a line whose width goes from the first of `widths` to the second.
    pub(super) fn tapered_line(points: &[Vec2], widths: (f32, f32)) -> Self {
        let piece = |(step, ends): (usize, &[Vec2])| {
            let width = widths.0 + (widths.1 - widths.0) * step as f32 / points.len() as f32;
            let along = (ends[1] - ends[0]).normalize_or_zero() * width / 2.0;
            let (from, to, across) = (ends[0], ends[1], along.perp());
            vec![
                from - along,
                from - across,
                to - across,
                to + along,
                to + across,
                from + across,
            ]
        };
        Self(points.windows(2).enumerate().map(piece).collect())
    }

    pub(super) fn line(points: &[Vec2], width: f32) -> Self {
        Self::tapered_line(points, (width, width))
    }

    pub(super) fn map(&self, change: impl Fn(Vec2) -> Vec2) -> Self {
        Self(
            self.0
                .iter()
                .map(|polygon| polygon.iter().copied().map(&change).collect())
                .collect(),
        )
    }

    pub(super) fn turned(&self, degrees: f32) -> Self {
        self.map(|point| Vec2::from_angle(degrees.to_radians()).rotate(point))
    }

    pub(super) fn and(self, other: Self) -> Self {
        [self, other].into_iter().collect()
    }

    /// Makes a copy under each of `maps`, which is one step of an iterated function system.
    pub(super) fn copies(&self, maps: &[Affine2]) -> Self {
        maps.iter()
            .map(|map| self.map(|point| map.transform_point2(point)))
            .collect()
    }

    /// Returns how much of each pixel is covered, from 0 to 1 and row by row from the top.
    ///
    /// The picture is a square, and the silhouette fills this `share` of its side.
    pub(crate) fn coverage(&self, side: u32, share: f32) -> Field {
        let bounds = self
            .0
            .iter()
            .flatten()
            .fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
        let scale = share * side as f32 / bounds.size().max_element();
        let placed =
            self.map(|point| (point - bounds.center()) * vec2(scale, -scale) + side as f32 / 2.0);
        let mut raster = Raster::new(UVec2::splat(side));
        raster.fill(placed.0);
        let mut pixels = Field::filled(UVec2::splat(side), 0.0);
        for (pixel, &covered) in pixels.values.iter_mut().zip(raster.coverage()) {
            *pixel = f32::from(covered) / 255.0;
        }
        pixels
    }
}
