//! The Open and Save dialogs. They are drawn in the window, so they work on any desktop and in scripts.

use std::path::PathBuf;

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, LayerId, Order};
use egui_file_dialog::{DialogMode, DialogState, FileDialog, FileDialogConfig, OpeningMode};

use super::dialogs::Answer;
use crate::automaton::{Format, Universe};
use crate::scenes::life::Action;
use crate::scenes::life::controller::errands::Errand;
use crate::shell::ui::notices::Notice;
use crate::shell::ui::theme;

const ID: &str = "life files";
const SIZE: egui::Vec2 = egui::vec2(720.0, 420.0);
/// What the dialog's frame and title take, and a gap around them.
const MARGIN: egui::Vec2 = egui::vec2(40.0, 140.0);

pub(super) struct Files {
    dialog: FileDialog,
    last_saved: Option<PathBuf>,
}

impl Files {
    pub fn new() -> Self {
        let config = FileDialogConfig {
            id: Some(ID.into()),
            opening_mode: OpeningMode::LastPickedDir,
            anchor: Some((Align2::CENTER_CENTER, egui::Vec2::ZERO)),
            modal_overlay_color: theme::NIGHT.gamma_multiply(0.6),
            // A script must find the folder listed by its next step.
            load_via_thread: false,
            resizable: false,
            show_devices: false,
            show_pinned_folders: false,
            ..FileDialogConfig::default()
        };
        Self {
            dialog: FileDialog::with_config(config),
            last_saved: None,
        }
    }

    pub fn ask_to_open(&mut self) {
        self.dialog.config_mut().title = Some("Open a pattern".into());
        self.dialog.pick_file();
    }

    /// It suggests a name with no extension, so that typing replaces all of it.
    pub fn ask_to_save(&mut self, universe: &Universe) {
        const MAX_NAME_LENGTH: usize = 60;
        let words = universe
            .name()
            .unwrap_or_default()
            .split(|letter: char| !letter.is_alphanumeric());
        let name = words
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("-")
            .to_lowercase();
        let last = self
            .last_saved
            .as_ref()
            .and_then(|path| path.file_prefix())
            .map(|name| name.to_string_lossy().into_owned());
        let name = last.unwrap_or_else(|| name.chars().take(MAX_NAME_LENGTH).collect());
        self.ask_to_save_as(if name.is_empty() {
            "pattern".into()
        } else {
            name
        });
    }

    fn ask_to_save_as(&mut self, name: String) {
        let config = self.dialog.config_mut();
        config.title = Some("Save as .rle, .mc, .cells or .lif".into());
        config.default_file_name = name;
        self.dialog.save_file();
    }

    pub fn show(&mut self, egui: &egui::Context, notices: &mut MessageWriter<Notice>) -> Answer {
        let size = SIZE
            .min(egui.content_rect().size() - MARGIN)
            .max(MARGIN.yx());
        let config = self.dialog.config_mut();
        (config.min_size, config.default_size, config.max_size) = (size, size, Some(size));
        self.dialog.update(egui);
        // That gives it the keys, as any modal dialog has them.
        egui.memory_mut(|memory| memory.set_modal_layer(LayerId::new(Order::Middle, ID.into())));

        // Enter opens the file that a search has found. The dialog alone would only leave the search box.
        let is_entered = self.dialog.mode() == DialogMode::PickFile
            && egui.input(|input| input.key_pressed(egui::Key::Enter));
        let found = self
            .dialog
            .selected_entry()
            .filter(|entry| is_entered && entry.is_file())
            .map(|entry| entry.to_path_buf());
        match (self.dialog.take_picked().or(found), self.dialog.mode()) {
            (Some(path), DialogMode::SaveFile) => self.save(path, notices),
            (Some(path), _) => Answer::Given(Action::Errand(Errand::Open(path))),
            (None, _) if *self.dialog.state() == DialogState::Open => Answer::NotYet,
            (None, _) => Answer::Cancelled,
        }
    }

    /// A name with no extension gets `.rle`. The dialog has not asked about replacing that file.
    fn save(&mut self, mut path: PathBuf, notices: &mut MessageWriter<Notice>) -> Answer {
        if path.extension().is_none() {
            let again = self.last_saved.clone().filter(|last| {
                last.parent() == path.parent() && last.file_prefix() == path.file_name()
            });
            path = again.unwrap_or_else(|| path.with_extension("rle"));
            if path.exists() && Some(&path) != self.last_saved.as_ref() {
                return self.ask_again(
                    &path,
                    Notice::news(format!("{} exists already.", path.display())),
                    notices,
                );
            }
        }
        if let Err(error) = Format::from_path(&path) {
            return self.ask_again(&path, Notice::problem(format!("{error}.")), notices);
        }
        self.last_saved = Some(path.clone());
        Answer::Given(Action::Errand(Errand::Save(path)))
    }

    fn ask_again(
        &mut self,
        path: &std::path::Path,
        why: Notice,
        notices: &mut MessageWriter<Notice>,
    ) -> Answer {
        notices.write(why);
        self.ask_to_save_as(
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        );
        Answer::NotYet
    }
}
