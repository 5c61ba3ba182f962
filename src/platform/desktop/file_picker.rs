//! The Open and Save dialogs. They are drawn in the window, so they work on any desktop and in
//! scripts.

use std::path::PathBuf;

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, Align2, Color32, Event, Key, LayerId, Order};
use egui_file_dialog::{DialogMode, DialogState, FileDialog, FileDialogConfig, OpeningMode};

use crate::platform::interface::{FileKind, Picked};

const SIZE: egui::Vec2 = egui::vec2(720.0, 420.0);
/// The dialog leaves this much of the window for its frame, its title and a gap around them.
const MARGIN: egui::Vec2 = egui::vec2(40.0, 140.0);

/// Asks the player for a file of one kind, and remembers the folder and the name last used.
pub(crate) struct FilePicker {
    kind: FileKind,
    dialog: FileDialog,
    /// The name that was last saved under, while the scene suggests the same as it did then.
    last_saved: Option<String>,
    suggestion: String,
    /// Whether the whole name is still to be selected. The dialog selects only the stem, and typing
    /// `a.mc` would then give `a.mc.rle`.
    must_select_name: bool,
    /// The text typed or pasted since the dialog opened. If it is a file's path, Enter opens it.
    typed: String,
}

impl FilePicker {
    pub fn new(kind: FileKind, backdrop: Color32) -> Self {
        let config = FileDialogConfig {
            id: Some(kind.open_title.into()),
            opening_mode: OpeningMode::LastPickedDir,
            anchor: Some((Align2::CENTER_CENTER, egui::Vec2::ZERO)),
            modal_overlay_color: backdrop,
            // A script must find the folder listed by its next step.
            load_via_thread: false,
            resizable: false,
            // Windows has a tree of folders on each drive, and no root above them.
            show_devices: cfg!(windows),
            show_pinned_folders: false,
            ..FileDialogConfig::default()
        };
        Self {
            kind,
            dialog: FileDialog::with_config(config),
            last_saved: None,
            suggestion: String::new(),
            must_select_name: false,
            typed: String::new(),
        }
    }

    pub fn ask_to_open(&mut self) {
        self.dialog.config_mut().title = Some(self.kind.open_title.into());
        self.dialog.pick_file();
        self.typed.clear();
    }

    /// Opens the Save dialog with the name that was last saved under, or else with `suggestion`.
    pub fn ask_to_save(&mut self, suggestion: String) {
        // Another suggestion means other work, which must not be led to the last one's file.
        if std::mem::replace(&mut self.suggestion, suggestion.clone()) != suggestion {
            self.last_saved = None;
        }
        self.ask_to_save_as(self.last_saved.clone().unwrap_or(suggestion));
    }

    fn ask_to_save_as(&mut self, name: String) {
        let config = self.dialog.config_mut();
        config.title = Some(self.kind.save_title.into());
        config.default_file_name = name;
        self.dialog.save_file();
        self.must_select_name = true;
    }

    /// Draws the dialog for one frame, and returns what the player has done in it.
    pub fn show(&mut self, egui: &egui::Context) -> Picked {
        let size = SIZE
            .min(egui.content_rect().size() - MARGIN)
            .max(MARGIN.yx());
        let config = self.dialog.config_mut();
        (config.min_size, config.default_size, config.max_size) = (size, size, Some(size));
        self.dialog.update(egui);
        self.must_select_name = self.must_select_name && select_all_text(egui).is_none();
        // As a modal layer, the dialog takes the keys away from the scene.
        egui.memory_mut(|memory| {
            memory.set_modal_layer(LayerId::new(Order::Middle, self.kind.open_title.into()))
        });

        let found = self.entered_file(egui);
        match (self.dialog.take_picked().or(found), self.dialog.mode()) {
            (Some(path), DialogMode::SaveFile) => self.save(path),
            (Some(path), _) => Picked::Open(path),
            (None, _) if *self.dialog.state() == DialogState::Open => Picked::NotYet,
            (None, _) => Picked::Nothing,
        }
    }

    /// Returns the file that Enter opens after typing. The dialog alone would only leave its search
    /// box.
    fn entered_file(&mut self, egui: &egui::Context) -> Option<PathBuf> {
        egui.input(|input| {
            for event in &input.events {
                match event {
                    Event::Text(text) | Event::Paste(text) => self.typed += text,
                    Event::Key {
                        key: Key::Backspace,
                        pressed: true,
                        ..
                    } => _ = self.typed.pop(),
                    _ => {}
                }
            }
        });
        if self.dialog.mode() != DialogMode::PickFile
            || !egui.input(|input| input.key_pressed(Key::Enter))
        {
            return None;
        }
        let selected = self
            .dialog
            .selected_entry()
            .map(|entry| entry.to_path_buf());
        let typed = PathBuf::from(std::mem::take(&mut self.typed).trim());
        selected
            .into_iter()
            .chain([typed])
            .find(|path| path.is_file())
    }

    /// Accepts a name to save under, or asks again. A name with no extension gets one. If that file
    /// exists it is refused, since the dialog has not asked about replacing it.
    fn save(&mut self, typed: PathBuf) -> Picked {
        let path = if typed.extension().is_some() {
            typed.clone()
        } else {
            typed.with_extension(self.kind.extension)
        };
        let objection = match (self.kind.objection)(&path) {
            Some(objection) => objection,
            None if path != typed && path.exists() => {
                format!("{} exists already.", path.display())
            }
            None => {
                self.last_saved = path
                    .file_name()
                    .map(|name| name.to_string_lossy().into_owned());
                return Picked::Save(path);
            }
        };
        let folder = self
            .dialog
            .storage_mut()
            .last_picked_dir
            .clone()
            .unwrap_or_default();
        self.ask_to_save_as(
            path.strip_prefix(folder)
                .unwrap_or(&path)
                .display()
                .to_string(),
        );
        Picked::Refused(objection)
    }
}

/// Selects all the text of the field that has the focus. Returns `None` if no field has it.
fn select_all_text(egui: &egui::Context) -> Option<()> {
    const PAST_ANY_END: usize = u16::MAX as usize;
    let field = egui.memory(egui::Memory::focused)?;
    let mut state = egui::TextEdit::load_state(egui, field)?;
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(PAST_ANY_END),
    )));
    state.store(egui, field);
    Some(())
}
