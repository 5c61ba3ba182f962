//! Paints a figure that has a rule: only the pieces in view, down to about a pixel.

use bevy::math::{DAffine2, DVec2};

use super::canvas::{Canvas, Paint};
use super::painter::{Painter, eased};
use crate::geometry::fractal::description::chaos_points;
use crate::geometry::fractal::design::Design;
use crate::geometry::fractal::rule::generator::{Base, Generator};
use crate::geometry::fractal::rule::ifs::Ifs;
use crate::geometry::fractal::rule::walk::{PlacedPiece, Role, View};
use crate::geometry::fractal::rule::{MAX_DEPTH, Rule};

/// The most pieces that are visited to paint one frame.
const BUDGET: usize = 400_000;
/// The most pieces for a frame in the editor, which must keep up with a drag.
const EDITING_BUDGET: usize = 100_000;
/// A line counts against the budget once for each multiple of this length.
const COSTLY_PX: f64 = 8.0;
/// Segments shorter than this many line widths overlap, so they are drawn thinner.
const CROWDED_WIDTHS: f64 = 2.0;
/// Past this depth the chaos game has a point in nearly every pixel of a figure.
const FULL_CHAOS_DEPTH: f64 = 9.0;
/// Copies of a box overlap, and show through each other while they are larger than this.
const CLEAR_BOX_PX: f64 = 6.0;

pub(super) fn by_steps(painter: &mut Painter, design: &Design) {
    let (depth, step) = painter.depth_and_step();
    let done = eased(step, 0.0, 1.0) * f64::from(depth < design.last_drawn());
    let paint_step = match design.rule() {
        Rule::Generator(generator) => return bend(painter, design, generator, depth, done),
        Rule::LSystem(_) => turtle,
        Rule::Cells(_) | Rule::Ifs(_) => shapes,
    };
    // One step fades into the next. What both have stays as it is, since paints add up.
    for (depth, opacity) in [(depth, 1.0 - done), (depth + 1, done)] {
        if opacity > 0.0 {
            paint_step(painter, design, depth, opacity);
        }
    }
}

fn view(painter: &Painter) -> View {
    let (placement, margin) = (painter.shown_placement(), painter.line_width());
    View {
        low: placement.source_of(DVec2::splat(-margin)),
        high: placement.source_of(painter.canvas.size() + margin),
        finest: painter.scale_factor / placement.scale,
        budget: match painter.explorer.is_editing() {
            true => EDITING_BUDGET,
            false => BUDGET,
        },
        costly_length: COSTLY_PX * painter.scale_factor / placement.scale,
    }
}

/// Calls `paint` with the pieces in `view`, in the canvas's coordinates.
fn for_each_piece(
    painter: &mut Painter,
    design: &Design,
    depth: u32,
    view: View,
    mut paint: impl FnMut(&mut Canvas, PlacedPiece),
) {
    let to_canvas = to_canvas(painter);
    design.visible(depth, view, &mut |piece| {
        let place = to_canvas * piece.place;
        if place.is_finite() {
            paint(painter.canvas, PlacedPiece { place, ..piece });
        }
    });
}

fn to_canvas(painter: &Painter) -> DAffine2 {
    let placement = painter.shown_placement();
    DAffine2::from_scale_angle_translation(DVec2::splat(placement.scale), 0.0, placement.offset)
}

fn stroke(canvas: &mut Canvas, [from, to]: [DVec2; 2], width: f64, paint: Paint) {
    let length = from.distance(to);
    if length < 1.0 {
        return canvas.speck(
            from.midpoint(to),
            paint.times(0.4 * width * length.max(0.5)),
        );
    }
    let width = width * (length / (CROWDED_WIDTHS * width)).min(1.0).sqrt();
    // Square ends fill the corner where two long segments meet.
    let cap = (to - from) * f64::from(length > 4.0 * width) * (0.4 * width / length);
    canvas.line(from - cap, to + cap, width, paint);
}

