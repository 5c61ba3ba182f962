//! The bar along the bottom: the main keys of the moment, and the seed.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Margin, RichText};

use super::theme::{self, EDGE_GAP};
use super::{Egui, UiSystems};
use crate::shell::clock::Pause;
use crate::shell::input::touch::UsesTouch;
use crate::shell::input::{Bindings, Explanation};
use crate::shell::seed::Seed;

const TEXT_SIZE: f32 = 13.0;
const HINT_GAP: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_hints
            .in_set(UiSystems::Panels)
            .run_if(resource_equals(UsesTouch(false))),
    );
}

fn show_hints(world: &World) {
    let egui = world.resource::<Egui>();
    let paused = if world.resource::<Pause>().by_player {
        "paused · "
    } else {
        ""
    };
    let status = format!("{paused}seed {}", world.resource::<Seed>().0);
    let frame = theme::glass().inner_margin(Margin::symmetric(10, 5));

    let mut hints = Bindings::hints(world);
    let room = egui.content_rect().width()
        - 2.0 * EDGE_GAP
        - frame.total_margin().sum().x
        - theme::text_width(egui, &status, TEXT_SIZE);
    // Hints are dropped until the rest fit: the lowest rank first, and the rightmost within a rank.
    while hints.iter().map(|hint| width(egui, hint)).sum::<f32>() > room
        && let Some(least) = (0..hints.len())
            .rev()
            .min_by_key(|&index| hints[index].rank)
    {
        hints.remove(least);
    }

    theme::read_out("hints", Align2::CENTER_BOTTOM)
        .order(egui::Order::Foreground)
        .show(egui, |ui| {
            frame.show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = HINT_GAP / 2.0;
                ui.horizontal(|ui| {
                    for hint in &hints {
                        hint.inputs
                            .iter()
                            .for_each(|input| theme::key_cap(ui, input));
                        ui.label(
                            RichText::new(hint.words)
                                .size(TEXT_SIZE)
                                .color(theme::FAINT_TEXT),
                        );
                        ui.add_space(HINT_GAP);
                    }
                    ui.label(RichText::new(status).size(TEXT_SIZE).color(theme::AMBER));
                });
            });
        });
}

fn width(egui: &egui::Context, hint: &Explanation) -> f32 {
    let caps: f32 = hint
        .inputs
        .iter()
        .map(|input| theme::text_width(egui, input, TEXT_SIZE) + 2.0 * HINT_GAP)
        .sum();
    caps + theme::text_width(egui, hint.words, TEXT_SIZE) + 1.5 * HINT_GAP
}
