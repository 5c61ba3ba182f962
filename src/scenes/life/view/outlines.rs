//! Draws outlines and labels on the board: the selection, the ghost, the grid's edge, the object
//! under the pointer, and the objects chosen in a census.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, FontId, LayerId, Painter, Shape, Stroke, StrokeKind};

use super::smoothed_camera::SmoothedCamera;
use crate::automaton::{Rect as Cells, Topology};
use crate::scenes::life::controller::census::BoardCensus;
use crate::scenes::life::controller::pointed::PointedObject;
use crate::scenes::life::model::ghost::PasteMode;
use crate::scenes::life::model::study::name_of;
use crate::scenes::life::model::theme::Theme;
use crate::scenes::life::model::tool::Tool;
use crate::scenes::life::{BoardCamera, LifeBoard, SCENE};
use crate::shell::input::pointer::Pointer;
use crate::shell::ui::{Egui, UiSystems, theme};
use crate::support::words::grouped;

/// The cell under the pointer is outlined only from this size up, or its neighbours would be
/// hidden.
const MIN_HOVER_CELL_PX: f64 = 6.0;
/// An outline is at least this large, and is clipped at twice this distance outside the window.
const SLACK_PX: f32 = 4.0;
const MAX_OBJECTS_MARKED: usize = 500;
const MAX_NAME_LENGTH: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            outline_areas.in_set(UiSystems::Scene),
            (name_pointed, mark_found, mark_pointer)
                .chain()
                .in_set(UiSystems::Panels),
        )
            .run_if(in_state(SCENE)),
    );
}

fn outline_areas(
    egui: Res<Egui>,
    board: Single<&LifeBoard>,
    camera: If<Res<SmoothedCamera>>,
    tool: Res<Tool>,
    mode: Res<PasteMode>,
    theme: Res<Theme>,
) {
    let painter = egui.layer_painter(LayerId::background());
    let topology = board.universe().rule().topology();
    if topology != Topology::Infinite {
        outline(
            &painter,
            topology.area(),
            &camera,
            Color32::TRANSPARENT,
            Stroke::new(2.0, theme::SLATE),
        );
    }
    let (accent, ground) = (theme.palette().accent, theme.palette().ground[0]);
    match board.selection() {
        // Dim the area that the selection is being moved from.
        Some(area) if tool.ghost.is_some() => outline(
            &painter,
            area,
            &camera,
            ground.gamma_multiply(0.75),
            Stroke::NONE,
        ),
        Some(area) => {
            outline(
                &painter,
                area,
                &camera,
                accent.gamma_multiply(0.04),
                Stroke::new(1.5, accent),
            );
            label(
                &painter,
                &size_in_words(area),
                on_screen(area, &camera),
                theme::GOLD,
            );
        }
        None => {}
    }
    if let Some(ghost) = &tool.ghost
        && let Some(area) = ghost.footprint()
    {
        outline(
            &painter,
            area,
            &camera,
            Color32::TRANSPARENT,
            Stroke::new(1.0, accent.gamma_multiply(0.6)),
        );
        let mut words = size_in_words(area);
        if ghost.phase() > 0 {
            words += &format!(" · phase {}", ghost.phase());
        }
        if *mode != PasteMode::Or && ghost.lifted_from().is_none() {
            words += &format!(" · {}", mode.name());
        }
        label(&painter, &words, on_screen(area, &camera), theme::GOLD);
    }
}

fn outline(painter: &Painter, area: Cells, camera: &BoardCamera, fill: Color32, stroke: Stroke) {
    if !camera.is_hexagonal {
        painter.rect(
            on_screen(area, camera),
            2,
            fill,
            stroke,
            StrokeKind::Outside,
        );
    } else if let Some(seen) = area.intersection(camera.visible()) {
        let corners = camera
            .corners_of(seen)
            .map(|corner| corner.to_array().into());
        painter.add(Shape::convex_polygon(corners.into(), fill, stroke));
    }
}

