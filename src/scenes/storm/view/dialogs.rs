//! Asks where to save a landscape, or which to open.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::platform::file_picker::FilePicker;
use crate::platform::interface::{FileKind, Picked};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::controller::files::{EXTENSION, FileDialog, FileTask};
use crate::scenes::storm::model::land::Landscape;
use crate::shell::notice::Notice;
use crate::shell::ui::{Egui, UiSystems, theme};

const LANDSCAPES: FileKind = FileKind {
    open_title: "Open a landscape",
    save_title: "Save the landscape",
    extension: EXTENSION,
    objection: |_| None,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Overlays).run_if(in_state(SCENE)),
    );
}

fn show(
    (egui, landscape): (Res<Egui>, Res<Landscape>),
    mut requests: MessageReader<FileDialog>,
    (mut tasks, mut notices): (MessageWriter<FileTask>, MessageWriter<Notice>),
    (mut picker, mut is_open): (Local<Option<FilePicker>>, Local<bool>),
) {
    let picker = picker.get_or_insert_with(|| FilePicker::new(LANDSCAPES, theme::backdrop()));
    match requests.read().last() {
        Some(FileDialog::Open) => picker.ask_to_open(),
        Some(FileDialog::Save) => picker.ask_to_save(format!(
            "{}-{}.{EXTENSION}",
            landscape.name, landscape.seed.0
        )),
        None if *is_open => {}
        None => return,
    }
    let picked = picker.show(&egui);
    *is_open = matches!(picked, Picked::NotYet | Picked::Refused(_));
    match picked {
        Picked::NotYet => return,
        Picked::Refused(reason) => {
            notices.write(Notice::problem(reason));
            return;
        }
        Picked::Nothing => {}
        Picked::Open(path) => _ = tasks.write(FileTask::Open(path)),
        Picked::Save(path) => _ = tasks.write(FileTask::Save(path)),
    }
    egui.memory_mut(egui::Memory::stop_text_input);
}
