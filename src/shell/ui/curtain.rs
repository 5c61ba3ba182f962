//! Dims everything while the player changes the whole picture faster than is safe to watch.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::LayerId;

use super::{Egui, Interface, theme};
use crate::shell::flash::FlashLimiter;
use crate::shell::options::Options;

/// Even white then shows with a luminance under 0.1.
const OPACITY: f32 = 0.92;

pub(super) fn plugin(app: &mut App) {
    // A lone screenshot has no frames before it to flash against.
    if app.world().resource::<Options>().draws_every_tick() {
        app.add_systems(EguiPrimaryContextPass, show.in_set(Interface::Overlays));
    }
}

fn show(egui: Res<Egui>, limiter: Res<FlashLimiter>) {
    if limiter.curtain_is_down() {
        let over_all = egui.layer_painter(LayerId::debug());
        over_all.rect_filled(egui.content_rect(), 0, theme::NIGHT.gamma_multiply(OPACITY));
    }
}
