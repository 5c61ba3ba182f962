//! A row of choices, which several parts of the panel use.

use bevy_egui::egui::{self, Ui};

use crate::shell::ui::theme;

/// Shows a row of named values after a `label`, and returns the one that was clicked.
pub(super) fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    values: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    chosen: T,
) -> Option<T> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        if !theme::is_for_fingers(ui) {
            ui.spacing_mut().button_padding.x = 6.0;
        }
        if !label.is_empty() {
            ui.colored_label(theme::FAINT_TEXT, format!("{label} "));
        }
        let is_clicked = |(name, value): &(_, T)| {
            let name: &str = AsRef::as_ref(name);
            ui.selectable_label(*value == chosen, name).clicked()
        };
        values.into_iter().filter(is_clicked).last().map(|it| it.1)
    };
    // The row is as high as a button from the start, so that the label lines up with the choices.
    ui.spacing_mut().interact_size.y = theme::target_height(ui, 22.0);
    ui.horizontal_wrapped(row).inner
}
