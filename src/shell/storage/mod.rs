//! Keeps settings and best scores in `settings.toml`. Each setting is read and set by its owner.

mod document;
mod repair;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use toml_edit::Value;

pub(super) use self::document::CALM;
use self::document::{SettingsDocument, VERSION};
use super::notice::Notice;
use super::options::Options;
use crate::platform::exit::ExitTasks;
use crate::platform::{file_names, files};
use crate::support::text;

const FILE_NAME: &str = "settings.toml";
const MAX_FILE_MIB: usize = 1;
const SCORES_KEPT: usize = 10;
const MAX_PROBLEMS_SHOWN: usize = 4;
/// Changes are saved this often and not at once, since a slider makes one in every frame.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let headless = app.world().resource::<Options>().headless;
    // A test may have chosen the folder already.
    let mut no_folder = None;
    let folder = app.world_mut().get_resource_or_insert_with(|| {
        let folder = (!headless).then(files::config_folder);
        ConfigFolder(folder.and_then(|folder| folder.map_err(|why| no_folder = Some(why)).ok()))
    });
    let (storage, problem) = Storage::open(folder.0.as_deref());
    let no_folder = no_folder.map(|why| format!("{why}, so nothing is kept for next time."));
    app.world_mut()
        .write_message_batch(problem.or(no_folder).map(Notice::problem));
    let at_exit = storage.clone();
    let exit_tasks = app.world().resource::<ExitTasks>();
    exit_tasks.add(move || at_exit.state().save());
    app.insert_resource(storage)
        .add_systems(Startup, show_problems)
        .add_systems(Last, save.run_if(on_real_timer(SAVE_INTERVAL)));
}

/// The folder for settings and documents. It is `None` in a headless run, which stores nothing.
#[derive(Resource)]
pub(crate) struct ConfigFolder(pub Option<PathBuf>);

/// The stored settings and scores. Changes are saved within a second. Clones share them.
#[derive(Resource, Clone, Default)]
pub(crate) struct Storage(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// The settings file, or `None` if nothing may be written.
    path: Option<PathBuf>,
    /// The file as it was last read, with the unsaved changes applied.
    document: SettingsDocument,
    unsaved: Vec<Change>,
    /// The keys that a plugin has read, each with what is wrong with its value, if anything.
    known: BTreeMap<&'static str, Option<String>>,
}

enum Change {
    Setting(&'static str, Value),
    Score(String, i64),
}

impl Storage {
    /// Reads the settings. If the file cannot be used at all, it also returns the reason.
    fn open(folder: Option<&Path>) -> (Self, Option<String>) {
        let storage = Self::default();
        storage.state().path = folder.map(|folder| folder.join(FILE_NAME));
        let problem = storage.state().load().err();
        let problem = problem.map(|problem| format!("{problem} Calm is on, to be safe."));
        if problem.is_some() {
            storage.set(CALM, true);
        }
        (storage, problem)
    }

    /// Reads a setting by giving its text, in lower case, to `parse`. If that fails, the player is
    /// told what was `expected`. A plugin calls this while it is built.
    pub fn read<T>(
        &self,
        key: &'static str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let mut state = self.state();
        let text = state.document.text(key);
        let value = text.as_ref().and_then(|text| parse(&text.to_lowercase()));
        let problem = text.filter(|_| value.is_none());
        let problem = problem.map(|_| format!("{key} must be {expected}"));
        state.known.insert(key, problem);
        value
    }

    pub fn has(&self, key: &str) -> bool {
        self.state().document.text(key).is_some()
    }

    pub fn set(&self, key: &'static str, value: impl Into<Value>) {
        self.state().change(Change::Setting(key, value.into()));
    }

    /// Returns the scores, best first, in the table that is named after a game and its mode.
    pub fn best_scores(&self, table: &str) -> Vec<i64> {
        self.state().document.scores(table)
    }

