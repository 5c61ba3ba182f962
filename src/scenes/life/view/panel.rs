//! The workbench's panel. Each control sends the same message as its key.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Button, RichText, Ui};

use super::dialogs::Dialog;
use super::palette::{ChooseTheme, THEMES, Theme};
use crate::automaton::{Rule, Turn, Universe};
use crate::scenes::life::controller::errands::{Errand, Errands};
use crate::scenes::life::controller::look::{Following, Look};
use crate::scenes::life::model::hand::Hand;
use crate::scenes::life::model::pace::Speed;
use crate::scenes::life::{Action, Board, Edit, Pace, SCENE, Transport};
use crate::shell::input::clipboard::Clipboard;
use crate::shell::ui::panel::Panel;
use crate::shell::ui::{Interface, theme};

/// The slider stops at 2^24 generations a step. The + key goes on.
const SLIDER_RUNGS: usize = 30;
/// Of a file's comments, so many lines are shown.
const COMMENT_LINES: usize = 40;
const BUTTON_TEXT_SIZE: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Interface::Panels).run_if(in_state(SCENE)),
    );
}

/// What the rule box holds while it is being typed in, and what is wrong with it.
#[derive(Default)]
struct RuleBox {
    typed: Option<String>,
    fault: Option<String>,
}

/// A button: its words, its key, and what it sends if it can be pressed.
type Choice<M> = (&'static str, &'static str, Option<M>);

fn show(
    mut panel: Panel,
    board: Single<&Board>,
    (pace, hand, errands, following, current): (
        Res<Pace>,
        Res<Hand>,
        Res<Errands>,
        Res<Following>,
        Res<Theme>,
    ),
    (mut actions, mut dialogs, mut themes): (
        MessageWriter<Action>,
        MessageWriter<Dialog>,
        MessageWriter<ChooseTheme>,
    ),
    mut clipboard: Clipboard,
    mut rule_box: Local<RuleBox>,
) {
    panel.show(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        dialogs.write_batch(row(
            ui,
            [
                ("Library", "L", Some(Dialog::Library)),
                ("Open", "Ctrl+O", Some(Dialog::Open)),
                ("Save", "Ctrl+S", Some(Dialog::Save)),
            ],
        ));

        theme::section(ui, "Time");
        actions.write_batch(time(ui, &pace).map(Action::Transport));
        match row(
            ui,
            [("Reset", "Home", Some(true)), ("Go to…", "G", Some(false))],
        ) {
            Some(true) => drop(actions.write(Action::Transport(Transport::Reset))),
            Some(false) => drop(dialogs.write(Dialog::GoTo)),
            None => {}
        }

        theme::section(ui, "Edit");
        actions.write_batch(editing(ui, &board, &hand));

        theme::section(ui, "Rule");
        actions.write_batch(
            rule_box
                .show(ui, board.universe().rule())
                .map(|rule| Action::Edit(Edit::SetRule(rule))),
        );

        theme::section(ui, "View");
        let follow = if following.0 { "Following" } else { "Follow" };
        let looks = [
            ("Fit", "F", Some(Look::Fit)),
            (follow, "A", Some(Look::ToggleFollowing)),
        ];
        actions.write_batch(row(ui, looks).map(Action::Look));
        egui::ComboBox::from_id_salt("theme")
            .width(ui.available_width())
            .selected_text(format!("Theme: {}", current.name))
            .show_ui(ui, |ui| {
                for palette in &THEMES {
                    if ui
                        .selectable_label(palette == **current, palette.name)
                        .clicked()
                    {
                        themes.write(ChooseTheme(Some(palette)));
                    }
                }
            });

        theme::section(ui, "Pattern");
        let words = if board.selection().is_some() {
            "Identify the selection"
        } else {
            "Identify"
        };
        actions.write_batch(row(
            ui,
            [(words, "I", Some(Action::Errand(Errand::Identify)))],
        ));
        if let Some(identity) = errands.identity_of(&board) {
            ui.colored_label(theme::GLOW, identity.to_string());
            if let Some(code) = identity.apgcode()
                && ui
                    .add(Button::new(RichText::new(code).monospace()).truncate())
                    .on_hover_text("Copy the apgcode")
                    .clicked()
            {
                clipboard.set_text(code);
            }
        }
        notes(ui, board.universe());
    });
}

/// Buttons of equal width across the panel. Gives what the pressed one sends.
fn row<M, const N: usize>(ui: &mut Ui, choices: [Choice<M>; N]) -> Option<M> {
    let width = ((ui.available_width() + ui.spacing().item_spacing.x) / N as f32
        - ui.spacing().item_spacing.x)
        .floor()
        .max(0.0);
    let press = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 1.0;
        choices
            .into_iter()
            .fold(None, |pressed, (words, key, message)| {
                let button = Button::new(RichText::new(words).size(BUTTON_TEXT_SIZE)).truncate();
                let response = ui
                    .add_enabled_ui(message.is_some(), |ui| ui.add_sized([width, 22.0], button))
                    .inner;
                pressed.or(message.filter(|_| response.on_hover_text(key).clicked()))
            })
    };
    ui.horizontal(press).inner
}

