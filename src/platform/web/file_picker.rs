//! The Open and Save dialogs in a page: Open is the browser's own dialog, and Save is a download.

use bevy_egui::egui::{self, Color32};

use super::host;
use crate::platform::interface::{FileKind, Picked};

pub(crate) struct FilePicker {
    name_to_save: Option<String>,
}

impl FilePicker {
    pub fn new(_: FileKind, _backdrop: Color32) -> Self {
        Self { name_to_save: None }
    }

    /// Opens the browser's dialog. The file arrives later, as if it had been dropped on the page.
    pub fn ask_to_open(&mut self) {
        host::ask_for_file();
    }

    pub fn ask_to_save(&mut self, suggestion: String) {
        self.name_to_save = Some(suggestion);
    }

    pub fn show(&mut self, _: &egui::Context) -> Picked {
        (self.name_to_save.take()).map_or(Picked::Nothing, |name| Picked::Save(name.into()))
    }
}
