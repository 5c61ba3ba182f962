//! Paints the Koch snowflake and curve, by segments or by triangles.

use bevy::math::DVec2;

use super::canvas::{Canvas, Paint};
use super::painter::{Painter, smooth_step};
use crate::geometry::fractal::exhibit::Figure;
use crate::geometry::fractal::lattice::TRIANGLE_HEIGHT;
use crate::geometry::fractal::zoom::visible::{Role, Seen};

/// Sides shorter than this many line widths overlap, so they are drawn thinner.
const CROWDED_WIDTHS: f64 = 2.0;
/// The tint of a triangle goes from one end of the dusk to the other over this many steps.
const TINTED_STEPS: f64 = 4.8;
const FIRST_TINT: f64 = 0.82;
/// Triangles as large as the view are dark, and they brighten over this many steps.
const BRIGHTENING_STEPS: f64 = 3.0;

/// Outlines fade out between these sizes, in views.
const OUTLINED_VIEWS: [f64; 2] = [8.0, 32.0];

/// The middle third of each side bends out into two.
pub(super) fn by_segments(painter: &mut Painter) {
    let (depth, step) = painter.depth_and_step();
    let (bent, line_width) = (smooth_step(step, 0.0, 1.0), painter.line_width());
    let is_filled = painter.explorer.exhibit().figure == Figure::Koch;
    painter.for_each_visible(depth, |canvas, seen| {
        let mut line = |from: DVec2, to: DVec2| {
            let crowding = (from.distance(to) / (CROWDED_WIDTHS * line_width)).min(1.0);
            canvas.line(from, to, line_width * crowding.sqrt(), Paint::LIGHT);
        };
        let end = seen.start + seen.side;
        let inside = match seen.role {
            Role::Solid => seen.corners(),
            Role::Split => bump(seen, 1.0),
            Role::Last if bent > 0.0 => {
                let [foot, far_foot, peak] = bump(seen, bent);
                for (from, to) in [
                    (seen.start, foot),
                    (foot, peak),
                    (peak, far_foot),
                    (far_foot, end),
                ] {
                    line(from, to);
                }
                [foot, far_foot, peak]
            }
            Role::Last | Role::Speck => return line(seen.start, end),
        };
        if is_filled {
            canvas.fill(&inside, Paint::BODY);
        }
    });
}

/// A copy of the first triangle grows on each side. Its size gives it its tint.
pub(super) fn by_triangles(painter: &mut Painter) {
    let (depth, step) = painter.depth_and_step();
    let (grown, view_px) = (smooth_step(step, 0.0, 1.0), painter.to_pixels.scale);
    let line_width = painter.line_width();
    let paint = |canvas: &mut Canvas, corners: [DVec2; 3], side_px: f64| {
        let steps = (view_px / side_px).log(3.0);
        let brightness = smooth_step(steps, -0.5, BRIGHTENING_STEPS);
        canvas.fill(
            &corners,
            Paint::BODY.and(Paint::colour(FIRST_TINT - steps / TINTED_STEPS).times(brightness)),
        );
        // The solids of a deep zoom are mere tiles, whose edges must not show.
        let outline = 0.4
            * (1.0 - brightness)
            * smooth_step(side_px / view_px, OUTLINED_VIEWS[1], OUTLINED_VIEWS[0]);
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
    painter.for_each_visible(depth, |canvas, seen| match seen.role {
        Role::Solid => paint(canvas, seen.corners(), seen.length),
        Role::Split => paint(canvas, bump(seen, 1.0), seen.length / 3.0),
        Role::Last if grown > 0.0 => {
            let root = seen.start + seen.side / 2.0;
            paint(
                canvas,
                bump(seen, 1.0).map(|corner| root.lerp(corner, grown)),
                seen.length / 3.0,
            );
        }
        Role::Last | Role::Speck => {}
    });
}

/// The triangle on the middle third of a side, at a share of its `height`.
fn bump(seen: Seen, height: f64) -> [DVec2; 3] {
    let third = seen.side / 3.0;
    let peak = seen.start + seen.side / 2.0 + third.perp() * (TRIANGLE_HEIGHT * height);
    [seen.start + third, seen.start + 2.0 * third, peak]
}
