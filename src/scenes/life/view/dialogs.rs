//! Opens and closes the dialogs, one at a time.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Color32, Modal, ModalResponse};

use super::file_dialog::Files;
use super::go_to;
use super::library::Library;
use crate::scenes::life::controller::keys::{Dialog, has_shift};
use crate::scenes::life::{Action, LifeBoard, SCENE};
use crate::shell::notice::Notice;
use crate::shell::ui::{Egui, UiSystems, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Overlays).run_if(in_state(SCENE)),
    );
}

/// What a frame of a dialog has come to.
pub(super) enum Answer {
    NotYet,
    Cancelled,
    Given(Action),
}

impl Answer {
    /// From a modal whose contents give what was chosen, once something is.
    pub fn of<T>(shown: ModalResponse<Option<T>>, action: impl FnOnce(T) -> Action) -> Self {
        match shown.inner {
            Some(chosen) => Self::Given(action(chosen)),
            None if shown.should_close() => Self::Cancelled,
            None => Self::NotYet,
        }
    }
}

enum Showing {
    Library(Library),
    GoTo(String),
    Files,
}

fn show(
    egui: Res<Egui>,
    board: Single<&LifeBoard>,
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
        (Some(Showing::GoTo(typed)), _) => go_to::show(&egui, typed, board.generation()),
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
        .backdrop_color(backdrop())
}

/// Dims the board behind a dialog.
pub(super) fn backdrop() -> Color32 {
    theme::NIGHT.gamma_multiply(0.6)
}
