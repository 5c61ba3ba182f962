//! Paints the ridge and the Pythagoras tree.

use bevy::math::DVec2;

use super::canvas::Paint;
use super::painter::{Painter, eased};
use crate::geometry::fractal::{pythagoras, ridge};

/// The ridge's points are marked while they are more than this many line widths apart.
const MARKED_WIDTHS: f64 = 16.0;
/// The tint of the tree goes from one end of the dusk to the other over this many levels.
const TINTED_LEVELS: f64 = 11.0;

/// Paints each midpoint rising or sinking from the line between its neighbours.
pub(super) fn ridge(painter: &mut Painter, roughness: f32) {
    let (depth, step) = painter.depth_and_step();
    let (placement, width) = (painter.shown_placement(), painter.line_width());
    let depth = depth + u32::from(step > 0.0);
    let shifted = if step > 0.0 {
        eased(step, 0.15, 1.0)
    } else {
        1.0
    };
    let points = ridge::points(roughness, depth, painter.seed).into_iter();
    let mut points = Vec::from_iter(points.map(|point| placement.place(point)));

    let is_marked = points[1].x - points[0].x > MARKED_WIDTHS * width;
    for middle in (1..points.len() - 1).step_by(2) {
        let [left, right] = [points[middle - 1], points[middle + 1]];
        let on_the_line = left.midpoint(right);
        points[middle] = on_the_line.lerp(points[middle], shifted);
        if is_marked {
            painter
                .canvas
                .line(left, right, width, Paint::colour(0.8).times(0.35));
            painter
                .canvas
                .line(on_the_line, points[middle], width, Paint::colour(0.0));
        }
    }
    for pair in points.windows(2) {
        painter.canvas.line(pair[0], pair[1], width, Paint::LIGHT);
    }
    for &point in points.iter().filter(|_| is_marked) {
        painter
            .canvas
            .polygon::<12>(point, 2.5 * width, Paint::LIGHT);
    }

    // Level ground leads on to both sides of the window, and down to its bottom.
    let size = painter.canvas.size();
    let (first, last) = (points[0], points[points.len() - 1]);
    let (left, right, bottom) = (first.x.min(0.0), last.x.max(size.x), -1e6);
    for (end, edge) in [(first, left), (last, right)] {
        painter
            .canvas
            .line(end, end.with_x(edge), width, Paint::LIGHT.times(0.25));
    }
    points.reverse();
    points.extend([
        first.with_x(left),
        DVec2::new(left, bottom),
        DVec2::new(right, bottom),
        last.with_x(right),
    ]);
    painter.canvas.fill(&points, Paint::BODY);
}

/// Paints each new square rising from the side that it stands on.
pub(super) fn tree(painter: &mut Painter, angle_degrees: f32) {
    let (depth, step) = painter.depth_and_step();
    let placement = painter.shown_placement();
    for (level, corners) in pythagoras::fitted_squares(angle_degrees, depth + u32::from(step > 0.0))
    {
        let [left, right, top_right, top_left] = corners.map(|corner| placement.place(corner));
        let risen = if level > depth {
            eased(step, 0.0, 1.0)
        } else {
            1.0
        };
        let square = [
            left,
            right,
            right.lerp(top_right, risen),
            left.lerp(top_left, risen),
        ];
        painter
            .canvas
            .fill(&square, Paint::colour(f64::from(level) / TINTED_LEVELS));
    }
}
