//! Lets any widget stand for an action: it gets the action's tooltip, and a click performs it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Id, Response, Ui};

use super::{Egui, UiSystems};
use crate::shell::input::{Action, InputQueue};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        queue_clicked_actions.after(UiSystems::Overlays),
    );
}

/// Adds a button with the action's words, which performs it.
pub(crate) fn action_button(ui: &mut Ui, action: Action) -> Response {
    ui.button(action.label()).performs(action)
}

pub(crate) trait PerformsAction {
    /// Gives the widget the action's tooltip, and makes a click on it do what the action's key
    /// does.
    fn performs(self, action: Action) -> Self;
}

impl PerformsAction for Response {
    fn performs(self, action: Action) -> Self {
        if self.clicked() {
            with_clicked_actions(&self.ctx, |clicked| clicked.push(action));
        }
        self.on_hover_text(action.tooltip())
            .on_disabled_hover_text(action.tooltip())
    }
}

/// Lends `work` the clicked actions. They wait in egui's memory, so that a panel needs no system
/// parameter for them.
fn with_clicked_actions(egui: &egui::Context, work: impl FnOnce(&mut Vec<Action>)) {
    egui.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)));
}

fn queue_clicked_actions(egui: Res<Egui>, mut queue: ResMut<InputQueue>) {
    with_clicked_actions(&egui, |clicked| {
        for action in clicked.drain(..) {
            queue.perform(action);
        }
    });
}
