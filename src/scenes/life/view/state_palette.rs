//! The panel's palette: a swatch for each state, to draw with.

use bevy_egui::egui::{self, Button, Color32, RichText, Stroke, Ui};

use crate::automaton::Rule;
use crate::scenes::life::controller::actions::{NEXT_STATE, PREVIOUS_STATE};
use crate::shell::ui::theme;

const SWATCH_PX: f32 = 26.0;
/// The palette scrolls if it has more rows than this.
const MAX_ROWS: f32 = 4.5;

/// Draws the swatches, and returns the state that was clicked.
pub(super) fn show(ui: &mut Ui, rule: Rule, colours: &[Color32], chosen: u8) -> Option<u8> {
    let title = |state: u8| match rule.state_name(state) {
        Some(name) => format!("State {state}: {name}"),
        None => format!("State {state}"),
    };
    let side = theme::target_height(ui, SWATCH_PX);
    let swatches = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        let mut clicked = None;
        for (state, &colour) in (0..=u8::MAX).zip(colours) {
            let ink = if colour.intensity() > 0.5 {
                Color32::BLACK
            } else {
                Color32::WHITE
            };
            let outline = if state == chosen {
                Stroke::new(2.5, theme::AMBER)
            } else {
                Stroke::new(1.0, theme::DUSK)
            };
            let swatch = Button::new(RichText::new(state.to_string()).size(11.0).color(ink))
                .fill(colour)
                .stroke(outline);
            let response = ui.add(swatch.min_size(egui::Vec2::splat(side)));
            response.ctx.accesskit_node_builder(response.id, |node| {
                node.set_label(format!("State {state}"))
            });
            clicked = clicked.or(response
                .on_hover_text(title(state))
                .clicked()
                .then_some(state));
        }
        clicked
    };
    let area = egui::ScrollArea::vertical()
        .id_salt("states")
        .max_height(MAX_ROWS * side);
    let clicked = area
        .show(ui, |ui| ui.horizontal_wrapped(swatches).inner)
        .inner;
    ui.label(RichText::new(title(chosen)).small().weak())
        .on_hover_text(format!(
            "{} and {} choose another",
            NEXT_STATE.key(),
            PREVIOUS_STATE.key()
        ));
    clicked
}
