//! Paints a figure that is data: only the pieces in view, down to about a pixel.

use bevy::math::{DAffine2, DVec2};

use super::canvas::{Canvas, Paint};
use super::painter::{Painter, smooth_step};
use super::sierpinski::{dot, dot_radius};
use crate::geometry::fractal::design::generator::{Base, Generator};
use crate::geometry::fractal::design::ifs::Ifs;
use crate::geometry::fractal::design::{Design, MAX_DEPTH, Mark, Role, Rule, Sight};
use crate::geometry::fractal::exhibit::{Method, chaos_points};

/// The most pieces that a frame makes, and fewer in the editor, which must follow a drag.
const BUDGET: usize = 400_000;
const EDITING_BUDGET: usize = 100_000;
const COSTLY_PX: f64 = 8.0;
/// Segments shorter than this many line widths overlap, so they are drawn thinner.
const CROWDED_WIDTHS: f64 = 2.0;
/// Past this depth the chaos game has a point in nearly every pixel of a figure.
const FULL_CHAOS_DEPTH: f64 = 9.0;
/// Copies of a box overlap, and show through each other while they are larger than this.
const CLEAR_BOX_PX: f64 = 6.0;

pub(super) fn paint(painter: &mut Painter, design: &Design) {
    let (depth, step) = painter.depth_and_step();
    let done = smooth_step(step, 0.0, 1.0) * f64::from(depth < design.last_drawn());
    match design.rule() {
        Rule::Ifs(ifs) if painter.explorer.exhibit().method == Method::Chaos => {
            chaos_game(painter, design, ifs);
        }
        Rule::Generator(generator) => bend(painter, design, generator, depth, done),
        // One step fades into the next. What both have stays as it is, since paints add up.
        _ => {
            for (depth, opacity) in [(depth, 1.0 - done), (depth + 1, done)] {
                match design.shape() {
                    _ if opacity == 0.0 => {}
                    [] => turtle(painter, design, depth, opacity),
                    _ => shapes(painter, design, depth, opacity),
                }
            }
        }
    }
}

fn sight(painter: &Painter) -> Sight {
    let (placement, margin) = (painter.whole_placement(), painter.line_width());
    Sight {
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

/// Hands over the marks in `sight`, placed on the canvas.
fn each_mark(
    painter: &mut Painter,
    design: &Design,
    (depth, sight): (u32, Sight),
    mut paint: impl FnMut(&mut Canvas, Mark),
) {
    let to_canvas = to_canvas(painter);
    design.visible(depth, sight, &mut |mark| {
        let place = to_canvas * mark.place;
        if place.is_finite() {
            paint(painter.canvas, Mark { place, ..mark });
        }
    });
}

fn to_canvas(painter: &Painter) -> DAffine2 {
    let placement = painter.whole_placement();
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

/// Each segment bends out into the generator, by the share that is `done`.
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
    each_mark(painter, design, (depth, sight(painter)), |canvas, mark| {
        let paint = if is_closed {
            Paint::LIGHT
        } else {
            Paint::colour(mark.tint)
        };
        let height = match mark.role {
            Role::Split if is_closed => 1.0,
            Role::Split => return,
            Role::Last if done > 0.0 => done,
            Role::Last | Role::Coarse => return stroke(canvas, mark.ends(), width, paint),
        };
        points.clear();
        points.extend(
            (outline.iter()).map(|it| mark.place.transform_point2(it.with_y(it.y * height))),
        );
        // The inside gains what lies between a segment and its bend, or loses it.
        if is_closed {
            canvas.fill(
                &points,
                Paint::BODY.times(if mark.is_reversed { 1.0 } else { -1.0 }),
            );
        }
        for pair in points.windows(2).filter(|_| mark.role == Role::Last) {
            stroke(canvas, [pair[0], pair[1]], width, paint);
        }
    });
}

fn turtle(painter: &mut Painter, design: &Design, depth: u32, opacity: f64) {
    let width = painter.line_width();
    if design.count(depth) == 0.0
        && let Some((start, _)) = design.turtle_start(depth)
    {
        let start = painter.whole_placement().place(start);
        dot(
            painter.canvas,
            start,
            3.0 * width,
            Paint::colour(0.0).times(opacity),
        );
    }
    each_mark(painter, design, (depth, sight(painter)), |canvas, mark| {
        if mark.role != Role::Split {
            stroke(
                canvas,
                mark.ends(),
                width,
                Paint::colour(mark.tint).times(opacity),
            );
        }
    });
}

fn shapes(painter: &mut Painter, design: &Design, depth: u32, opacity: f64) {
    let (dusk, width) = (painter.dusk(), painter.line_width());
    let (shape, is_box) = (design.shape(), matches!(design.rule(), Rule::Ifs(_)));
    let mut corners = Vec::new();
    each_mark(
        painter,
        design,
        (depth, sight(painter)),
        |canvas, mut mark| {
            if mark.role == Role::Split {
                return;
            }
            // Cantor's bars would thin away to nothing.
            if !is_box && mark.place.y_axis.y > 2.0 * mark.place.x_axis.x.abs() {
                mark.place.x_axis.x = mark.place.x_axis.x.max(1.0);
            }
            corners.clear();
            corners.extend(shape.iter().map(|&it| mark.place.transform_point2(it)));
            let centre = corners.iter().sum::<DVec2>() / corners.len() as f64;
            let paint = dusk(centre).times(opacity);
            let side = mark.place.matrix2.determinant().signum();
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

/// A zoomed view shares its dots among the copies in it, by their chances.
fn chaos_game(painter: &mut Painter, design: &Design, ifs: &Ifs) {
    let depth = painter.explorer.built().min(FULL_CHAOS_DEPTH);
    let (count, radius) = (chaos_points(depth), dot_radius(painter, depth));
    let mut copies = Vec::new();
    if painter.explorer.zoom.log10() > 0.0 && ifs.all_shrink() {
        let view = sight(painter);
        let coarse = Sight {
            finest: (view.high - view.low).min_element() / 4.0,
            budget: 4000,
            costly_length: f64::INFINITY,
            ..view
        };
        each_mark(painter, design, (MAX_DEPTH, coarse), |_, mark| {
            copies.extend((mark.role != Role::Split).then_some((mark.place, mark.share)));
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
                dot(painter.canvas, point, radius, dusk(point));
            }
        }
    }
}