fn time(ui: &mut Ui, pace: &Pace) -> Option<Transport> {
    let pressed = row(
        ui,
        [
            ("Back", "Comma", Some(Transport::StepBack)),
            (
                if pace.is_running() { "Pause" } else { "Run" },
                "Space",
                Some(Transport::RunOrPause),
            ),
            ("Step", "N", Some(Transport::Step)),
        ],
    );
    let mut rung = pace.speed.rung();
    let moved = theme::slider(
        ui,
        "Speed",
        pace.speed.to_string(),
        &mut rung,
        0..=SLIDER_RUNGS,
    );
    pressed.or(moved.then(|| Transport::SetSpeed(Speed::at_rung(rung))))
}

fn editing(ui: &mut Ui, board: &Board, hand: &Hand) -> Option<Action> {
    let edit = |edit, is_possible: bool| is_possible.then_some(Action::Edit(edit));
    let errand = |errand, is_possible: bool| is_possible.then_some(Action::Errand(errand));
    let has_selection = board.selection().is_some();
    let turn = |turn| edit(Edit::Turn(turn), has_selection || hand.ghost.is_some());
    let pressed = [
        row(
            ui,
            [
                ("Undo", "Ctrl+Z", edit(Edit::Undo, board.can_undo())),
                ("Redo", "Ctrl+Y", edit(Edit::Redo, board.can_redo())),
                ("Clear", "C", edit(Edit::Clear, true)),
                ("Soup", "R", edit(Edit::Soup, true)),
            ],
        ),
        row(
            ui,
            [
                (
                    "Cut",
                    "Ctrl+X, after Shift+drag",
                    errand(Errand::Cut, has_selection),
                ),
                ("Copy", "Ctrl+C", errand(Errand::Copy, true)),
                ("Paste", "Ctrl+V", errand(Errand::Paste, true)),
            ],
        ),
        row(
            ui,
            [
                (
                    "Rotate",
                    "] clockwise, [ anticlockwise",
                    turn(Turn::Clockwise),
                ),
                ("Flip X", "X", turn(Turn::FlipLeftRight)),
                ("Flip Y", "Y", turn(Turn::FlipTopBottom)),
            ],
        ),
    ];
    pressed.into_iter().flatten().next()
}

impl RuleBox {
    /// Gives a rule once it is entered or picked.
    fn show(&mut self, ui: &mut Ui, rule: Rule) -> Option<Rule> {
        let mut text = self.typed.take().unwrap_or_else(|| rule.to_string());
        let field = ui.add(
            egui::TextEdit::singleline(&mut text)
                .desired_width(f32::INFINITY)
                .hint_text("B3/S23"),
        );
        let mut chosen = None;
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            let parsed = text.parse::<Rule>();
            self.fault = parsed.as_ref().err().map(ToString::to_string);
            chosen = parsed.ok();
        } else if field.changed() {
            self.fault = None;
        }
        self.typed = field.has_focus().then_some(text);

        let presets = egui::ComboBox::from_id_salt("rule")
            .width(ui.available_width())
            .height(320.0)
            .truncate();
        presets
            .selected_text(rule.name().unwrap_or("Presets"))
            .show_ui(ui, |ui| {
                for &(name, preset) in Rule::PRESETS {
                    if ui
                        .selectable_label(preset == rule, name)
                        .on_hover_text(preset.to_string())
                        .clicked()
                    {
                        (chosen, self.fault) = (Some(preset), None);
                    }
                }
            });
        if let Some(fault) = &self.fault {
            ui.label(RichText::new(fault).small().color(theme::ROSE));
        }
        chosen
    }
}

/// What the pattern's file says about it.
fn notes(ui: &mut Ui, universe: &Universe) {
    const MAX_CHARACTERS: usize = 2000;
    let cut = |text: &str| text.chars().take(MAX_CHARACTERS).collect::<String>();
    if let Some(name) = universe.name() {
        ui.label(cut(name));
    }
    if let Some(author) = &universe.notes.author {
        ui.label(RichText::new(cut(author)).small().color(theme::AMBER));
    }
    let lines: Vec<_> = universe
        .comments()
        .iter()
        .take(COMMENT_LINES)
        .map(|line| cut(line.trim()))
        .collect();
    if !lines.is_empty() {
        ui.label(RichText::new(cut(&lines.join(" "))).small().weak());
    }
}
