//! Tells whether the keys and the pointer belong to the panels or to the scene.

use bevy::prelude::*;
use bevy_egui::egui;

#[derive(Resource, Default)]
pub(crate) struct UiFocus {
    /// Whether a text field or a dialog is taking the keys.
    pub has_keys: bool,
    pub context: egui::Context,
}

impl UiFocus {
    /// Tells whether a click at this pixel belongs to a panel, or closes an open list.
    pub fn covers(&self, pixel: Vec2) -> bool {
        let layer = self.context.layer_id_at(egui::pos2(pixel.x, pixel.y));
        layer.is_some_and(|layer| layer.order != egui::Order::Background)
            || egui::Popup::is_any_open(&self.context)
    }
}
