//! Asks which picture to cut the maze to.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::platform::file_picker::FilePicker;
use crate::platform::interface::{FileKind, Picked};
use crate::scenes::maze::SCENE;
use crate::scenes::maze::controller::masks::{ChooseMask, OpenMask};
use crate::shell::ui::{Egui, UiSystems, theme};

const PICTURES: FileKind = FileKind {
    open_title: "Choose a PNG for the shape",
    save_title: "",
    extension: "png",
    objection: |_| None,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Overlays).run_if(in_state(SCENE)),
    );
}

fn show(
    egui: Res<Egui>,
    mut requests: MessageReader<ChooseMask>,
    mut openings: MessageWriter<OpenMask>,
    (mut picker, mut is_open): (Local<Option<FilePicker>>, Local<bool>),
) {
    let picker = picker.get_or_insert_with(|| FilePicker::new(PICTURES, theme::backdrop()));
    if requests.read().count() > 0 {
        picker.ask_to_open();
    } else if !*is_open {
        return;
    }
    let picked = picker.show(&egui);
    *is_open = matches!(picked, Picked::NotYet | Picked::Refused(_));
    if let Picked::Open(path) = picked {
        openings.write(OpenMask(path));
    }
    if !*is_open {
        egui.memory_mut(egui::Memory::stop_text_input);
    }
}
