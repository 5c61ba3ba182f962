//! The panel: the size of the board, the clock, and the best scores.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::scenes::arcade::memory::SCENE;
use crate::scenes::arcade::memory::controller::{Deal, NEW_DEAL, TOGGLE_CLOCK};
use crate::scenes::arcade::memory::model::{BoardSize, Rules};
use crate::scenes::arcade::scoreboard;
use crate::shell::storage::Storage;
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{PerformsAction, UiSystems, action_button, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Panels).run_if(in_state(SCENE)),
    );
}

/// Shows the panel. `sides` holds the sliders' values, which may be a board that cannot be dealt.
fn show(
    mut panel: Panel,
    rules: Res<Rules>,
    storage: Res<Storage>,
    mut deals: MessageWriter<Deal>,
    mut sides: Local<UVec2>,
) {
    if rules.is_changed() {
        *sides = rules.size.sides();
    }
    panel.show(|ui| {
        let UVec2 { x, y } = &mut *sides;
        let moved = theme::slider(ui, "Width", x.to_string(), x, BoardSize::SIDES)
            | theme::slider(ui, "Height", y.to_string(), y, BoardSize::SIDES);
        match BoardSize::new(*x, *y) {
            Ok(size) if moved && size != rules.size => {
                _ = deals.write(Deal::With(Rules { size, ..*rules }))
            }
            Ok(_) => {}
            Err(problem) => _ = ui.colored_label(theme::ROSE, format!("{problem}.")),
        }
        ui.checkbox(&mut !rules.timed, "Untimed")
            .performs(TOGGLE_CLOCK);
        action_button(ui, NEW_DEAL);
        if let Some(table) = rules.score_table() {
            scoreboard::best_scores(ui, &storage.best_scores(&table), None);
        }
    });
}
