//! The card that offers the board which an earlier run left unsaved.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Label, Stroke};

use super::read_out::WIDTH;
use crate::scenes::life::controller::autosave::Offer;
use crate::scenes::life::controller::tasks::BoardTask;
use crate::scenes::life::{Action, SCENE};
use crate::shell::ui::help::scene_is_uncovered;
use crate::shell::ui::{Egui, UiSystems, theme};

pub(super) fn plugin(app: &mut App) {
    let is_offered = |offer: Res<Offer>| offer.path().is_some();
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Panels)
            .run_if(in_state(SCENE))
            .run_if(scene_is_uncovered)
            .run_if(is_offered),
    );
}

fn show(egui: Res<Egui>, mut actions: MessageWriter<Action>) {
    let area = theme::read_out("life offer", Align2::LEFT_BOTTOM)
        .anchor(Align2::LEFT_BOTTOM, [theme::EDGE_GAP, -theme::HINTS_HEIGHT]);
    let frame = theme::glass().stroke(Stroke::new(1.0, theme::AMBER));
    area.interactable(true).show(&egui, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.add(Label::new("Your last board was kept. Enter brings it back.").wrap());
            ui.horizontal(|ui| {
                for (words, task) in [
                    ("Restore", BoardTask::Restore),
                    ("Dismiss", BoardTask::DeclineRestoring),
                ] {
                    if ui.button(words).clicked() {
                        actions.write(Action::BoardTask(task));
                    }
                }
            });
        });
    });
}
