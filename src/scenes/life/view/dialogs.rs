//! Opens and closes the dialogs, one at a time, and asks for a generation to go to.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Modal, RichText};

use super::file_dialog::Files;
use super::library::Library;
use crate::automaton::parse_generations;
use crate::scenes::life::controller::keys::has_shift;
use crate::scenes::life::{Action, Board, SCENE, Transport};
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::keys::Shortcut::Command;
use crate::shell::ui::notices::Notice;
use crate::shell::ui::{Egui, Interface, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Dialog>()
        .bind(
            SCENE,
            [
                Binding::key('l', "library", Dialog::Library).hint(),
                Binding::key('g', "go to a generation", Dialog::GoTo),
                Binding::key(Command('o'), "open, save", Dialog::Open),
                Binding::key(Command('s'), "open, save", Dialog::Save),
            ],
        )
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(Interface::Overlays).run_if(in_state(SCENE)),
        );
}

/// Asks for a dialog.
#[derive(Message, Clone, Copy)]
pub(super) enum Dialog {
    Library,
    GoTo,
    Open,
    Save,
}

/// What a frame of a dialog has come to.
pub(super) enum Answer {
    NotYet,
    Cancelled,
    Given(Action),
}

enum Showing {
    Library(Library),
    GoTo(String),
    Files,
}

fn show(
    egui: Res<Egui>,
    board: Single<&Board>,
    keys: Res<ButtonInput<KeyCode>>,
    mut requests: MessageReader<Dialog>,
    (mut actions, mut notices): (MessageWriter<Action>, MessageWriter<Notice>),
    mut showing: Local<Option<Showing>>,
    mut files: Local<Option<Files>>,
) {
    if let Some(&request) = requests.read().last() {
        *showing = Some(match request {
            Dialog::Library => Showing::Library(Library::default()),
            Dialog::GoTo => Showing::GoTo(String::new()),
            Dialog::Open => {
                files.get_or_insert_with(Files::new).ask_to_open();
                Showing::Files
            }
            Dialog::Save => {
                files
                    .get_or_insert_with(Files::new)
                    .ask_to_save(board.universe());
                Showing::Files
            }
        });
    }
    let answer = match (&mut *showing, &mut *files) {
        (Some(Showing::Library(library)), _) => library.show(&egui, has_shift(&keys)),
        (Some(Showing::GoTo(typed)), _) => ask_for_generation(&egui, typed, board.generation()),
        (Some(Showing::Files), Some(files)) => files.show(&egui, &mut notices),
        _ => return,
    };
    match answer {
        Answer::NotYet => return,
        Answer::Cancelled => {}
        Answer::Given(action) => drop(actions.write(action)),
    }
    *showing = None;
    // The keys go back to the board at once, and not when egui notices that the field is gone.
    egui.memory_mut(egui::Memory::stop_text_input);
}

pub(super) fn modal(name: &str) -> Modal {
    let id = egui::Id::new(name);
    let frame = theme::glass().fill(theme::NIGHT).inner_margin(16);
    Modal::new(id)
        .area(Modal::default_area(id).fade_in(false))
        .frame(frame)
        .backdrop_color(theme::NIGHT.gamma_multiply(0.6))
}

fn ask_for_generation(egui: &egui::Context, typed: &mut String, now: u64) -> Answer {
    let shown = modal("go to").show(egui, |ui| {
        ui.set_width(260.0);
        ui.heading("Go to generation");
        let field = ui.add(egui::TextEdit::singleline(typed).desired_width(f32::INFINITY));
        field.request_focus();
        let goal = generation(typed, now);
        match &goal {
            Err(fault) if typed.trim().len() > 1 => {
                ui.label(RichText::new(fault).small().color(theme::ROSE))
            }
            _ => ui.label(
                RichText::new("1000000, 1e6 or 2^20. With + or -, from here.")
                    .small()
                    .weak(),
            ),
        };
        let pressed = ui
            .add_enabled(goal.is_ok(), egui::Button::new("Go"))
            .clicked();
        goal.ok()
            .filter(|_| pressed || ui.input(|input| input.key_pressed(egui::Key::Enter)))
    });
    match shown.inner {
        Some(goal) => Answer::Given(Action::Transport(Transport::GoTo(goal))),
        None if shown.should_close() => Answer::Cancelled,
        None => Answer::NotYet,
    }
}

fn generation(typed: &str, now: u64) -> Result<u64, String> {
    let goal = match typed.trim().split_at_checked(1) {
        Some(("+", more)) => now.checked_add(parse_generations(more)?),
        Some(("-", less)) => now.checked_sub(parse_generations(less)?),
        _ => Some(parse_generations(typed)?),
    };
    goal.ok_or_else(|| "there is no such generation".into())
}
