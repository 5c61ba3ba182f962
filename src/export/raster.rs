//! Turns polygons and lines into smooth-edged pixels, for every exported picture.
//!
//! Coordinates are in pixels from the top left corner, with y down. What lies outside is clipped.

use glam::{UVec2, Vec2};
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, PathBuilder, Stroke, Transform};

/// Lines are stroked in batches of about this many points, so that a million need little memory.
const BATCH_POINTS: usize = 4096;

/// A picture in one ink, which records how much of each pixel the shapes drawn so far cover.
pub(crate) struct Raster(Mask);

impl Raster {
    /// Creates an empty picture of at least one pixel.
    pub(crate) fn new(size: UVec2) -> Self {
        Self(Mask::new(size.x.max(1), size.y.max(1)).expect("the size is not zero"))
    }

    /// Returns each pixel's coverage from 0 to 255, row by row from the top.
    pub(crate) fn coverage(&self) -> &[u8] {
        self.0.data()
    }

    /// Erases all that was drawn.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Fills the union of `polygons`. Those that share an edge leave no seam.
    pub(crate) fn fill(&mut self, polygons: impl IntoIterator<Item: IntoIterator<Item = Vec2>>) {
        let (mut path, mut corners) = (PathBuilder::new(), Vec::new());
        for polygon in polygons {
            corners.extend(polygon);
            // Where polygons overlap, opposite windings would cancel.
            if is_anticlockwise(&corners) {
                corners.reverse();
            }
            add_line(&mut path, &corners);
            path.close();
            corners.clear();
        }
        self.fill_path(path);
    }

    /// Fills a path that may have curves and holes, such as the outline of a letter.
    pub(crate) fn fill_path(&mut self, path: PathBuilder) {
        if let Some(path) = path.finish() {
            self.fill_finished(&path);
        }
    }

    /// Draws `lines` with a round pen. A line of one point is a dot.
    pub(crate) fn stroke(
        &mut self,
        lines: impl IntoIterator<Item: IntoIterator<Item = Vec2>>,
        width: f32,
    ) {
        let (mut batch, mut points) = (PathBuilder::new(), Vec::new());
        for line in lines {
            points.extend(line);
            // The parts of a long line share their end points, where round ends make a round joint.
            for start in (0..points.len()).step_by(BATCH_POINTS) {
                add_line(
                    &mut batch,
                    &points[start..points.len().min(start + BATCH_POINTS + 1)],
                );
                if batch.len() >= BATCH_POINTS {
                    self.stroke_path(std::mem::take(&mut batch), width);
                }
            }
            points.clear();
        }
        self.stroke_path(batch, width);
    }

    /// Blends `ink` into the RGB `pixels` of a picture of the same size, and then [clears](Self::clear).
    pub(crate) fn paint(&mut self, pixels: &mut [[u8; 3]], ink: [u8; 3]) {
        for (pixel, &covered) in pixels.iter_mut().zip(self.coverage()) {
            if covered > 0 {
                for (channel, ink) in pixel.iter_mut().zip(ink) {
                    let mixed = u32::from(*channel) * u32::from(u8::MAX - covered)
                        + u32::from(ink) * u32::from(covered);
                    *channel = ((mixed + 127) / 255) as u8;
                }
            }
        }
        self.clear();
    }

    fn stroke_path(&mut self, path: PathBuilder, width: f32) {
        let pen = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(outline) = path.finish().and_then(|path| path.stroke(&pen, 1.0)) {
            self.fill_finished(&outline);
        }
    }

    fn fill_finished(&mut self, path: &tiny_skia::Path) {
        (self.0).fill_path(path, FillRule::Winding, true, Transform::identity());
    }
}

fn is_anticlockwise(corners: &[Vec2]) -> bool {
    // This is the shoelace formula. Measuring from the first corner keeps the precision for a small
    // polygon far from the origin.
    let twice_area = |pair: &[Vec2]| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]);
    corners.windows(2).map(twice_area).sum::<f32>() < 0.0
}

fn add_line(path: &mut PathBuilder, points: &[Vec2]) {
    if let Some(first) = points.first() {
        path.move_to(first.x, first.y);
        // A lone point becomes a line of no length, which round ends make a dot.
        for point in &points[usize::from(points.len() > 1)..] {
            path.line_to(point.x, point.y);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use glam::{uvec2, vec2};

    use super::*;

    fn area(raster: &Raster) -> f32 {
        raster
            .coverage()
            .iter()
            .map(|&it| f32::from(it))
            .sum::<f32>()
            / 255.0
    }

    #[test]
    fn polygons_of_either_winding_fill_their_union_without_a_seam() {
        let [a, b, c, d] = [vec2(2., 2.), vec2(12., 2.), vec2(12., 12.), vec2(2., 12.)];
        let mut raster = Raster::new(uvec2(16, 16));
        raster.fill([[a, b, c], [a, d, c], [c, b, a]]);
        assert!((area(&raster) - 100.0).abs() < 0.5, "{}", area(&raster));
    }

    #[test]
    fn a_dot_is_a_disc_and_a_long_line_has_round_ends_and_no_gap() {
        let mut raster = Raster::new(uvec2(9100, 24));
        raster.stroke([[vec2(9050.0, 12.0)]], 20.0);
        assert!((area(&raster) / (100.0 * PI) - 1.0).abs() < 0.03);
        raster.clear();
        raster.stroke([(0..=9000).map(|x| vec2(20.0 + x as f32, 12.0))], 4.0);
        assert!((area(&raster) - (36_000.0 + 4.0 * PI)).abs() < 4.0);
    }
}
