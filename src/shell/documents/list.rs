//! The list of a scene's documents, and what the player can do in it. `ui::documents` draws it.

use std::cmp::Reverse;
use std::io;
use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::collection::{Collection, Collections, Occasion};
pub(crate) use super::folder::Details;
use super::kind::{KEPT_WORK, Kind};
use crate::shell::clock::Pause;
use crate::shell::input::standard::{CANCEL, CONFIRM, DELETE};
use crate::shell::input::{Action, AddBindings, Binding, Input, Scope};
use crate::shell::job::{Job, Jobs};
use crate::shell::saver::Saver;
use crate::shell::scene::{Scene, SceneChanged};
use crate::shell::schedule::InputSystems;

const CHOOSE: Action = Action::new("choose-document", "choose", &[Input::Arrows]);

pub(super) fn plugin(app: &mut App) {
    let is_open = |world: &World| {
        world.resource::<DocumentList>().kind().is_some() && !world.resource::<Pause>().by_menu
    };
    let keys = [
        Binding::arrows(CHOOSE, |arrow| ListAction::Move(arrow.step().y as isize)),
        Binding::new(CONFIRM.worded("open"), ListAction::Open),
        Binding::new(DELETE, ListAction::AskToDelete),
        Binding::new(CANCEL.worded("close"), ListAction::Close),
    ];
    app.init_resource::<DocumentList>()
        .init_resource::<SaveFailures>()
        .add_message::<ListAction>()
        .bind(
            Scope::Overlay,
            keys.map(|key| key.important_hint().without_button().when(is_open)),
        )
        .add_systems(
            RunFixedMainLoop,
            (act, receive_entries, note_failures)
                .chain()
                .in_set(InputSystems::Apply),
        )
        .add_observer(|_: On<SceneChanged>, mut list: ResMut<DocumentList>| *list = default());
}

pub(super) fn bind(app: &mut App, kind: Kind) {
    app.bind(kind.scene, [Binding::new(KEPT_WORK, ListAction::Toggle)]);
}

/// Asks for something in the list. Most act on the chosen entry.
#[derive(Message, Clone)]
pub(crate) enum ListAction {
    Toggle,
    Close,
    Choose(usize),
    /// Chooses the entry this many rows further down.
    Move(isize),
    Open,
    AskForName,
    Rename(String),
    AskToDelete,
    Delete,
    /// Takes back the question that `AskForName` or `AskToDelete` has put.
    Cancel,
    Download,
    /// Downloads every document, of any kind, whose edits are not saved.
    DownloadUnsaved,
}

#[derive(Resource, Default)]
pub(crate) struct DocumentList {
    /// This is `None` while the list is closed.
    collection: Option<Arc<Collection>>,
    /// The documents, newest first. This is `None` until they are read.
    pub entries: Option<Vec<Entry>>,
    pub chosen: usize,
    pub question: Option<Question>,
    reading: Option<Job<Vec<Entry>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    Name,
    Delete,
}

pub(crate) struct Entry {
    pub file: String,
    pub details: Details,
    pub is_on_screen: bool,
    /// Whether its last edits are only in memory.
    pub is_unsaved: bool,
    /// Why it cannot be opened, if that is known.
    pub problem: Option<String>,
}

impl Entry {
    pub fn name(&self) -> &str {
        let title = Some(&self.details.title).filter(|title| !title.is_empty());
        (self.details.name.as_ref().or(title)).unwrap_or(&self.file)
    }
}

/// The reason, for each kind of document that cannot be saved at present.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct SaveFailures(pub Vec<String>);

impl DocumentList {
    /// Returns the kind that is listed, while the list is open.
    pub fn kind(&self) -> Option<Kind> {
        Some(self.collection.as_ref()?.kind)
    }

    /// Runs `change` off the frame, and then reads the list again.
    fn refresh_after(&mut self, jobs: &Jobs, change: impl FnOnce(&Collection) + Send + 'static) {
        self.question = None;
        self.reading = self.collection.clone().map(|collection| {
            jobs.start(async move || {
                change(&collection);
                // A failure shows as entries that are not saved.
                _ = collection.save(Occasion::Autosave);
                read_entries(&collection)
            })
        });
    }
}

