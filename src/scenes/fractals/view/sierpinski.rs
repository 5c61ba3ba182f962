//! Paints the Sierpinski triangle in each of its three ways.

use bevy::math::DVec2;

use super::canvas::Paint;
use super::painter::{Painter, eased};
use super::pascal::{MIN_HEXAGON_PX, Pascal};
use crate::geometry::fractal::description::chaos_points;
use crate::geometry::fractal::lattice::{Piece, TRIANGLE_HEIGHT};
use crate::geometry::fractal::sierpinski;
use crate::geometry::fractal::zoom::visible::{Role, VisiblePiece};

/// The least side of a triangle whose midpoints are joined by lines, which would otherwise blur.
const MIN_LINED_PX: f64 = 24.0;
/// Past this depth the chaos game has a point in every pixel of the figure.
const FULL_CHAOS_DEPTH: f64 = 8.0;
/// The jumps of the chaos game are drawn while it has fewer points than this.
const TRACED_POINTS: usize = 450;
const TRACED_JUMPS: usize = 6;

pub(super) fn by_midpoints(painter: &mut Painter, opacity: f64) {
    let (depth, step) = painter.depth_and_step();
    let (dusk, line_width) = (painter.dusk(), painter.line_width());
    // The lines between the midpoints are drawn for the player's steps, but not for the zoom's.
    let explains = painter.explorer.shown_depth().fract() > 0.0;
    let (joined, dropped) = match explains {
        true => (eased(step, 0.0, 0.45), eased(step, 0.4, 1.0)),
        false => (0.0, eased(step, 0.0, 1.0)),
    };
    painter.for_each_visible(depth, |canvas, piece| {
        if piece.role == Role::Split {
            return;
        }
        let corners = piece.corners();
        let centre = centre_of(corners);
        let paint = dusk(centre).times(opacity);
        if piece.role == Role::Speck {
            return canvas.speck(centre, paint.times(speck_area(piece.length)));
        }
        canvas.fill(&corners, paint);
        if step > 0.0 {
            let midpoints = [0, 1, 2].map(|side| corners[side].midpoint(corners[(side + 1) % 3]));
            canvas.fill(&midpoints, paint.times(-1.0));
            canvas.fill(
                &midpoints.map(|corner| corner.lerp(centre, dropped)),
                paint.times(1.0 - dropped),
            );
            if joined > 0.0 && piece.length > MIN_LINED_PX {
                for (side, &from) in midpoints.iter().enumerate() {
                    let to = from.lerp(midpoints[(side + 1) % 3], joined);
                    canvas.line(from, to, line_width, Paint::LIGHT.times(1.0 - dropped));
                }
            }
        }
    });
}

/// Returns the area to paint for a piece 1 to 2 pixels long.
///
/// It equals that of the piece's three parts, so the picture does not jump when the piece splits.
#[inline]
fn speck_area(length: f64) -> f64 {
    // Close to 3^log₂(length / 2) triangles of side 2, at a fraction of the cost.
    2.0 * TRIANGLE_HEIGHT / 3.0 * (length + (length - 1.0) * length / 2.0)
}

fn centre_of(corners: [DVec2; 3]) -> DVec2 {
    (corners[0] + corners[1] + corners[2]) / 3.0
}

/// Paints Pascal's triangle, which gains rows below while it shrinks.
///
/// Once the rows are too many to count, the same figure is painted by midpoints.
pub(super) fn by_pascal(painter: &mut Painter) {
    let pascal = Pascal::on(painter.explorer, painter.to_pixels);
    if pascal.opacity < 1.0 {
        by_midpoints(painter, 1.0 - pascal.opacity);
    }
    let dusk = painter.dusk();
    let is_honeycomb = pascal.cell_side > MIN_HEXAGON_PX * painter.scale_factor;
    let hexagon_radius = (pascal.cell_side - painter.line_width()) / (2.0 * TRIANGLE_HEIGHT) * 0.97;
    for cell in pascal.cells() {
        let centre = centre_of(cell.corners);
        let paint = if cell.number % 2 == 1 {
            dusk(centre)
        } else {
            Paint::BODY
        };
        if is_honeycomb {
            painter
                .canvas
                .polygon::<6>(centre, hexagon_radius, paint.times(cell.opacity));
        } else if cell.number % 2 == 1 {
            painter
                .canvas
                .fill(&cell.corners, paint.times(cell.opacity));
        }
    }
}

/// Paints the chaos game. A zoomed view plays the same game in each piece that is about as large as the view.
pub(super) fn by_chaos(painter: &mut Painter) {
    let depth = painter.explorer.shown_depth().min(FULL_CHAOS_DEPTH);
    let count = chaos_points(depth) as usize;
    let points: Vec<DVec2> = sierpinski::chaos_game(painter.seed)
        .take(count)
        .map(DVec2::from)
        .collect();
    let radius = painter.dot_radius(depth);
    let dusk = painter.dusk();

    let zoom_steps = painter.explorer.zoom_steps();
    let fading_in = eased(zoom_steps.fract(), 0.0, 1.0);
    for (level, opacity) in [
        (zoom_steps as u32, 1.0 - fading_in),
        (zoom_steps as u32 + 1, fading_in),
    ] {
        painter.for_each_visible(level, |canvas, piece| {
            if piece.role == Role::Last && opacity > 0.0 {
                // A piece gets no more points than it has pixels, which matters in a very thin window.
                for &point in points.iter().take(piece.length.powi(2) as usize) {
                    let point = within(piece, point);
                    canvas.dot(point, radius, dusk(point).times(opacity));
                }
            }
        });
    }
    if zoom_steps == 0.0 && count < TRACED_POINTS {
        trace_jumps(painter, &points[count - TRACED_JUMPS - 1..]);
    }
}

fn within(piece: VisiblePiece, point: DVec2) -> DVec2 {
    piece.start + piece.side.rotate(point)
}

/// Paints the corners and the last few jumps, each continued faintly to the corner that it aimed at.
fn trace_jumps(painter: &mut Painter, points: &[DVec2]) {
    let (placement, width) = (painter.shown_placement(), painter.line_width());
    for corner in Piece::FIRST.triangle(1.0) {
        painter
            .canvas
            .polygon::<12>(placement.place(corner.into()), 3.5 * width, Paint::LIGHT);
    }
    for (age, jump) in points.windows(2).rev().enumerate() {
        let [from, to] = [jump[0], jump[1]].map(|point| placement.place(point));
        let paint = Paint::LIGHT.times(0.5_f64.powi(age as i32));
        painter.canvas.line(from, to, width, paint);
        painter
            .canvas
            .line(to, 2.0 * to - from, width, paint.times(0.15));
    }
}
