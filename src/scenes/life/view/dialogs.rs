//! Opens and closes the dialogs, one at a time.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Modal, ModalResponse};

use super::go_to;
use super::library::Library;
use super::notes::NotesForm;
use crate::automaton::Format;
use crate::scenes::life::controller::keys::{Dialog, has_shift};
use crate::scenes::life::controller::tasks::{BoardTask, MAX_CELLS_AS_RLE};
use crate::scenes::life::{Action, LifeBoard, SCENE};
use crate::shell::file_dialog::{AddFileDialog, FileChoice, FileKind, SuggestedName};
use crate::shell::ui::{Egui, UiSystems, theme};

const PATTERNS: FileKind = FileKind {
    open_title: "Open a pattern",
    save_title: "Save as .rle, .mc, .cells or .lif",
    extension: "rle",
    objection: |path| {
        Format::from_path(path)
            .err()
            .map(|error| format!("{error}."))
    },
};

pub(super) fn plugin(app: &mut App) {
    app.file_dialog(SCENE, PATTERNS, |choice| {
        Action::BoardTask(match choice {
            FileChoice::Open(path) => BoardTask::Open(path),
            FileChoice::Save(path) => BoardTask::Save(path),
        })
    })
    .suggest_file_name(SCENE, suggested_name)
    .add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Overlays).run_if(in_state(SCENE)),
    );
}

/// What a frame of a dialog has come to.
pub(super) enum Answer {
    NotYet,
    Cancelled,
    Given(Box<Action>),
}

impl Answer {
    /// From a modal whose contents give what was chosen, once something is.
    pub fn of<T>(shown: ModalResponse<Option<T>>, action: impl FnOnce(T) -> Action) -> Self {
        match shown.inner {
            Some(chosen) => Self::Given(action(chosen).into()),
            None if shown.should_close() => Self::Cancelled,
            None => Self::NotYet,
        }
    }
}

enum Showing {
    Library(Library),
    GoTo(String),
    Notes(NotesForm),
}

fn show(
    egui: Res<Egui>,
    board: Single<&LifeBoard>,
    keys: Res<ButtonInput<KeyCode>>,
    mut requests: MessageReader<Dialog>,
    mut actions: MessageWriter<Action>,
    mut showing: Local<Option<Showing>>,
) {
    if let Some(&request) = requests.read().last() {
        *showing = Some(match request {
            Dialog::Library => Showing::Library(Library::default()),
            Dialog::GoTo => Showing::GoTo(String::new()),
            Dialog::Notes => Showing::Notes(NotesForm::of(&board.universe().notes)),
        });
    }
    let answer = match &mut *showing {
        Some(Showing::Library(library)) => library.show(&egui, has_shift(&keys)),
        Some(Showing::GoTo(typed)) => go_to::show(&egui, typed, board.generation()),
        Some(Showing::Notes(form)) => form.show(&egui),
        None => return,
    };
    match answer {
        Answer::NotYet => return,
        Answer::Cancelled => {}
        Answer::Given(action) => drop(actions.write(*action)),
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
        .backdrop_color(theme::backdrop())
}

fn suggested_name(board: Single<&LifeBoard>) -> SuggestedName {
    const MAX_WORDS: usize = 6;
    let universe = board.universe();
    let title = universe.name().unwrap_or("pattern").to_lowercase();
    let words = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let extension = if universe.population() > MAX_CELLS_AS_RLE {
        "mc"
    } else {
        "rle"
    };
    let stem = Vec::from_iter(words.take(MAX_WORDS)).join("-");
    Ok(format!("{stem}.{extension}"))
}