/// Outlines the cell under the pointer.
fn mark_pointer(
    egui: Res<Egui>,
    camera: If<Res<SmoothedCamera>>,
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    theme: Res<Theme>,
) {
    let is_free =
        !pointer.over_panel && tool.ghost.is_none() && camera.cell_px() >= MIN_HOVER_CELL_PX;
    if let Some((x, y)) = pointer
        .pixel
        .filter(|_| is_free)
        .map(|pixel| camera.cell_at(pixel))
    {
        let (frame, stroke) = (
            on_screen(Cells::new(x, y, 1, 1), &camera),
            Stroke::new(1.0, theme.palette().accent.gamma_multiply(0.7)),
        );
        let painter = egui.layer_painter(LayerId::background());
        match camera.is_hexagonal {
            true => painter.circle_stroke(frame.center(), camera.cell_px() as f32 / 2.0, stroke),
            false => painter.rect_stroke(frame, 2, stroke, StrokeKind::Inside),
        };
    }
}

/// Outlines the objects of the kind that was clicked in a census, and numbers the current one.
fn mark_found(
    egui: Res<Egui>,
    board: Single<&LifeBoard>,
    camera: If<Res<SmoothedCamera>>,
    census: Res<BoardCensus>,
) {
    let Some((code, boxes, index)) = census.found(&board) else {
        return;
    };
    let (painter, view) = (egui.layer_painter(LayerId::background()), camera.visible());
    let in_view = boxes
        .iter()
        .filter(|area| area.intersection(view).is_some());
    for area in in_view.take(MAX_OBJECTS_MARKED) {
        let stroke = Stroke::new(if *area == boxes[index] { 2.0 } else { 0.7 }, theme::MINT);
        outline(
            &painter,
            area.widened(1),
            &camera,
            Color32::TRANSPARENT,
            stroke,
        );
    }
    let words = format!("{}, {} of {}", short_name(code), index + 1, boxes.len());
    label(
        &painter,
        &words,
        on_screen(boxes[index].widened(1), &camera),
        theme::MINT,
    );
}

fn name_pointed(egui: Res<Egui>, camera: If<Res<SmoothedCamera>>, pointed: Res<PointedObject>) {
    if let Some((code, area)) = &pointed.object {
        let painter = egui.layer_painter(LayerId::background());
        label(
            &painter,
            &short_name(code),
            on_screen(area.widened(1), &camera),
            theme::TEXT,
        );
    }
}

fn short_name(code: &str) -> String {
    match name_of(code).split_at_checked(MAX_NAME_LENGTH) {
        Some((start, _)) => format!("{start}…"),
        None => name_of(code).into(),
    }
}

fn on_screen(area: Cells, camera: &BoardCamera) -> egui::Rect {
    let (pixels, limits) = (camera.pixels_of(area), camera.area.inflate(SLACK_PX * 2.0));
    let [min, max] = [pixels.min, pixels.max]
        .map(|corner| corner.clamp(limits.min, limits.max).to_array().into());
    let frame = egui::Rect::from_min_max(min, max);
    egui::Rect::from_center_size(
        frame.center(),
        frame.size().max(egui::Vec2::splat(SLACK_PX)),
    )
}

fn size_in_words(area: Cells) -> String {
    format!("{} × {}", grouped(area.width), grouped(area.height))
}

/// Writes `words` above `frame`, on a dark ground so that cells do not show through.
fn label(painter: &Painter, words: &str, frame: egui::Rect, colour: Color32) {
    let text = painter.layout_no_wrap(words.into(), FontId::proportional(12.0), colour);
    let corner = frame.left_top() - egui::vec2(0.0, 1.5 * SLACK_PX);
    let place = Align2::LEFT_BOTTOM.anchor_size(corner, text.size());
    painter.rect_filled(place.expand2(egui::vec2(4.0, 1.0)), 4, theme::NIGHT);
    painter.galley(place.min, text, colour);
}
