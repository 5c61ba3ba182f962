//! Keeps unsaved work in the config folder, and offers it at the next start.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::Action;
use super::autosave_file::{AutosaveFile, FILE_NAME, Session};
use super::tasks::BoardTask;
use crate::platform::exit::ExitTasks;
use crate::platform::{file_names, files};
use crate::scenes::life::model::board::LifeBoard;
use crate::scenes::life::model::pace::Pace;
use crate::shell::job::{Job, Jobs};
use crate::shell::notice::Notice;
use crate::shell::storage::ConfigFolder;

const INTERVAL: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    let folder = &app.world().resource::<ConfigFolder>().0;
    let Some(path) = folder.as_ref().map(|folder| folder.join(FILE_NAME)) else {
        app.insert_resource(Offer(None));
        return;
    };
    let autosave = Autosave {
        latest: Arc::default(),
        file: Arc::new(Mutex::new(AutosaveFile::new(path.clone()))),
    };
    let at_exit = autosave.clone();
    let exit_tasks = app.world().resource::<ExitTasks>();
    exit_tasks.add(move || at_exit.save());
    if files::is_carried_over(&path) {
        app.add_systems(FixedFirst, restore_unasked.run_if(run_once));
    }
    app.insert_resource(Offer(files::exists(&path).then_some(path)))
        .insert_resource(autosave)
        .add_systems(
            Last,
            (note_latest, save.run_if(on_real_timer(INTERVAL))).chain(),
        );
}

/// The board that an earlier run left, until the player answers or this run's takes its place.
#[derive(Resource)]
pub(crate) struct Offer(Option<PathBuf>);

impl Offer {
    pub fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    pub(super) fn take(&mut self) -> Option<PathBuf> {
        self.0.take()
    }

    pub(super) fn decline(&mut self) {
        // If it cannot be moved, it is merely offered again.
        _ = self.take().map(|path| file_names::rotate(&path));
    }
}

/// Clones share it, so that the board can be saved from any thread, and without the world.
#[derive(Resource, Clone)]
struct Autosave {
    latest: Arc<Mutex<Option<Session>>>,
    /// Locked while it is written, which no frame must wait for.
    file: Arc<Mutex<AutosaveFile>>,
}

impl Autosave {
    fn save(&self) -> Result<(), String> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let latest = self.latest.lock().map(|latest| latest.clone());
        (file.store(latest.unwrap_or_default()))
            .map_err(|error| format!("The board cannot be kept for next time: {error}."))
    }
}

fn restore_unasked(mut actions: MessageWriter<Action>) {
    actions.write(Action::BoardTask(BoardTask::Restore));
}

fn note_latest(board: Single<&LifeBoard>, pace: Res<Pace>, autosave: Res<Autosave>) {
    let session = board.unsaved_work().map(|universe| Session {
        universe: universe.clone(),
        is_running: pace.is_running(),
    });
    if let Ok(mut latest) = autosave.latest.lock() {
        *latest = session;
    }
}

fn save(
    (board, autosave, jobs): (Single<&LifeBoard>, Res<Autosave>, Res<Jobs>),
    mut offer: ResMut<Offer>,
    mut notices: MessageWriter<Notice>,
    mut job: Local<Option<Job<Result<(), String>>>>,
) {
    match job.as_mut().map(Job::poll) {
        Some(None) => return,
        Some(Some(Err(message))) => drop(notices.write(Notice::problem(message))),
        _ => {}
    }
    offer.0.take_if(|_| board.unsaved_work().is_some());
    let autosave = autosave.clone();
    *job = Some(jobs.start(async move || autosave.save()));
}