fn act(
    mut actions: MessageReader<ListAction>,
    collections: Res<Collections>,
    scene: Res<State<Scene>>,
    jobs: Res<Jobs>,
    mut list: ResMut<DocumentList>,
    mut saver: Saver,
) {
    for action in actions.read() {
        let entries = list.entries.as_deref().unwrap_or_default();
        let last = entries.len().saturating_sub(1);
        let chosen = entries.get(list.chosen).zip(list.collection.clone());
        let chosen = chosen.map(|(entry, it)| (it, entry.file.clone(), entry.name().to_owned()));
        match (action.clone(), chosen) {
            (ListAction::Toggle, _) if list.collection.is_none() => {
                let mut all = collections.0.iter();
                list.collection = all.find(|it| it.kind.scene == **scene).cloned();
                list.refresh_after(&jobs, |_| {});
            }
            (ListAction::Close, _) if list.question.is_some() => list.question = None,
            (ListAction::Toggle | ListAction::Close, _) => *list = default(),
            (ListAction::Cancel, _) => list.question = None,
            (ListAction::Choose(row), _) => (list.chosen, list.question) = (row.min(last), None),
            (ListAction::Move(rows), _) => {
                list.chosen = list.chosen.saturating_add_signed(rows).min(last);
                list.question = None;
            }
            (ListAction::DownloadUnsaved, _) => download_unsaved(&collections, &mut saver),
            (_, None) => {}
            // No key deletes: the question has to be answered with its button.
            (ListAction::Open, _) if list.question.is_some() => list.question = None,
            (ListAction::Open, Some((collection, file, _))) => {
                collection.request_opening(file);
                *list = default();
            }
            (ListAction::AskForName, _) => list.question = Some(Question::Name),
            (ListAction::AskToDelete, _) => list.question = Some(Question::Delete),
            (ListAction::Rename(name), Some((_, file, _))) => {
                let name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
                list.refresh_after(&jobs, move |collection| collection.rename(&file, name));
            }
            (ListAction::Delete, Some((_, file, _))) => {
                list.refresh_after(&jobs, move |collection| collection.delete(&file));
            }
            (ListAction::Download, Some((collection, file, name))) => {
                download(collection, file, &name, &mut saver);
            }
        }
    }
}

fn receive_entries(mut list: ResMut<DocumentList>) {
    if let Some(entries) = list.reading.as_mut().and_then(Job::poll) {
        list.chosen = list.chosen.min(entries.len().saturating_sub(1));
        (list.entries, list.reading) = (Some(entries), None);
    }
}

fn note_failures(collections: Res<Collections>, mut failures: ResMut<SaveFailures>) {
    let reasons = (collections.0.iter()).filter_map(|it| it.state().failure.clone());
    failures.set_if_neq(SaveFailures(reasons.collect()));
}

fn read_entries(collection: &Collection) -> Vec<Entry> {
    let files = collection.folder.iter().flat_map(|folder| folder.files());
    let mut entries = Vec::from_iter(files.map(|file| stored_entry(collection, file)));
    let state = collection.state();
    let records = state.records.iter();
    let records = Vec::from_iter(records.map(|(id, it)| (it.clone(), state.is_on_screen(*id))));
    drop(state);
    for (record, is_on_screen) in records {
        let file = record.location.file;
        let stored = entries.iter().position(|entry| entry.file == file);
        if let Some((content, edited_ms)) = record.unsaved.zip(record.edited_ms) {
            let stored = stored.map(|row| entries.remove(row).details);
            let mut details = stored.unwrap_or_default();
            details.describe(&*content);
            (details.name, details.changed_ms) = (record.name.or(details.name), edited_ms);
            entries.push(Entry {
                file,
                details,
                is_on_screen,
                is_unsaved: true,
                problem: None,
            });
        } else if let Some(row) = stored {
            entries[row].is_on_screen |= is_on_screen;
        }
    }
    entries.sort_by_key(|entry| Reverse(entry.details.changed_ms));
    entries
}

fn stored_entry(collection: &Collection, file: String) -> Entry {
    let details = complete_details(collection, &file);
    Entry {
        file,
        problem: details.as_ref().err().map(|error| format!("{error:#}")),
        details: details.unwrap_or_default(),
        is_on_screen: false,
        is_unsaved: false,
    }
}

/// Returns a file's details, and first makes the picture if it has none, as an old file does.
fn complete_details(collection: &Collection, file: &str) -> Result<Details> {
    let folder = collection.folder.as_ref().context("it is gone")?;
    let mut details = folder.details(file)?;
    if !details.has_picture() {
        let content = (collection.parse)(&folder.read(file)?)?;
        details.describe(&*content);
        // If this fails, the picture is drawn again the next time.
        _ = folder.change_details(file, |stored| stored.describe(&*content));
    }
    Ok(details)
}

fn download_unsaved(collections: &Collections, saver: &mut Saver) {
    for collection in &collections.0 {
        let records = collection.state().records.clone().into_values();
        for record in records.filter(|record| record.edited_ms.is_some()) {
            let name = record.name.as_deref().unwrap_or(collection.kind.noun);
            download(collection.clone(), record.location.file, name, saver);
        }
    }
}

/// Saves a copy of a document outside the config folder. A page downloads it.
fn download(collection: Arc<Collection>, file: String, name: &str, saver: &mut Saver) {
    const MAX_WORDS: usize = 8;
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(MAX_WORDS));
    let stem = match words[..] {
        [] => collection.kind.noun.into(),
        _ => words.join("-").to_lowercase(),
    };
    let extension = collection.kind.extension;
    saver.save(
        |number| format!("{stem}-{number}.{extension}").into(),
        move |out| {
            let text = match (collection.unsaved_edits(&file), &collection.folder) {
                (Some((_, content)), _) => content.to_text().map_err(io::Error::other)?,
                (None, Some(folder)) => folder.read(&file)?,
                (None, None) => return Err(io::ErrorKind::NotFound.into()),
            };
            out.write_all(text.as_bytes())
        },
    );
}
