//! Keeps the landscape across scenes, in the config folder, and where `--save` says.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::landscape::{Present, ShowLandscape};
use super::wishes::Wishes;
use crate::platform::exit::ExitTasks;
use crate::platform::{file_names, files};
use crate::scenes::storm::{SCENE, Snapshot};
use crate::shell::job::{Job, Jobs};
use crate::shell::notice::Notice;
use crate::shell::options::Options;
use crate::shell::quit::Failure;
use crate::shell::seed::Seed;
use crate::shell::storage::ConfigFolder;

const FILE_NAME: &str = "landscape.toml";
const INTERVAL: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    let world = app.world();
    let folder = &world.resource::<ConfigFolder>().0;
    let file = KeptFile {
        path: folder.as_ref().map(|folder| folder.join(FILE_NAME)),
        is_read_only: world.resource::<Options>().screensaver,
        ours: None,
    };
    let kept = Kept {
        latest: default(),
        file: Arc::new(Mutex::new(file)),
    };
    let (at_exit, failure) = (kept.clone(), world.resource::<Failure>().clone());
    let save_to = world.resource::<Wishes>().save_to.clone();
    world.resource::<ExitTasks>().add(move || {
        if let Some((path, latest)) = save_to.as_ref().zip(at_exit.latest().clone()) {
            failure.check(latest.write(path));
        }
        at_exit.store()
    });
    app.insert_resource(kept)
        .add_systems(OnEnter(SCENE), bring_back)
        .add_systems(
            Last,
            (
                note_latest.run_if(in_state(SCENE)),
                store.run_if(on_real_timer(INTERVAL)),
            )
                .chain(),
        );
}

/// Clones share it, so that the landscape can be saved from any thread, and without the world.
#[derive(Resource, Clone)]
struct Kept {
    latest: Arc<Mutex<Option<Snapshot>>>,
    /// Locked while it is written, which no frame must wait for.
    file: Arc<Mutex<KeptFile>>,
}

impl Kept {
    fn latest(&self) -> MutexGuard<'_, Option<Snapshot>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn file(&self) -> MutexGuard<'_, KeptFile> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn store(&self) -> Result<(), String> {
        let (mut file, latest) = (self.file(), self.latest().clone());
        (latest.map_or(Ok(()), |latest| file.store(&latest)))
            .map_err(|error| format!("The landscape cannot be kept for next time: {error:#}."))
    }
}

struct KeptFile {
    path: Option<PathBuf>,
    is_read_only: bool,
    /// What this run has taken from the file or written to it. Anything else is another run's.
    ours: Option<Snapshot>,
}

impl KeptFile {
    fn take(&mut self) -> Result<Option<Snapshot>> {
        let path = self.path.as_deref().filter(|path| files::exists(path));
        self.ours = path.map(Snapshot::read).transpose()?;
        Ok(self.ours.clone())
    }

    fn store(&mut self, new: &Snapshot) -> Result<()> {
        // The next start should not be a classic one unasked.
        let is_wanted = !self.is_read_only && new.landscape.climate.is_some();
        let Some(path) = self.path.as_deref().filter(|_| is_wanted) else {
            return Ok(());
        };
        files::make_folder_for(path)?;
        if !files::exists(path) || self.make_way(path, new)? {
            new.write(path)?;
            self.ours = Some(Snapshot::read(path)?);
        }
        Ok(())
    }

    /// Says whether `new` may take the file's place. Planted trees and a damaged file are set aside.
    fn make_way(&self, path: &Path, new: &Snapshot) -> std::io::Result<bool> {
        if let Ok(old) = Snapshot::read(path) {
            let is_ours = self
                .ours
                .as_ref()
                .is_some_and(|ours| ours.to_text() == old.to_text());
            if !old.is_tended || (is_ours && place(&old) == place(new)) {
                return Ok(true);
            }
            // A look at some seed does not displace a garden.
            if !is_ours && !new.is_tended {
                return Ok(false);
            }
        }
        file_names::rotate(path).map(|()| true)
    }
}

fn bring_back(
    (kept, wishes, options, seed): (Res<Kept>, Res<Wishes>, Res<Options>, Res<Seed>),
    mut commands: Commands,
) {
    let latest = kept.latest().clone();
    let snapshot = latest.unwrap_or_else(|| {
        let goes_on = kept
            .file()
            .path
            .as_deref()
            .is_some_and(files::is_carried_over);
        let last_run = (goes_on || wishes.allow_kept(&options)).then(|| kept.file().take());
        let last_run = last_run.unwrap_or(Ok(None)).unwrap_or_else(|error| {
            let text = format!("{error:#}. It will be kept as landscape-1.toml.");
            commands.write_message(Notice::problem(text));
            None
        });
        match last_run {
            Some(as_it_was) if goes_on => as_it_was,
            last_run => wishes.first_landscape(&options, *seed, last_run),
        }
    });
    commands.trigger(ShowLandscape(snapshot));
}

fn note_latest(present: Present, kept: Res<Kept>, mut notices: MessageWriter<Notice>) {
    let now = present.snapshot();
    let is_left = |last: &Snapshot| last.is_tended && place(last) != place(&now);
    // Planted trees that have just given way may never have been stored.
    if kept.latest().as_ref().is_some_and(is_left) {
        notices.write_batch(kept.store().err().map(Notice::problem));
    }
    *kept.latest() = Some(now);
}

fn place(it: &Snapshot) -> (&'static str, Seed, bool) {
    (it.landscape.name, it.landscape.seed, it.is_tended)
}

fn store(
    (kept, jobs): (Res<Kept>, Res<Jobs>),
    mut notices: MessageWriter<Notice>,
    mut job: Local<Option<Job<Result<(), String>>>>,
) {
    match job.as_mut().map(Job::poll) {
        Some(None) => return,
        Some(Some(Err(message))) => {
            notices.write(Notice::problem(message));
            // It is said once, and not twice a minute all evening.
            kept.file().is_read_only = true;
        }
        _ => {}
    }
    let kept = kept.clone();
    *job = Some(jobs.start(async move || kept.store()));
}
