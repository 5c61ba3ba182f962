//! The canvas, view and line sizes that the painting of every figure shares.

use bevy::math::DVec2;

use super::canvas::{Canvas, Paint};
use crate::geometry::fractal::zoom::Placement;
use crate::geometry::fractal::zoom::visible::VisiblePiece;
use crate::scenes::fractals::model::Explorer;
use crate::support::curves::smoothstep;

const LINE_WIDTH_PX: f64 = 1.4;
/// A presentation has wider lines, which can be seen from the back row.
const PRESENTED_LINE_WIDTH_PX: f64 = 2.8;
const FIRST_DOT_RADIUS_PX: f64 = 4.5;
/// The share of its radius that a dot of the chaos game keeps at each step.
const DOT_SHRINKAGE: f64 = 0.76;

pub(super) struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub explorer: &'a Explorer,
    /// The map from view units to the canvas.
    pub to_pixels: Placement,
    /// The number of the canvas's pixels in a logical pixel.
    pub scale_factor: f64,
    pub is_presenting: bool,
    pub seed: u64,
}

impl Painter<'_> {
    /// Returns the depth that is complete on screen, and how far the next step has come, from 0 to 1.
    pub fn depth_and_step(&self) -> (u32, f64) {
        let depth = self.explorer.shown_depth() + self.explorer.zoom_steps();
        (depth as u32, depth.fract())
    }

    /// Returns the map from the figure's own plane to the canvas.
    pub fn shown_placement(&self) -> Placement {
        self.explorer.zoom.shown_placement().then(self.to_pixels)
    }

    pub fn for_each_visible(
        &mut self,
        depth: u32,
        mut paint: impl FnMut(&mut Canvas, VisiblePiece),
    ) {
        let size = self.canvas.size();
        (self.explorer.zoom).for_each_visible(self.to_pixels, size, depth, |piece| {
            paint(self.canvas, piece)
        });
    }

    pub fn line_width(&self) -> f64 {
        match self.is_presenting {
            true => PRESENTED_LINE_WIDTH_PX * self.scale_factor,
            false => LINE_WIDTH_PX * self.scale_factor,
        }
    }

    pub fn dot_radius(&self, depth: f64) -> f64 {
        self.scale_factor * FIRST_DOT_RADIUS_PX * DOT_SHRINKAGE.powf(depth)
    }

    /// Returns a function that tints a point by its height: warm below, and violet above.
    pub fn dusk(&self) -> impl Fn(DVec2) -> Paint + use<> {
        let Placement { scale, offset } = self.to_pixels;
        move |point| Paint::colour(0.5 + (point.y - offset.y) / scale)
    }
}

/// Applies [`smoothstep`] to the `f64` values that painting works with.
pub(super) fn eased(value: f64, from: f64, to: f64) -> f64 {
    smoothstep(from as f32, to as f32, value as f32).into()
}
