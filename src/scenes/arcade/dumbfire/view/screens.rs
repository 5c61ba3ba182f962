//! The start screen, the banner of a wave, the pause and the end.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::lettering::Lettering;
use super::looks::Look;
use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::controller::NewRound;
use crate::scenes::arcade::dumbfire::model::{Mode, Phase, Power, Round, Waves};
use crate::scenes::arcade::scoreboard::Verdict;
use crate::shell::clock::{Pause, TICKS_PER_S};
use crate::shell::input::touch::UsesTouch;
use crate::shell::storage::Storage;
use crate::shell::ui::theme::{AMBER, FAINT_TEXT, GLOW, ROSE, TEXT};
use crate::shell::ui::{Egui, UiSystems};
use crate::support::words;

const LEGEND_PITCH: f32 = 108.0;
const ADVICE_SIZE: f32 = 12.0;
/// A player who is still firing would click the button away unseen.
const VERDICT_DELAY_TICKS: u32 = 40;
const BANNER_TICKS: f32 = 170.0;
const BANNER_FADE_TICKS: f32 = 25.0;

struct Instructions {
    start: &'static str,
    controls: &'static str,
    paused: &'static str,
}

const FOR_KEYS: Instructions = Instructions {
    start: "Press Enter to start",
    controls: "W A S D to move  ·  point to aim  ·  hold Space or the mouse button to fire",
    paused: "Paused  ·  P goes on",
};
const FOR_FINGERS: Instructions = Instructions {
    start: "Tap to start",
    controls: "Left thumb moves  ·  right thumb fires",
    paused: "Paused  ·  tap to go on",
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Scene).run_if(in_state(SCENE)),
    );
}

/// What the start screen explains, and where: a row of enemies over a row of power-ups.
pub(super) fn legend() -> impl Iterator<Item = (Look, Vec2)> {
    let row = |looks: Vec<Look>, y: f32| {
        let middle = (looks.len() - 1) as f32 / 2.0;
        looks
            .into_iter()
            .enumerate()
            .map(move |(place, look)| (look, vec2((place as f32 - middle) * LEGEND_PITCH, y)))
    };
    row(Waves::kinds().map(Look::from).into(), 72.0)
        .chain(row(Power::ALL.map(Look::from).into(), -52.0))
}

fn show(
    (egui, lettering): (Res<Egui>, Lettering),
    (round, waves, pause, storage): (Res<Round>, Res<Waves>, Res<Pause>, Res<Storage>),
    uses_touch: Res<UsesTouch>,
    mut new_round: MessageWriter<NewRound>,
) {
    let words = if uses_touch.0 { FOR_FINGERS } else { FOR_KEYS };
    let best = storage.best_scores(round.mode.score_table());
    match round.phase {
        Phase::StartScreen => show_start(&lettering, &words, best.first()),
        Phase::Playing if pause.by_player => {
            lettering.write(Vec2::Y * 150.0, words.paused, 36.0, TEXT)
        }
        Phase::Playing if round.mode == Mode::Waves => show_banner(&lettering, &waves),
        Phase::Over { place } if !pause.by_menu && round.ticks_since_end >= VERDICT_DELAY_TICKS => {
            let again = verdict(&round, &waves, &best, place).show(&egui, |_| {});
            if again {
                new_round.write(NewRound(None));
            }
        }
        _ => {}
    }
}

fn verdict<'a>(round: &Round, waves: &Waves, best: &'a [i64], place: Option<usize>) -> Verdict<'a> {
    let kills = words::counted(round.kills, "kill");
    let time = words::minutes(round.ticks / TICKS_PER_S);
    Verdict {
        title: "Game over",
        colour: ROSE,
        score: Some(round.score),
        detail: match round.mode {
            Mode::Waves => format!("wave {} · {kills} · {time}", waves.number),
            Mode::Classic => format!("{kills} · {time}"),
        },
        best,
        place,
    }
}

fn show_start(lettering: &Lettering, words: &Instructions, best: Option<&i64>) {
    let line = |y: f32, text: &str, size, colour| lettering.write(Vec2::Y * y, text, size, colour);
    line(192.0, "DumbFire", 54.0, TEXT);
    line(
        141.0,
        "Each kill raises your multiplier. A touch resets it, and costs 5 health.",
        14.0,
        GLOW,
    );
    for (look, at) in legend() {
        lettering.write(at - Vec2::Y * 38.0, look.name, 14.0, look.colour);
        if !lettering.is_cramped(ADVICE_SIZE) {
            lettering.paragraph(at - Vec2::Y * 49.0, look.advice, ADVICE_SIZE, FAINT_TEXT);
        }
    }
    line(-170.0, words.start, 22.0, AMBER);
    line(-201.0, words.controls, 13.0, TEXT);
    if let Some(&best) = best {
        line(
            -226.0,
            &format!("Best score {}", words::grouped(best)),
            13.0,
            FAINT_TEXT,
        );
    }
}

fn show_banner(lettering: &Lettering, waves: &Waves) {
    let ticks = waves.ticks as f32;
    let opacity = (ticks.min(BANNER_TICKS - ticks) / BANNER_FADE_TICKS).min(1.0);
    if opacity <= 0.0 {
        return;
    }
    let title = format!("Wave {}", waves.number);
    lettering.write(Vec2::Y * 170.0, &title, 36.0, TEXT.gamma_multiply(opacity));
    if let Some(Look {
        name,
        advice,
        colour,
        ..
    }) = waves.newcomer().map(Look::from)
    {
        let text = format!("{name}  ·  {}", advice.replace('\n', " "));
        lettering.write(Vec2::Y * 134.0, &text, 15.0, colour.gamma_multiply(opacity));
    }
}
