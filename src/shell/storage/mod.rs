//! Keeps settings and best scores in `settings.toml`. Each setting is read and set by its owner.

mod document;
mod repair;

use std::collections::BTreeMap;
use std::io::{self, Read};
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

const FILE_NAME: &str = "settings.toml";
const SCORES_KEPT: usize = 10;
const MAX_PROBLEMS_SHOWN: usize = 4;
/// A slider in motion changes a setting every frame.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let headless = app.world().resource::<Options>().headless;
    // A test may have chosen the folder already.
    let mut homeless = None;
    let folder = app.world_mut().get_resource_or_insert_with(|| {
        let folder = (!headless).then(files::config_folder);
        ConfigFolder(folder.and_then(|folder| folder.map_err(|why| homeless = Some(why)).ok()))
    });
    let (storage, problem) = Storage::open(folder.0.as_deref());
    let homeless = homeless.map(|why| format!("{why}, so nothing is kept for next time."));
    app.world_mut()
        .write_message_batch(problem.or(homeless).map(Notice::problem));
    let at_exit = storage.clone();
    let exit_tasks = app.world().resource::<ExitTasks>();
    exit_tasks.add(move || at_exit.state().save());
    app.insert_resource(storage)
        .add_systems(Startup, tell_problems)
        .add_systems(Last, save.run_if(on_real_timer(SAVE_INTERVAL)));
}

/// Where a scene may keep files of its own. `None` in a headless run, which stores nothing.
#[derive(Resource)]
pub(crate) struct ConfigFolder(pub Option<PathBuf>);

/// The stored settings and scores. Changes are saved within a second. Clones share them.
#[derive(Resource, Clone, Default)]
pub(crate) struct Storage(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// `None` if nothing may be written.
    path: Option<PathBuf>,
    /// With the changes in it.
    document: SettingsDocument,
    /// Those not yet saved.
    changes: Vec<Change>,
    /// For each key that has an owner, what is wrong with its value.
    known: BTreeMap<&'static str, Option<String>>,
}

enum Change {
    Setting(&'static str, Value),
    Score(String, i64),
}

impl Storage {
    /// Also gives the reason if the file cannot be used at all.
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

    /// What `parse` makes of a setting's text, in lower case. If it makes nothing, the player is
    /// told what was `expected`. For a plugin to call as it is built.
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

    /// Best first, by the name of the game and its mode.
    pub fn best_scores(&self, table: &str) -> Vec<i64> {
        self.state().document.scores(table)
    }

    /// Enters a score, and gives its place from 0 if it is among the best.
    pub fn record_score(&self, table: &str, score: i64) -> Option<usize> {
        let place = self.best_scores(table).partition_point(|&s| s >= score);
        self.state().change(Change::Score(table.into(), score));
        (place < SCORES_KEPT).then_some(place)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// For [`Storage::read`].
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
        self.changes.push(change);
    }

    /// Takes the file as it is now, with the unsaved changes. One that is of no use is kept aside.
    fn load(&mut self) -> Result<(), String> {
        let Some(path) = self.path.clone().filter(|path| files::exists(path)) else {
            return Ok(());
        };
        let mut bytes = Vec::new();
        let read = files::open(&path).and_then(|mut file| file.read_to_end(&mut bytes));
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let cause = match read.map_or(Err("cannot be read"), |_| SettingsDocument::parse(&text)) {
            Ok(mut document) => {
                (self.changes.iter()).for_each(|change| change.apply(&mut document));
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

    /// Another window may have saved in the meantime, so the changes go into the file as it is now.
    fn save(&mut self) -> Result<(), String> {
        if self.changes.is_empty() {
            return Ok(());
        }
        let loaded = self.load();
        self.changes.clear();
        if let Some(Err(error)) = self.path.as_ref().map(|path| write(path, &self.document)) {
            self.path = None;
            return Err(format!("Settings and scores cannot be saved: {error}."));
        }
        loaded
    }

    /// Each with its line, from the top.
    fn problems(&self) -> Vec<(usize, String)> {
        let document = &self.document;
        let advice = if document.has_lost_calm {
            ", so calm is on"
        } else {
            ""
        };
        let unread =
            (document.unread_lines.iter()).map(|&n| (n, format!("cannot be read{advice}")));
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

fn tell_problems(storage: Res<Storage>, mut notices: MessageWriter<Notice>) {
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

fn save(storage: Res<Storage>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(storage.state().save().err().map(Notice::problem));
}
