//! Draws what the editor offers to the pointer: a generator's points and segments, or the cells.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Color32, LayerId, Painter, Pos2, Shape, Stroke};

use crate::geometry::fractal::rule::Rule;
use crate::geometry::fractal::rule::cells::Cells;
use crate::geometry::fractal::rule::generator::Generator;
use crate::geometry::fractal::rule::similarity::shrinks;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{EditorState, Explorer, FigureArea, Presenting};
use crate::shell::input::touch::UsesTouch;
use crate::shell::ui::{Egui, UiSystems, theme};
use crate::shell::viewport::Viewport;

/// The radius of a point in logical pixels, for the mouse and for a finger.
const POINT_RADII: [f32; 2] = [7.0, 11.0];
/// The part of the grid that is shown, in its steps from the start of the line.
const GRID_STEPS: std::ops::RangeInclusive<i32> = -12..=24;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Panels).run_if(in_state(SCENE)),
    );
}

struct Overlay<'a> {
    painter: Painter,
    to_pixel: &'a dyn Fn(DVec2) -> Pos2,
    radius: f32,
    /// A colour that stands out on the sky or on the paper.
    ink: Color32,
}

fn show(
    explorer: Single<&Explorer>,
    editor: Res<EditorState>,
    area: Res<FigureArea>,
    presenting: Res<Presenting>,
    egui: Res<Egui>,
    viewport: Res<Viewport>,
    uses_touch: Res<UsesTouch>,
) {
    if !explorer.is_editing() {
        return;
    }
    let to_world = explorer.to_world(area.0);
    let to_pixel = |point| {
        viewport
            .to_pixel(to_world.place(point).as_vec2())
            .to_array()
            .into()
    };
    let overlay = Overlay {
        painter: egui.layer_painter(LayerId::background()),
        to_pixel: &to_pixel,
        radius: POINT_RADII[usize::from(uses_touch.0 || presenting.0)],
        ink: if presenting.0 { theme::SKY } else { theme::ICE },
    };
    match explorer.fractal().rule() {
        Some(Rule::Generator(generator)) => {
            let (low, high) = explorer.frame();
            let places = GRID_STEPS.flat_map(|x| GRID_STEPS.map(move |y| ivec2(x, y).as_dvec2()));
            for point in places.filter_map(|place| editor.snap.point(place)) {
                if point.clamp(low, high) == point {
                    (overlay.painter).circle_filled(
                        to_pixel(point),
                        1.5,
                        overlay.ink.gamma_multiply(0.4),
                    );
                }
            }
            overlay.generator(generator, editor.selected);
        }
        Some(Rule::Cells(cells)) => overlay.cells(cells),
        Some(Rule::Ifs(_) | Rule::LSystem(_)) | None => {}
    }
}

impl Overlay<'_> {
    fn generator(&self, generator: &Generator, selected: usize) {
        let (painter, radius) = (&self.painter, self.radius);
        let (count, outline) = (generator.segments.len(), Stroke::new(1.5, theme::NIGHT));
        let selected = selected.min(count - 1);
        for (place, (start, segment)) in generator.sides().enumerate() {
            let colour = match place == selected {
                _ if !shrinks(start.distance(segment.end)) => theme::ROSE,
                true => theme::GOLD,
                false => self.ink,
            };
            let [from, to] = [start, segment.end].map(self.to_pixel);
            painter.line_segment([from, to], Stroke::new(2.0, colour));

            // Half an arrowhead shows which way the segment's copy runs, and on which side it stands.
            let map = segment.map(start);
            let [tail, tip, side] = [DVec2::ZERO, DVec2::X * 0.8, DVec2::Y]
                .map(|it| (self.to_pixel)(map.transform_point2(it)));
            let size = (2.4 * radius).min(from.distance(to) / 5.0);
            let base = tip - (tip - tail).normalized() * size;
            let corners = vec![tip, base + (side - tail).normalized() * 0.6 * size, base];
            painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));

            if from.distance(to) > 5.0 * radius {
                let middle = from.lerp(to, 0.5);
                painter.circle(middle, radius, theme::NIGHT, Stroke::new(1.0, colour));
                for arm in [egui::Vec2::X, egui::Vec2::Y].map(|it| it * 0.55 * radius) {
                    painter.line_segment([middle - arm, middle + arm], Stroke::new(1.5, colour));
                }
            }
        }
        for (place, point) in generator.points().enumerate() {
            let (radius, colour) = match place {
                _ if place == 0 || place == count => (0.6 * radius, theme::FAINT_TEXT),
                _ if place - 1 == selected.min(count - 2) => (1.2 * radius, theme::GOLD),
                _ => (1.2 * radius, self.ink),
            };
            painter.circle((self.to_pixel)(point), radius, colour, outline);
        }
    }

    fn cells(&self, cells: &Cells) {
        let shape = cells.shape();
        for map in cells.maps() {
            let corners = shape
                .iter()
                .map(|&it| (self.to_pixel)(map.transform_point2(it)));
            (self.painter).add(Shape::closed_line(
                corners.collect(),
                Stroke::new(1.5, self.ink),
            ));
        }
    }
}
