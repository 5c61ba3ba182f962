//! The Open and Save dialogs. They are drawn in the window, so they work on any desktop and in scripts.

use std::path::PathBuf;

use bevy::prelude::MessageWriter;
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, Align2, Event, Key, LayerId, Order};
use egui_file_dialog::{DialogMode, DialogState, FileDialog, FileDialogConfig, OpeningMode};

use super::dialogs::{self, Answer};
use crate::automaton::{Format, Universe};
use crate::platform;
use crate::scenes::life::Action;
use crate::scenes::life::controller::tasks::{BoardTask, MAX_CELLS_AS_RLE};
use crate::shell::notice::Notice;

const ID: &str = "life files";
const SIZE: egui::Vec2 = egui::vec2(720.0, 420.0);
/// What the dialog's frame and title take, and a gap around them.
const MARGIN: egui::Vec2 = egui::vec2(40.0, 140.0);

pub(super) struct Files {
    dialog: FileDialog,
    last_saved: Option<String>,
    /// The dialog selects only the stem of the name, and typing `a.mc` would then give `a.mc.rle`.
    must_select_name: bool,
    /// All that was typed or pasted since it opened. If that is a file's path, Enter opens it.
    typed: String,
}

impl Files {
    pub fn new() -> Self {
        let config = FileDialogConfig {
            id: Some(ID.into()),
            opening_mode: OpeningMode::LastPickedDir,
            anchor: Some((Align2::CENTER_CENTER, egui::Vec2::ZERO)),
            modal_overlay_color: dialogs::backdrop(),
            // A script must find the folder listed by its next step.
            load_via_thread: false,
            resizable: false,
            show_devices: platform::storage::HAS_DRIVES,
            show_pinned_folders: false,
            ..FileDialogConfig::default()
        };
        Self {
            dialog: FileDialog::with_config(config),
            last_saved: None,
            must_select_name: false,
            typed: String::new(),
        }
    }

    pub fn ask_to_open(&mut self) {
        self.dialog.config_mut().title = Some("Open a pattern".into());
        self.dialog.pick_file();
        self.typed.clear();
    }

    pub fn ask_to_save(&mut self, universe: &Universe) {
        let name = self.last_saved.clone();
        self.ask_to_save_as(name.unwrap_or_else(|| suggested_name(universe)));
    }

    fn ask_to_save_as(&mut self, name: String) {
        let config = self.dialog.config_mut();
        config.title = Some("Save as .rle, .mc, .cells or .lif".into());
        config.default_file_name = name;
        self.dialog.save_file();
        self.must_select_name = true;
    }

    pub fn show(&mut self, egui: &egui::Context, notices: &mut MessageWriter<Notice>) -> Answer {
        let size = SIZE
            .min(egui.content_rect().size() - MARGIN)
            .max(MARGIN.yx());
        let config = self.dialog.config_mut();
        (config.min_size, config.default_size, config.max_size) = (size, size, Some(size));
        self.dialog.update(egui);
        self.must_select_name = self.must_select_name && select_all_text(egui).is_none();
        // That gives it the keys, as any modal dialog has them.
        egui.memory_mut(|memory| memory.set_modal_layer(LayerId::new(Order::Middle, ID.into())));

        let found = self.entered_file(egui);
        match (self.dialog.take_picked().or(found), self.dialog.mode()) {
            (Some(path), DialogMode::SaveFile) => self.save(path, notices),
            (Some(path), _) => Answer::Given(Action::BoardTask(BoardTask::Open(path))),
            (None, _) if *self.dialog.state() == DialogState::Open => Answer::NotYet,
            (None, _) => Answer::Cancelled,
        }
    }

    /// The file that Enter opens after typing. The dialog alone would only leave its search box.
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

    /// A name with no extension gets `.rle`, and the dialog has not asked about replacing that file.
    fn save(&mut self, typed: PathBuf, notices: &mut MessageWriter<Notice>) -> Answer {
        let path = if typed.extension().is_some() {
            typed.clone()
        } else {
            typed.with_extension("rle")
        };
        let objection = match Format::from_path(&path) {
            Err(error) => Notice::problem(format!("{error}.")),
            Ok(_) if path != typed && path.exists() => {
                Notice::news(format!("{} exists already.", path.display()))
            }
            Ok(_) => {
                self.last_saved = path
                    .file_name()
                    .map(|name| name.to_string_lossy().into_owned());
                return Answer::Given(Action::BoardTask(BoardTask::Save(path)));
            }
        };
        notices.write(objection);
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
        Answer::NotYet
    }
}

fn suggested_name(universe: &Universe) -> String {
    const MAX_WORDS: usize = 6;
    let title = universe.name().unwrap_or("pattern").to_lowercase();
    let words = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let extension = if universe.population() > MAX_CELLS_AS_RLE {
        "mc"
    } else {
        "rle"
    };
    format!(
        "{}.{extension}",
        words.take(MAX_WORDS).collect::<Vec<_>>().join("-")
    )
}

/// In the field that has the focus, if one has.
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
