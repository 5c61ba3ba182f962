//! The storm's panel.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Ui;

use super::command_line::command_line;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::controller::landscape::{NewLandscape, SetRoughness};
use crate::scenes::storm::controller::weather::ChangeWeather;
use crate::scenes::storm::model::terrain::Relief;
use crate::scenes::storm::model::weather::{MAX_WIND_M_PER_S, Weather};
use crate::scenes::storm::model::{FirstTrees, Style};
use crate::shell::input::clipboard::Clipboard;
use crate::shell::notice::Notice;
use crate::shell::seed::Seed;
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{UiSystems, theme};

const MAX_ROUGHNESS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_panel.in_set(UiSystems::Panels).run_if(in_state(SCENE)),
    );
}

fn show_panel(
    mut panel: Panel,
    (style, seed, first_trees): (Res<Style>, Res<Seed>, Res<FirstTrees>),
    (relief, weather): (Res<Relief>, Res<Weather>),
    mut clipboard: Clipboard,
    mut commands: Commands,
) {
    panel.show(|ui| {
        theme::section(ui, &format!("Landscape · seed {}", seed.0));
        let mut roughness = relief.roughness;
        if theme::slider(
            ui,
            "Roughness",
            format!("{roughness:.2}"),
            &mut roughness,
            0.0..=MAX_ROUGHNESS,
        ) {
            commands.write_message(SetRoughness(roughness));
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button("New").clicked() {
                commands.write_message(NewLandscape);
            }
            if ui
                .button("Copy command")
                .on_hover_text("A command line that brings this landscape back")
                .clicked()
            {
                let line = command_line(*style, *seed, *first_trees, &relief, &weather);
                clipboard.set_text(&line);
                commands.write_message(Notice::news(format!("Copied: {line}")));
            }
        });
        let mut wanted = *weather;
        if *style == Style::Living && weather_sliders(ui, &mut wanted) {
            commands.write_message(ChangeWeather::To(wanted));
        }
    });
}

fn weather_sliders(ui: &mut Ui, weather: &mut Weather) -> bool {
    theme::section(ui, "Weather");
    let Weather {
        wind,
        rain,
        strength,
        branching,
        time_of_day,
    } = weather;
    let mut moved = theme::slider(
        ui,
        "Wind",
        format!("{wind:.1} m/s"),
        wind,
        -MAX_WIND_M_PER_S..=MAX_WIND_M_PER_S,
    );
    for (name, share) in [
        ("Rain", rain),
        ("Storm strength", strength),
        ("Branching", branching),
    ] {
        moved |= theme::slider(
            ui,
            name,
            format!("{:.0}%", *share * 100.0),
            share,
            0.0..=1.0,
        );
    }
    let hour = ["sunset", "dusk", "night"][(*time_of_day * 2.0).round() as usize];
    moved | theme::slider(ui, "Time of day", hour, time_of_day, 0.0..=1.0)
}
