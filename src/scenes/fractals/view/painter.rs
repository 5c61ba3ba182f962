//! What the painting of every figure needs, and the choice among them.

use bevy::math::DVec2;

use super::canvas::{Canvas, Paint};
use super::{design, koch, ridge_and_tree, sierpinski};
use crate::geometry::fractal::exhibit::{Figure, Method};
use crate::geometry::fractal::zoom::Placement;
use crate::geometry::fractal::zoom::visible::Seen;
use crate::scenes::fractals::model::Explorer;

const LINE_WIDTH_PX: f64 = 1.4;
/// For the back row.
const PRESENTED_LINE_WIDTH_PX: f64 = 2.8;

pub(super) struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub explorer: &'a Explorer,
    /// From view units to the canvas.
    pub to_pixels: Placement,
    /// Pixels of the canvas to a logical one.
    pub scale_factor: f64,
    pub is_presenting: bool,
    pub seed: u64,
}

impl Painter<'_> {
    pub fn paint(&mut self) {
        let exhibit = self.explorer.exhibit();
        if let Some(design) = &exhibit.design {
            return design::paint(self, design);
        }
        match (exhibit.figure, exhibit.method) {
            (_, Method::Pascal) => sierpinski::by_pascal(self),
            (_, Method::Chaos) => sierpinski::by_chaos(self),
            (Figure::Sierpinski, _) => sierpinski::by_midpoints(self, 1.0),
            (_, Method::Triangles) => koch::by_triangles(self),
            (Figure::Koch | Figure::KochCurve, _) => koch::by_segments(self),
            (Figure::Displacement, _) => ridge_and_tree::ridge(self),
            _ => ridge_and_tree::tree(self),
        }
    }

    /// The depth that is complete on screen, and how far the next step has come, from 0 to 1.
    pub fn depth_and_step(&self) -> (u32, f64) {
        let depth = self.explorer.built() + self.explorer.gained();
        (depth as u32, depth.fract())
    }

    /// From the figure's own plane to the canvas.
    pub fn whole_placement(&self) -> Placement {
        self.explorer.zoom.whole_placement().then(self.to_pixels)
    }

    pub fn for_each_visible(&mut self, depth: u32, mut paint: impl FnMut(&mut Canvas, Seen)) {
        let size = self.canvas.size();
        (self.explorer.zoom)
            .for_each_visible(self.to_pixels, size, depth, |seen| paint(self.canvas, seen));
    }

    pub fn line_width(&self) -> f64 {
        match self.is_presenting {
            true => PRESENTED_LINE_WIDTH_PX * self.scale_factor,
            false => LINE_WIDTH_PX * self.scale_factor,
        }
    }

    /// Gives a point the tint of the dusk at its height: warm below, and violet above.
    pub fn dusk(&self) -> impl Fn(DVec2) -> Paint + use<> {
        let Placement { scale, offset } = self.to_pixels;
        move |point| Paint::colour(0.5 + (point.y - offset.y) / scale)
    }
}

/// Rises smoothly from 0 to 1 while `step` goes from `from` to `to`.
pub(super) fn smooth_step(step: f64, from: f64, to: f64) -> f64 {
    let share = ((step - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
