//! The graph of the population over the latest steps, from its least to its greatest.

use std::collections::VecDeque;

use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::shell::ui::theme;

const HEIGHT: f32 = 36.0;
const PRESENT_DOT_RADIUS: f32 = 2.5;

/// Draws the graph of `steps`, each of which is a generation and its population.
pub(super) fn show(ui: &mut Ui, steps: &VecDeque<(u64, u128)>) {
    let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let mut points = plot(steps, frame.shrink(PRESENT_DOT_RADIUS));
    if let [only] = points[..] {
        points.insert(0, pos2(frame.left(), only.y));
    }
    let painter = ui.painter();
    painter.add(shade_under(&points, frame.bottom()));
    // Draw separate segments, since a joined line has spikes at an oscillator's sharp turns.
    let segment =
        |ends: &[Pos2]| Shape::line_segment([ends[0], ends[1]], Stroke::new(1.0, theme::GLOW));
    painter.extend(points.windows(2).map(segment));
    if let Some(&present) = points.last() {
        painter.circle_filled(present, PRESENT_DOT_RADIUS, Color32::WHITE);
    }
}

/// Returns the points of the graph. A single step lies at the right, and a steady population half
/// way up.
fn plot(steps: &VecDeque<(u64, u128)>, frame: Rect) -> Vec<Pos2> {
    let across = normalised(steps.iter().map(|&(generation, _)| generation.into()), 1.0);
    let up = normalised(steps.iter().map(|&(_, population)| population), 0.5);
    let place = |(across, up): (f32, f32)| frame.lerp_inside(vec2(across, 1.0 - up));
    across.zip(up).map(place).collect()
}

/// Scales the values so that the least is 0 and the greatest 1.
fn normalised(
    values: impl Iterator<Item = u128> + Clone,
    if_all_equal: f32,
) -> impl Iterator<Item = f32> {
    let least = values.clone().min().unwrap_or(0);
    let span = values.clone().max().unwrap_or(0) - least;
    values.map(move |value| match span {
        0 => if_all_equal,
        _ => ((value - least) as f64 / span as f64) as f32,
    })
}

fn shade_under(points: &[Pos2], bottom: f32) -> Mesh {
    let mut shade = Mesh::default();
    for (index, &point) in (0..).step_by(2).zip(points) {
        let height = (bottom - point.y) / HEIGHT;
        shade.colored_vertex(point, theme::NIGHT.lerp_to_gamma(theme::SLATE, height));
        shade.colored_vertex(pos2(point.x, bottom), theme::NIGHT);
        if index > 0 {
            shade.add_triangle(index - 2, index - 1, index);
            shade.add_triangle(index - 1, index, index + 1);
        }
    }
    shade
}