    /// Enters a score, and returns its place from 0 if it is among the best.
    pub fn record_score(&self, table: &str, score: i64) -> Option<usize> {
        let place = self.best_scores(table).partition_point(|&s| s >= score);
        self.state().change(Change::Score(table.into(), score));
        (place < SCORES_KEPT).then_some(place)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Parses a switch for [`Storage::read`].
pub(crate) fn parse_switch(text: &str) -> Option<bool> {
    match text {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

impl Change {
    fn apply(&self, document: &mut SettingsDocument) {
        match self {
            Self::Setting(key, value) => document.set_setting(key, value.clone()),
            Self::Score(table, score) => {
                let mut scores = document.scores(table);
                scores.insert(scores.partition_point(|better| better >= score), *score);
                scores.truncate(SCORES_KEPT);
                document.set_scores(table, &scores);
            }
        }
    }
}

impl State {
    fn change(&mut self, change: Change) {
        change.apply(&mut self.document);
        self.unsaved.push(change);
    }

    /// Reads the file again and applies the unsaved changes. A file that cannot be used is renamed.
    fn load(&mut self) -> Result<(), String> {
        let Some(path) = self.path.clone().filter(|path| files::exists(path)) else {
            return Ok(());
        };
        let read = files::open(&path).and_then(|file| text::read(file, MAX_FILE_MIB));
        let cause = match read.map_or(Err("cannot be read"), |text| SettingsDocument::parse(&text))
        {
            Ok(mut document) => {
                for change in &self.unsaved {
                    change.apply(&mut document);
                }
                self.document = document;
                return Ok(());
            }
            Err(cause) => cause,
        };
        let fate = match file_names::keep_aside(&path) {
            Ok(kept) => format!("It is kept as {}", kept.display()),
            Err(_) => {
                self.path = None;
                "It is left as it is, and nothing will be saved".into()
            }
        };
        Err(format!("{FILE_NAME} {cause}. {fate}."))
    }

    /// Adds the changes to the file as it is now, since another window may have saved meanwhile.
    /// If writing fails, they stay unsaved, and so the next call tries again.
    fn save(&mut self) -> Result<(), String> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let loaded = self.load();
        if let Some(Err(error)) = self.path.as_ref().map(|path| write(path, &self.document)) {
            return Err(format!("Settings and scores cannot be saved: {error}."));
        }
        self.unsaved.clear();
        loaded
    }

    /// Returns what is wrong in the file, line by line.
    fn problems(&self) -> Vec<(usize, String)> {
        let document = &self.document;
        let advice = if document.has_lost_calm {
            ", so calm is on"
        } else {
            ""
        };
        let first_key_line = document.keys().map(|(_, line)| line).min();
        let is_decoration = |(number, text): &&(usize, String)| {
            let text = text.trim().to_lowercase();
            let is_setting =
                text.contains(CALM) || self.known.keys().any(|key| text.starts_with(key));
            let is_title = Some(*number) < first_key_line && !is_setting && !text.starts_with('[');
            is_title || text.starts_with("```")
        };
        let unread = document
            .unread_lines
            .iter()
            .filter(|line| !is_decoration(line));
        let unread = unread.map(|(number, _)| (*number, format!("cannot be read{advice}")));
        let of_key = |(key, line)| match self.known.get(key) {
            Some(problem) => Some((line, problem.clone()?)),
            None if key == VERSION || document.is_list_of_scores(key) => None,
            None => Some((line, format!("{key} is no setting or list of scores"))),
        };
        let mut problems = Vec::from_iter(unread.chain(document.keys().filter_map(of_key)));
        problems.sort();
        problems
    }
}

fn write(path: &Path, document: &SettingsDocument) -> io::Result<()> {
    files::make_folder_for(path)?;
    files::write(path, |file| file.write_all(document.to_text().as_bytes()))
}

fn show_problems(storage: Res<Storage>, mut notices: MessageWriter<Notice>) {
    let problems = storage.state().problems();
    let shown = problems.iter().take(MAX_PROBLEMS_SHOWN);
    let lines = Vec::from_iter(shown.map(|(line, problem)| format!("line {line}: {problem}")));
    if !lines.is_empty() {
        notices.write(Notice::problem(format!(
            "{FILE_NAME}, {}.",
            lines.join("; ")
        )));
    }
}

fn save(
    storage: Res<Storage>,
    mut last_failure: Local<Option<String>>,
    mut notices: MessageWriter<Notice>,
) {
    let failure = storage.state().save().err();
    if std::mem::replace(&mut *last_failure, failure.clone()) != failure {
        notices.write_batch(failure.map(Notice::problem));
    }
}
