//! What a class reads while a figure is presented: its title, its rule and its measures, in large type.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Color32, FontId, LayerId};

use super::table::Look;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::{Board, Explorer, Presenting};
use crate::shell::seed::Seed;
use crate::shell::ui::{Egui, UiSystems, theme};
use crate::shell::viewport::Viewport;

/// In the board's units.
const TITLE_SIZE: f32 = 42.0;
const TABLE_SIZE: f32 = 28.0;
const CAPTION_SIZE: f32 = 23.0;
const MOST_STEPS: u32 = 7;
/// That of `fractal.wgsl`, which a zoomed figure would otherwise cover.
const PAPER: Color32 = Color32::from_rgb(0xfa, 0xf9, 0xf6);
const ACCENT: Color32 = Color32::from_rgb(0xa0, 0x38, 0x18);

pub(super) fn plugin(app: &mut App) {
    let is_presenting = |presenting: Res<Presenting>| presenting.0;
    app.add_systems(
        EguiPrimaryContextPass,
        show.after(UiSystems::Scene)
            .before(UiSystems::Panels)
            .run_if(in_state(SCENE).and_then(is_presenting)),
    );
}

fn show(
    explorer: Single<&Explorer>,
    (egui, viewport, seed): (Res<Egui>, Res<Viewport>, Res<Seed>),
) {
    let (board, exhibit) = (Board::new(viewport.window()), explorer.exhibit());
    let painter = egui.layer_painter(LayerId::background());
    let [title, caption, table] = [board.title, board.caption, board.table].map(|part| {
        let [low, high] = [part.min, part.max].map(|it| viewport.to_pixel(it).to_array().into());
        egui::Rect::from_two_pos(low, high)
    });
    let look = Look {
        size: TABLE_SIZE * board.unit,
        is_bold: true,
        strong: Color32::BLACK,
        plain: theme::DUSK,
        accent: ACCENT,
        ruling: theme::FAINT_TEXT,
    };
    if explorer.zoom.log10() > 0.0 {
        for part in [title, caption, table] {
            painter.rect_filled(part.expand(8.0 * board.unit), 8.0 * board.unit, PAPER);
        }
    }
    let paragraph = |text: &str, colour, corner, width| {
        let font = FontId::proportional((CAPTION_SIZE * board.unit).floor().max(1.0));
        look.stamp(
            &painter,
            corner,
            painter.layout(text.into(), font, colour, width),
        );
    };

    let depth = explorer.depth_in_view();
    let (size, step_width) = (TITLE_SIZE * board.unit, 170.0 * board.unit);
    let start = (title.min, Align::Min);
    look.write(
        &painter,
        exhibit.title(),
        (size, look.strong),
        start,
        title.width() - step_width,
    );
    let end = (title.right_top(), Align::Max);
    look.write(
        &painter,
        &format!("Step {depth}"),
        (size, ACCENT),
        end,
        step_width,
    );
    paragraph(
        exhibit.explanation(),
        look.plain,
        caption.min,
        caption.width(),
    );

    let measures = exhibit.measures(seed.0);
    let rows = measures.table(
        depth,
        MOST_STEPS,
        look.room(table.width(), measures.columns.len()),
    );
    look.paint(&painter, &rows, table.min, table.width());
    let below = table.min + egui::Vec2::Y * (look.height_of(&rows) + look.size / 2.0);
    match exhibit.problem() {
        Some(problem) => paragraph(problem, ACCENT, below, table.width()),
        None => paragraph(exhibit.credit(), look.plain, below, table.width()),
    }
}
