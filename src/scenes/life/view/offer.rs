//! The card that offers the board which an earlier run left unsaved.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Label, Stroke};

use super::read_out::{WIDTH, menu_is_closed};
use crate::scenes::life::controller::autosave::Autosave;
use crate::scenes::life::controller::errands::Errand;
use crate::scenes::life::{Action, SCENE};
use crate::shell::ui::{Egui, Interface, theme};

pub(super) fn plugin(app: &mut App) {
    let is_offered = |autosave: Res<Autosave>| autosave.offer().is_some();
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Interface::Panels)
            .run_if(in_state(SCENE))
            .run_if(menu_is_closed)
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
                for (words, errand) in [
                    ("Restore", Errand::Restore),
                    ("Dismiss", Errand::DeclineRestoring),
                ] {
                    if ui.button(words).clicked() {
                        actions.write(Action::Errand(errand));
                    }
                }
            });
        });
    });
}
