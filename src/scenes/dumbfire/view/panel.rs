//! The panel: the choice of rules, and the best scores.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::scenes::dumbfire::SCENE;
use crate::scenes::dumbfire::controller::NewRound;
use crate::scenes::dumbfire::model::{Mode, Round};
use crate::shell::storage::Stored;
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{Interface, scoreboard, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Interface::Panels).run_if(in_state(SCENE)),
    );
}

fn show(
    mut panel: Panel,
    round: Res<Round>,
    stored: Res<Stored>,
    mut new_round: MessageWriter<NewRound>,
) {
    panel.show(|ui| {
        theme::section(ui, "New game");
        ui.horizontal(|ui| {
            for (name, mode) in [("Waves", Mode::Waves), ("Classic", Mode::Classic)] {
                if ui.selectable_label(round.mode == mode, name).clicked() {
                    new_round.write(NewRound(Some(mode)));
                }
            }
        });
        scoreboard::best_scores(ui, stored.best_scores(round.mode.score_table()), None);
    });
}
