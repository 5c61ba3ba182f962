//! The card in the top left corner: generation, population and its graph, and what is going on.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, RichText, Sense, Shape, Stroke, Ui};

use super::grouped;
use crate::scenes::life::controller::autosave::Autosave;
use crate::scenes::life::controller::errands::{Errand, Errands};
use crate::scenes::life::controller::transport::Journey;
use crate::scenes::life::model::hand::Hand;
use crate::scenes::life::{Action, Board, Lens, Pace, SCENE};
use crate::shell::clock::Pause;
use crate::shell::input::pointer::Pointer;
use crate::shell::power::AtRest;
use crate::shell::ui::{Egui, Interface, theme};

/// It stays within a quarter of an 800-pixel window.
const WIDTH: f32 = 164.0;
const GRAPH_HEIGHT: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    let menu_is_closed = |pause: Res<Pause>| !pause.by_menu;
    app.add_systems(Update, rest.run_if(in_state(SCENE)))
        .add_systems(
            EguiPrimaryContextPass,
            (show, offer_last_board)
                .in_set(Interface::Panels)
                .run_if(in_state(SCENE))
                .run_if(menu_is_closed),
        );
}

fn rest(
    pace: Res<Pace>,
    journey: Res<Journey>,
    errands: Res<Errands>,
    hand: Res<Hand>,
    mut at_rest: ResMut<AtRest>,
) {
    let is_busy = pace.is_running()
        || journey.is_under_way()
        || errands.current().is_some()
        || hand.gesture.is_some();
    at_rest.set_if_neq(AtRest(!is_busy));
}

fn show(
    egui: Res<Egui>,
    board: Single<(&Board, &Lens)>,
    pause: Res<Pause>,
    (pace, journey, errands, pointer): (Res<Pace>, Res<Journey>, Res<Errands>, Res<Pointer>),
) {
    let (board, lens) = *board;
    let universe = board.universe();
    theme::read_out("life read-out", Align2::LEFT_TOP).show(&egui, |ui| {
        theme::glass().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.spacing_mut().item_spacing.y = 1.0;
            figure(
                ui,
                "Generation",
                &grouped(universe.generation()),
                theme::TEXT,
            );
            ui.add_space(3.0);
            figure(
                ui,
                "Population",
                &grouped(universe.population()),
                theme::GLOW,
            );
            graph(ui, board.census());
            ui.add_space(4.0);
            let pace = if pace.is_running() && !pause.is_on() {
                pace.speed.to_string()
            } else {
                "paused".into()
            };
            small(ui, format!("{} · {pace}", universe.rule()));
            let under_pointer = pointer
                .pixel
                .filter(|_| !pointer.over_panel)
                .map(|pixel| lens.cell_at(pixel));
            small(
                ui,
                scale(lens) + &under_pointer.map_or(String::new(), |(x, y)| format!(" · {x}, {y}")),
            );

            if let Some((goal, done)) = journey.progress() {
                busy(ui, &format!("Going to {}", grouped(goal)));
                ui.add(
                    egui::ProgressBar::new(done)
                        .desired_height(4.0)
                        .fill(theme::AMBER),
                );
            } else if let Some(words) = errands.current() {
                busy(ui, words);
            }
        });
    });
}

/// A long number shrinks, in steps, so that the font's atlas does not grow without end.
fn figure(ui: &mut Ui, name: &str, number: &str, colour: Color32) {
    ui.label(
        RichText::new(name.to_uppercase())
            .size(10.0)
            .color(theme::AMBER)
            .extra_letter_spacing(1.0),
    );
    let size = match number.len() {
        ..=13 => 22.0,
        14..=21 => 14.0,
        _ => 11.5,
    };
    ui.label(RichText::new(number).size(size).color(colour));
}

fn small(ui: &mut Ui, text: String) {
    ui.label(RichText::new(text).small().weak());
}

fn busy(ui: &mut Ui, words: &str) {
    ui.add_space(4.0);
    ui.label(
        RichText::new(format!("{words}… Esc cancels"))
            .small()
            .color(theme::AMBER),
    );
}

fn scale(lens: &Lens) -> String {
    match lens.cell_px() {
        px @ 10.0.. => format!("{px:.0} px"),
        px @ 1.0.. => format!("{px:.1} px"),
        px @ 0.1.. => format!("1:{:.1}", px.recip()),
        px @ 1e-5.. => format!("1:{}", grouped(px.recip().round() as u64)),
        px => format!("1:2^{:.0}", -px.log2()),
    }
}

/// The population over the latest steps, from its least to its greatest.
fn graph(ui: &mut Ui, census: &VecDeque<(u64, u128)>) {
    let (frame, _) = ui.allocate_exact_size(egui::vec2(WIDTH, GRAPH_HEIGHT), Sense::hover());
    let (Some(first), Some(last)) = (census.front(), census.back()) else {
        return;
    };
    let populations = census.iter().map(|sample| sample.1);
    let (least, most) = (
        populations.clone().min().unwrap_or(0),
        populations.max().unwrap_or(0),
    );
    let share = |part: u128, whole: u128, otherwise| {
        if whole == 0 {
            otherwise
        } else {
            (part as f64 / whole as f64) as f32
        }
    };
    let place = |&(generation, population): &(u64, u128)| {
        let across = share(
            (generation - first.0).into(),
            (last.0 - first.0).into(),
            1.0,
        );
        frame.shrink(2.5).lerp_inside(egui::vec2(
            across,
            1.0 - share(population - least, most - least, 0.5),
        ))
    };
    let mut points: Vec<_> = census.iter().map(place).collect();
    if let [only] = points[..] {
        points.insert(0, egui::pos2(frame.left(), only.y));
    }

    let mut shade = egui::Mesh::default();
    for (index, point) in (0..).step_by(2).zip(&points) {
        shade.colored_vertex(
            *point,
            theme::NIGHT.lerp_to_gamma(theme::SLATE, (frame.bottom() - point.y) / GRAPH_HEIGHT),
        );
        shade.colored_vertex(egui::pos2(point.x, frame.bottom()), theme::NIGHT);
        if index > 0 {
            shade
                .indices
                .extend([index - 2, index - 1, index, index - 1, index, index + 1]);
        }
    }
    let painter = ui.painter();
    painter.add(shade);
    // Segments apart, since a joined line throws spikes at the sharp turns of an oscillator.
    painter.extend(
        points
            .windows(2)
            .map(|pair| Shape::line_segment([pair[0], pair[1]], Stroke::new(1.0, theme::GLOW))),
    );
    painter.circle_filled(place(last), 2.5, Color32::WHITE);
}

fn offer_last_board(egui: Res<Egui>, autosave: Res<Autosave>, mut actions: MessageWriter<Action>) {
    if autosave.offer().is_none() {
        return;
    }
    let area = theme::read_out("life offer", Align2::LEFT_BOTTOM)
        .anchor(Align2::LEFT_BOTTOM, [theme::EDGE_GAP, -48.0]);
    area.interactable(true).show(&egui, |ui| {
        theme::glass()
            .stroke(Stroke::new(1.0, theme::AMBER))
            .show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.add(egui::Label::new("Your last board was kept. Enter brings it back.").wrap());
                ui.horizontal(|ui| {
                    for (words, errand) in [
                        ("Restore", Errand::Restore),
                        ("Dismiss", Errand::DeclineRestoring),
                    ] {
                        if ui.button(words).clicked() {
                            actions.write(Action::Errand(errand));
                        }
                    }
                });
            });
    });
}
