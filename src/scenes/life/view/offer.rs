//! The card that offers to restore the board from the last session.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Label, Stroke};

use super::read_out::WIDTH;
use crate::scenes::life::controller::actions::RESTORE;
use crate::scenes::life::controller::autosave::AnswerOffer;
use crate::scenes::life::model::kept_board::KeptBoard;
use crate::scenes::life::{BoardRequest, SCENE};
use crate::shell::documents::Documents;
use crate::shell::ui::help::scene_is_uncovered;
use crate::shell::ui::{Egui, UiSystems, theme};

pub(super) fn plugin(app: &mut App) {
    let is_offered = |documents: Res<Documents<KeptBoard>>| documents.has_offer();
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Panels)
            .run_if(in_state(SCENE))
            .run_if(scene_is_uncovered)
            .run_if(is_offered),
    );
}

fn show(egui: Res<Egui>, mut requests: MessageWriter<BoardRequest>) {
    let area = theme::read_out("life offer", Align2::LEFT_BOTTOM)
        .anchor(Align2::LEFT_BOTTOM, [theme::EDGE_GAP, -theme::HINTS_HEIGHT]);
    let frame = theme::glass().stroke(Stroke::new(1.0, theme::AMBER));
    area.interactable(true).show(&egui, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(WIDTH);
            let text = format!(
                "Your last board was kept. {} brings it back.",
                RESTORE.key()
            );
            ui.add(Label::new(text).wrap());
            ui.horizontal(|ui| {
                for (words, answer) in [
                    ("Restore", AnswerOffer::Restore),
                    ("Dismiss", AnswerOffer::Dismiss),
                ] {
                    if ui.button(words).clicked() {
                        requests.write(BoardRequest::AnswerOffer(answer));
                    }
                }
            });
        });
    });
}
