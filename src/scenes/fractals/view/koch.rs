//! Paints the Koch snowflake and curve, by segments or by triangles.

use bevy::math::DVec2;

use super::canvas::{Canvas, Paint};
use super::painter::{Painter, eased};
use crate::geometry::fractal::lattice::TRIANGLE_HEIGHT;
use crate::geometry::fractal::zoom::visible::{Role, VisiblePiece};

/// Sides shorter than this many line widths overlap, so they are drawn thinner.
const CROWDED_WIDTHS: f64 = 2.0;
/// The tint of a triangle goes from one end of the dusk to the other over this many steps.
const TINTED_STEPS: f64 = 4.8;
const FIRST_TINT: f64 = 0.82;
/// Triangles as large as the view are dark, and they brighten over this many steps.
const BRIGHTENING_STEPS: f64 = 3.0;

/// A triangle's outline fades out between these sizes, in widths of the view.
const OUTLINED_VIEWS: [f64; 2] = [8.0, 32.0];

/// Paints each side's middle third bending outward, and fills the inside with `filling`, if any.
pub(super) fn by_segments(painter: &mut Painter, filling: Option<Paint>) {
    let (depth, step) = painter.depth_and_step();
    let (bent, line_width) = (eased(step, 0.0, 1.0), painter.line_width());
    painter.for_each_visible(depth, |canvas, piece| {
        let mut line = |from: DVec2, to: DVec2| {
            let crowding = (from.distance(to) / (CROWDED_WIDTHS * line_width)).min(1.0);
            canvas.line(from, to, line_width * crowding.sqrt(), Paint::LIGHT);
        };
        let end = piece.start + piece.side;
        let inside = match piece.role {
            Role::Solid => piece.corners(),
            Role::Split => bump(piece, 1.0),
            Role::Last if bent > 0.0 => {
                let [foot, far_foot, peak] = bump(piece, bent);
                for (from, to) in [
                    (piece.start, foot),
                    (foot, peak),
                    (peak, far_foot),
                    (far_foot, end),
                ] {
                    line(from, to);
                }
                [foot, far_foot, peak]
            }
            Role::Last | Role::Speck => return line(piece.start, end),
        };
        if let Some(paint) = filling {
            canvas.fill(&inside, paint);
        }
    });
}

/// Paints a triangle growing on each side, tinted by its size.
pub(super) fn by_triangles(painter: &mut Painter) {
    let (depth, step) = painter.depth_and_step();
    let (grown, view_px) = (eased(step, 0.0, 1.0), painter.to_pixels.scale);
    let line_width = painter.line_width();
    let paint = |canvas: &mut Canvas, corners: [DVec2; 3], side_px: f64| {
        let steps = (view_px / side_px).log(3.0);
        let brightness = eased(steps, -0.5, BRIGHTENING_STEPS);
        canvas.fill(
            &corners,
            Paint::BODY.and(Paint::colour(FIRST_TINT - steps / TINTED_STEPS).times(brightness)),
        );
        // In a deep zoom the inside is tiled with huge triangles, whose edges must not show.
        let outline = 0.4
            * (1.0 - brightness)
            * eased(side_px / view_px, OUTLINED_VIEWS[1], OUTLINED_VIEWS[0]);
        if outline > 0.0 {
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                canvas.line(
                    corners[from],
                    corners[to],
                    line_width,
                    Paint::LIGHT.times(outline),
                );
            }
        }
    };
    painter.for_each_visible(depth, |canvas, piece| match piece.role {
        Role::Solid => paint(canvas, piece.corners(), piece.length),
        Role::Split => paint(canvas, bump(piece, 1.0), piece.length / 3.0),
        Role::Last if grown > 0.0 => {
            let root = piece.start + piece.side / 2.0;
            paint(
                canvas,
                bump(piece, 1.0).map(|corner| root.lerp(corner, grown)),
                piece.length / 3.0,
            );
        }
        Role::Last | Role::Speck => {}
    });
}

/// Returns the triangle on the middle third of a side, at a share of its `height`.
fn bump(piece: VisiblePiece, height: f64) -> [DVec2; 3] {
    let third = piece.side / 3.0;
    let peak = piece.start + piece.side / 2.0 + third.perp() * (TRIANGLE_HEIGHT * height);
    [piece.start + third, piece.start + 2.0 * third, peak]
}
