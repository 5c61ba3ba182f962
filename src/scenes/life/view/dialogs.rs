//! Opens and closes the workbench's dialogs, one at a time, and registers its kind of file.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui;

use super::go_to;
use super::library::Library;
use super::modal::Answer;
use super::notes::NotesForm;
use crate::automaton::Format;
use crate::scenes::life::controller::clipboard::MAX_CELLS_AS_RLE;
use crate::scenes::life::controller::files::FileTask;
use crate::scenes::life::controller::keys::Dialog;
use crate::scenes::life::{BoardRequest, LifeBoard, SCENE};
use crate::shell::file_dialog::{AddFileDialog, FileChoice, FileKind, SuggestedName};
use crate::shell::ui::{Egui, UiSystems};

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
    let to_request = |choice| {
        BoardRequest::FileTask(match choice {
            FileChoice::Open(path) => FileTask::Open(path),
            FileChoice::Save(path) => FileTask::Save(path),
        })
    };
    app.file_dialog(SCENE, PATTERNS, to_request)
        .suggest_file_name(SCENE, suggested_name)
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(UiSystems::Overlays).run_if(in_state(SCENE)),
        );
}

/// The dialog that is open, with what has been typed in it.
enum Showing {
    Library(Library),
    GoTo(String),
    Notes(NotesForm),
}

fn show(
    egui: Res<Egui>,
    board: Single<&LifeBoard>,
    keys: Res<ButtonInput<KeyCode>>,
    mut dialogs: MessageReader<Dialog>,
    mut requests: MessageWriter<BoardRequest>,
    mut showing: Local<Option<Showing>>,
) {
    if let Some(&dialog) = dialogs.read().last() {
        *showing = Some(match dialog {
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
        Answer::Given(request) => _ = requests.write(*request),
    }
    *showing = None;
    // Give the keyboard back to the board now, before egui notices that the field is gone.
    egui.memory_mut(egui::Memory::stop_text_input);
}

/// Returns whether Shift was down at any time in this frame, however quick the tap.
fn has_shift(keys: &ButtonInput<KeyCode>) -> bool {
    let shifts = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
    keys.any_pressed(shifts) || keys.any_just_released(shifts)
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
