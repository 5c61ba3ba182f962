//! Health, wave, score and multiplier above the arena, and the powers in force within it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, FontId};

use super::lettering::Lettering;
use super::looks::Look;
use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{
    ARENA, FULL_HEALTH, Mode, Phase, Player, Power, Round, Waves,
};
use crate::scenes::arcade::scoreboard::{self, Strip};
use crate::shell::ui::panel::FreeArea;
use crate::shell::ui::theme::{AMBER, FAINT_TEXT, GOLD, MINT, ROSE, TEXT};
use crate::shell::ui::{Egui, UiSystems};
use crate::shell::viewport::Viewport;
use crate::support::words;

const CHIP_SIZE: egui::Vec2 = egui::vec2(84.0, 4.0);

pub(super) fn plugin(app: &mut App) {
    let has_begun = |round: Res<Round>| round.phase != Phase::StartScreen;
    app.add_systems(
        EguiPrimaryContextPass,
        (show_strip, show_powers)
            .in_set(UiSystems::Scene)
            .run_if(in_state(SCENE))
            .run_if(has_begun),
    );
}

fn show_strip(
    (egui, viewport, free_area): (Res<Egui>, Res<Viewport>, Res<FreeArea>),
    round: Res<Round>,
    waves: Res<Waves>,
    player: Single<&Player>,
) {
    let mut strip = Strip::above(&egui, &viewport, &free_area, ARENA);
    let share = player.health as f32 / FULL_HEALTH as f32;
    let colour = match player.health {
        0..=25 => ROSE,
        26..=50 => AMBER,
        _ => MINT,
    };
    strip.gauge("Health", &player.health.to_string(), share, colour);
    strip.figure("Score", &words::grouped(round.score), TEXT);
    strip.figure(
        "Multiplier",
        &format!("×{}", round.multiplier()),
        if round.multiplier() > 1 {
            GOLD
        } else {
            FAINT_TEXT
        },
    );
    if round.mode == Mode::Waves {
        strip.figure("Wave", &waves.number.to_string(), TEXT);
    }
}

fn show_powers(lettering: Lettering, round: Res<Round>, player: Single<&Player>) {
    let painter = lettering.painter();
    let mut corner = lettering.pixel(vec2(ARENA.min.x, ARENA.max.y)) + egui::vec2(14.0, 28.0);
    for power in Power::ALL
        .into_iter()
        .filter(|&power| player.has(power) && !round.is_over())
    {
        let Look { name, colour, .. } = power.into();
        let share = player.ticks_left(power) as f32 / power.ticks() as f32;
        painter.text(
            corner - egui::vec2(0.0, 2.0),
            Align2::LEFT_BOTTOM,
            name,
            FontId::proportional(13.0),
            colour,
        );
        scoreboard::bar(
            &painter,
            egui::Rect::from_min_size(corner, CHIP_SIZE),
            share,
            colour,
        );
        corner.x += CHIP_SIZE.x + 12.0;
    }
}
