//! Shares the keys and the pointer between the panels and the scene.

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::Egui;
use crate::shell::input::clipboard::PrivateClipboard;
use crate::shell::input::focus::UiFocus;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, share_input.after(EguiPreUpdateSet::ProcessInput));
}

fn share_input(
    egui: Res<Egui>,
    mut input: Single<&mut EguiInput>,
    mut focus: ResMut<UiFocus>,
    mut clipboard: ResMut<PrivateClipboard>,
) {
    let has_keys =
        egui.text_edit_focused() || egui.memory(|memory| memory.top_modal_layer().is_some());
    *focus = UiFocus {
        has_keys,
        context: egui.clone(),
    };
    // bevy_egui sends the modifiers every frame, and any event makes egui ask for another frame.
    let unchanged = egui::Event::ModifiersChanged(egui.input(|input| input.modifiers));
    input.events.retain(|event| *event != unchanged);
    if !has_keys {
        // Tab would otherwise focus a button, and Space and the arrows then work it.
        input
            .events
            .retain(|event| !matches!(event, egui::Event::Key { .. } | egui::Event::Text(_)));
    } else if input.events.iter().any(is_paste) {
        input
            .events
            .extend(clipboard.0.take().map(egui::Event::Paste));
    }
}

fn is_paste(event: &egui::Event) -> bool {
    matches!(event, egui::Event::Key { key: egui::Key::V, pressed: true, modifiers, .. } if modifiers.command)
}