/// Paints each segment bending out into the generator, by the share that is `done`.
fn bend(painter: &mut Painter, design: &Design, generator: &Generator, depth: u32, done: f64) {
    let (width, is_closed) = (painter.line_width(), generator.base != Base::Line);
    let outline = Vec::from_iter(generator.points());
    if is_closed {
        let to_canvas = to_canvas(painter);
        let base = generator.base.corners().iter().rev();
        let base = Vec::from_iter(base.map(|&it| to_canvas.transform_point2(it)));
        painter.canvas.fill(&base, Paint::BODY);
    }
    let mut points = Vec::new();
    for_each_piece(painter, design, depth, view(painter), |canvas, piece| {
        let paint = if is_closed {
            Paint::LIGHT
        } else {
            Paint::colour(piece.tint)
        };
        let height = match piece.role {
            Role::Split if is_closed => 1.0,
            Role::Split => return,
            Role::Last if done > 0.0 => done,
            Role::Last | Role::Coarse => return stroke(canvas, piece.ends(), width, paint),
        };
        points.clear();
        points.extend(
            (outline.iter()).map(|it| piece.place.transform_point2(it.with_y(it.y * height))),
        );
        // The inside gains what lies between a segment and its bend, or loses it.
        if is_closed {
            canvas.fill(
                &points,
                Paint::BODY.times(if piece.is_reversed { 1.0 } else { -1.0 }),
            );
        }
        for pair in points.windows(2).filter(|_| piece.role == Role::Last) {
            stroke(canvas, [pair[0], pair[1]], width, paint);
        }
    });
}

fn turtle(painter: &mut Painter, design: &Design, depth: u32, opacity: f64) {
    let width = painter.line_width();
    if design.count(depth) == 0.0
        && let Some((start, _)) = design.turtle_start(depth)
    {
        let start = painter.shown_placement().place(start);
        painter
            .canvas
            .dot(start, 3.0 * width, Paint::colour(0.0).times(opacity));
    }
    for_each_piece(painter, design, depth, view(painter), |canvas, piece| {
        if piece.role != Role::Split {
            stroke(
                canvas,
                piece.ends(),
                width,
                Paint::colour(piece.tint).times(opacity),
            );
        }
    });
}

fn shapes(painter: &mut Painter, design: &Design, depth: u32, opacity: f64) {
    let (dusk, width) = (painter.dusk(), painter.line_width());
    let (shape, is_box) = (design.shape(), matches!(design.rule(), Rule::Ifs(_)));
    let mut corners = Vec::new();
    for_each_piece(
        painter,
        design,
        depth,
        view(painter),
        |canvas, mut piece| {
            if piece.role == Role::Split {
                return;
            }
            // Cantor's bars stay a pixel wide, or they would thin away to nothing.
            if !is_box && piece.place.y_axis.y > 2.0 * piece.place.x_axis.x.abs() {
                piece.place.x_axis.x = piece.place.x_axis.x.max(1.0);
            }
            corners.clear();
            corners.extend(shape.iter().map(|&it| piece.place.transform_point2(it)));
            let centre = corners.iter().sum::<DVec2>() / corners.len() as f64;
            let paint = dusk(centre).times(opacity);
            let side = piece.place.matrix2.determinant().signum();
            match corners[0].distance(corners[2]) {
                _ if !is_box => canvas.fill(&corners, paint),
                ..CLEAR_BOX_PX => canvas.speck(centre, paint),
                _ => {
                    canvas.fill(&corners, paint.times(0.12 * side));
                    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                        canvas.line(from, to, 0.7 * width, paint);
                    }
                }
            }
        },
    );
}

/// Paints the chaos game. A zoomed view shares its dots among the copies in it, by their chances.
pub(super) fn by_chaos(painter: &mut Painter, design: &Design, ifs: &Ifs) {
    let depth = painter.explorer.shown_depth().min(FULL_CHAOS_DEPTH);
    let (count, radius) = (chaos_points(depth), painter.dot_radius(depth));
    let mut copies = Vec::new();
    if painter.explorer.zoom.log10() > 0.0 && ifs.all_shrink() {
        let view = view(painter);
        let coarse = View {
            finest: (view.high - view.low).min_element() / 4.0,
            budget: 4000,
            costly_length: f64::INFINITY,
            ..view
        };
        for_each_piece(painter, design, MAX_DEPTH, coarse, |_, piece| {
            copies.extend((piece.role != Role::Split).then_some((piece.place, piece.share)));
        });
    } else {
        copies.push((to_canvas(painter) * design.first_place(), 1.0));
    }
    let (dusk, total) = (painter.dusk(), copies.iter().map(|it| it.1).sum::<f64>());
    let mut game = ifs.chaos_game(painter.seed);
    for (place, share) in copies {
        for point in game.by_ref().take((count * share / total).ceil() as usize) {
            let point = place.transform_point2(point);
            if point.cmpge(DVec2::ZERO).all() && point.cmplt(painter.canvas.size()).all() {
                painter.canvas.dot(point, radius, dusk(point));
            }
        }
    }
}
