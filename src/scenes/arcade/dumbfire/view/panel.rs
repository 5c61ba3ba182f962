//! The panel: the choice of rules, and the best scores.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::controller::NewRound;
use crate::scenes::arcade::dumbfire::model::{Mode, Round};
use crate::scenes::arcade::scoreboard;
use crate::shell::storage::Storage;
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{UiSystems, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Panels).run_if(in_state(SCENE)),
    );
}

fn show(
    mut panel: Panel,
    round: Res<Round>,
    storage: Res<Storage>,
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
        scoreboard::best_scores(ui, &storage.best_scores(round.mode.score_table()), None);
    });
}
