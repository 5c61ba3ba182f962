//! Keeps what the player makes, in every scene: a landscape, a board, a figure.
//!
//! A scene implements [`Document`] for a snapshot of its work, registers it with
//! [`KeepDocuments::keep_documents`], and tells [`Documents`] what is on screen. Only the player
//! deletes a document.

mod collection;
mod folder;
mod kind;
pub(crate) mod list;
mod reload;

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

pub(super) use self::collection::Collections;
use self::collection::{Collection, Occasion};
pub(crate) use self::kind::{Document, DocumentId, KEPT_WORK, Kind, THUMBNAIL_SIZE};
use super::job::{Job, Jobs};
use super::notice::Notice;
use super::options::Options;
use super::schedule::InputSystems;
use super::session::Session;
use super::storage::ConfigFolder;
use crate::platform::exit::ExitTasks;

/// The least time from one save to the next.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// After a slow save, the next one waits this many times as long as it took.
const REST_FACTOR: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Collections>()
        .add_plugins(list::plugin)
        .add_systems(Last, (autosave, show_notices).chain());
}

pub(crate) trait KeepDocuments {
    /// Inserts [`Documents<D>`], and gives the scene a list of them.
    ///
    /// A key that the scene has bound before this call takes precedence over the list's.
    fn keep_documents<D: Document + Clone>(&mut self) -> &mut Self;
}

impl KeepDocuments for App {
    fn keep_documents<D: Document + Clone>(&mut self) -> &mut Self {
        let world = self.world_mut();
        let collection = Arc::new(Collection::new::<D>(
            world.resource::<ConfigFolder>().0.as_deref(),
            world.resource::<Options>().screensaver,
        ));
        let session = world.resource::<Session>().clone();
        reload::recover_unsaved(&collection, &session);
        world.resource::<ExitTasks>().add({
            let (collection, session) = (collection.clone(), session.clone());
            move || {
                let saved = collection.save(Occasion::Exit);
                reload::remember(&collection, &session);
                saved
            }
        });
        (world.resource_mut::<Collections>().0).push(collection.clone());
        list::bind(self, D::kind());
        self.insert_resource(Documents::<D> {
            collection,
            session,
            content: PhantomData,
        })
        .add_systems(
            RunFixedMainLoop,
            open_requested::<D>.in_set(InputSystems::Apply),
        )
    }
}

/// A scene's access to its kept work.
///
/// The scene makes a new [`DocumentId`] whenever something else replaces what is on screen. That
/// puts the earlier document aside. It may go back to an earlier id, as an undo does.
#[derive(Resource)]
pub(crate) struct Documents<D> {
    collection: Arc<Collection>,
    session: Session,
    content: PhantomData<D>,
}

/// A document that has been read. It is triggered when the player opens one from the list.
#[derive(Event, Clone)]
pub(crate) struct Opened<D: Document> {
    pub id: DocumentId,
    pub content: D,
}

impl<D: Document + Clone> Documents<D> {
    /// Says that the player has changed what is on screen, which makes it a kept document.
    pub fn edit(&self, id: DocumentId, content: D) {
        self.collection.edit(id, Arc::new(content));
    }

    /// Says what is on screen after any other change, such as an opened file or passing time.
    ///
    /// This never creates a document. A reload brings the content back, and a document that
    /// exists already takes it up when it is put aside or the game ends.
    pub fn show(&self, id: DocumentId, content: D) {
        self.collection.show(id, Arc::new(content));
    }

    /// Returns what this tab showed before it was reloaded, once.
    pub fn before_reload(&self) -> Option<Opened<D>> {
        reload::on_screen(&self.collection, &self.session).and_then(downcast)
    }

    /// Reads the document that was last changed or opened, among those that `is_wanted`.
    pub fn last_used(&self, is_wanted: impl Fn(&D) -> bool) -> Option<Opened<D>> {
        let files = self.collection.files_by_last_use().into_iter();
        let read = files.filter_map(|file| self.collection.open(&file));
        read.filter_map(downcast)
            .find(|opened| is_wanted(&opened.content))
    }

    /// Returns whether an earlier run's work is on offer. An edit or an answer ends the offer.
    pub fn has_offer(&self) -> bool {
        self.collection.offered_file().is_some()
    }

    /// Reads the offered document off the frame, and then triggers [`Opened`].
    pub fn accept_offer(&self) {
        if let Some(file) = self.collection.offered_file() {
            self.collection.request_opening(file);
        }
    }

    /// Stops offering the document, in later runs too. It stays in the list.
    pub fn dismiss_offer(&self) {
        self.collection.dismiss_offer();
    }
}

fn downcast<D: Document + Clone>(
    (id, content): (DocumentId, Arc<dyn Document>),
) -> Option<Opened<D>> {
    let content = (&*content as &dyn Any).downcast_ref::<D>()?.clone();
    Some(Opened { id, content })
}

fn open_requested<D: Document + Clone>(
    documents: Res<Documents<D>>,
    jobs: Res<Jobs>,
    mut reading: Local<Option<Job<Option<Opened<D>>>>>,
    mut commands: Commands,
) {
    if let Some(file) = documents.collection.take_opening_request() {
        let collection = documents.collection.clone();
        *reading = Some(jobs.start(async move || {
            let opened = collection.open(&file)?;
            collection.mark_opened(&file);
            downcast(opened)
        }));
    }
    if let Some(result) = reading.as_mut().and_then(Job::poll) {
        *reading = None;
        if let Some(opened) = result {
            commands.trigger(opened);
        }
    }
}

#[derive(Default)]
struct Autosave {
    /// The save that is under way, and when it started.
    running: Option<(Job<()>, Duration)>,
    /// When the next save may start. It is `None` while there is nothing to save.
    due: Option<Duration>,
    rest: Duration,
}

fn autosave(
    collections: Res<Collections>,
    jobs: Res<Jobs>,
    time: Res<Time<Real>>,
    mut autosave: Local<Autosave>,
) {
    let now = time.elapsed();
    if let Some((job, started)) = &mut autosave.running {
        if job.poll().is_none() {
            return;
        }
        autosave.rest = (now - *started) * REST_FACTOR;
        autosave.running = None;
    }
    if !collections.0.iter().any(|it| it.needs_saving()) {
        return;
    }
    let wait = autosave.rest.clamp(SAVE_INTERVAL, 30 * SAVE_INTERVAL);
    if now >= *autosave.due.get_or_insert(now + wait) {
        let collections = collections.0.clone();
        let job = jobs.start(async move || {
            for collection in collections {
                // The collection itself tells the player of a failure.
                _ = collection.save(Occasion::Autosave);
            }
        });
        (autosave.running, autosave.due) = (Some((job, now)), None);
    }
}

fn show_notices(collections: Res<Collections>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(collections.0.iter().flat_map(|it| it.take_notices()));
}
