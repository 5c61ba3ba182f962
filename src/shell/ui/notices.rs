//! Shows the notices, stacked above the hint bar.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Order, RichText};

use super::flash_warning::FlashWarning;
use super::{Egui, UiSystems, theme};
use crate::shell::notice::Notices;

const MIN_WIDTH: f32 = 320.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(UiSystems::Panels));
}

fn show(egui: Res<Egui>, notices: Res<Notices>, warning: Res<FlashWarning>) {
    let mut height = theme::HINTS_HEIGHT + warning.height();
    for notice in notices.latest_first() {
        let colour = if notice.is_problem {
            theme::ROSE
        } else {
            theme::TEXT
        };
        let area = theme::read_out(&notice.text, Align2::CENTER_BOTTOM)
            .anchor(Align2::CENTER_BOTTOM, [0.0, -height])
            .default_width((egui.content_rect().width() / 2.0).max(MIN_WIDTH))
            .order(Order::Tooltip);
        let shown = area.show(&egui, |ui| {
            theme::glass().show(ui, |ui| ui.label(RichText::new(&notice.text).color(colour)));
        });
        height += shown.response.rect.height() + theme::EDGE_GAP / 2.0;
    }
}
