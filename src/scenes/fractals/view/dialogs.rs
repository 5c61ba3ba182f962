//! Asks where to save a figure, or which file to open.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::geometry::fractal::design::EXTENSION;
use crate::platform::file_picker::FilePicker;
use crate::platform::interface::{FileKind, Picked};
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::controller::files::{FileDialog, FileTask};
use crate::scenes::fractals::model::Explorer;
use crate::shell::notice::Notice;
use crate::shell::ui::{Egui, UiSystems, theme};

const FIGURES: FileKind = FileKind {
    open_title: "Open a figure, or a .l or .ifs file",
    save_title: "Save the figure",
    extension: EXTENSION,
    // One figure must not take the place of a whole collection.
    objection: |path| {
        let is_ours = path.extension()?.eq_ignore_ascii_case(EXTENSION);
        (!is_ours).then(|| format!("The name of a figure must end in .{EXTENSION}."))
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Overlays).run_if(in_state(SCENE)),
    );
}

fn show(
    (egui, explorer): (Res<Egui>, Single<&Explorer>),
    mut requests: MessageReader<FileDialog>,
    (mut tasks, mut notices): (MessageWriter<FileTask>, MessageWriter<Notice>),
    (mut picker, mut is_open): (Local<Option<FilePicker>>, Local<bool>),
) {
    let picker = picker.get_or_insert_with(|| FilePicker::new(FIGURES, theme::backdrop()));
    let exhibit = explorer.exhibit();
    match requests.read().last() {
        Some(FileDialog::Open) => picker.ask_to_open(),
        Some(FileDialog::Save) if exhibit.design.is_none() => {
            notices.write(Notice::news(
                "This figure is built in. Edit makes one of your own, to save.",
            ));
            return;
        }
        Some(FileDialog::Save) => {
            picker.ask_to_save(format!("{}.{EXTENSION}", exhibit.figure.name()))
        }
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
