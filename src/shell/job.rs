//! Slow work that runs off the frame, reports its progress and can be cancelled.

use std::fmt::Display;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use bevy::platform::time::Instant;
use bevy::prelude::*;

use crate::automaton;
use crate::platform::exit::ExitTasks;
use crate::platform::task::Task;
use crate::support::slices;

pub(super) fn plugin(app: &mut App) {
    let exit_tasks = app.world().resource::<ExitTasks>().clone();
    app.insert_resource(Jobs {
        wait: false,
        exit_tasks,
        shown: default(),
    });
}

/// Starts jobs, and lists the ones whose progress is shown to the player.
#[derive(Resource)]
pub(crate) struct Jobs {
    /// Whether each job is finished before `start` returns, which keeps scripted play repeatable.
    pub wait: bool,
    exit_tasks: ExitTasks,
    shown: Mutex<Vec<Weak<ShownJob>>>,
}

impl Jobs {
    /// Starts `work` in the background.
    ///
    /// Long work must call [`slices::pause`] now and then, or it freezes a web page.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        self.start_with_progress(async move |_| work().await)
    }

    /// Starts `work` in the background, with a handle to report progress and to notice a cancel.
    pub fn start_with_progress<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        if self.wait {
            return Job::at_once(work);
        }
        let progress = Progress::default();
        let for_worker = progress.clone();
        let task = Task::spawn(async move || work(&for_worker).await);
        Job::new(State::Running(task), progress)
    }

    /// Starts work that writes a file. Dropping the job does not cancel it, and the program does
    /// not end before it has.
    pub fn start_saving<T: Send + 'static, E: Display + Send + 'static>(
        &self,
        save: impl AsyncFnOnce(&Progress) -> Result<T, E> + Send + 'static,
    ) -> Job<Result<T, E>> {
        let exit_delay = self.exit_tasks.delay_exit();
        let mut job = self.start_with_progress(async move |progress| {
            let outcome = save(progress).await;
            outcome.inspect_err(|error| exit_delay.print_if_ending(error))
        });
        job.is_cancelled_on_drop = false;
        job
    }

    /// Shows the progress of `job` under `label` while it runs, and lets the player cancel it.
    /// A job that is already shown keeps its label.
    pub fn show<T>(&self, job: &mut Job<T>, label: impl Into<String>) {
        if job.is_running() && job.shown.is_none() {
            let shown = Arc::new(ShownJob {
                label: label.into(),
                progress: job.progress.clone(),
                started: job.started,
            });
            lock(&self.shown).push(Arc::downgrade(&shown));
            job.shown = Some(shown);
        }
    }

    /// Lists the running jobs that the player can cancel, oldest first.
    pub(super) fn shown(&self) -> Vec<Arc<ShownJob>> {
        let mut shown = lock(&self.shown);
        shown.retain(|job| job.strong_count() > 0);
        let jobs = shown.iter().filter_map(Weak::upgrade);
        jobs.filter(|job| !job.progress.is_cancelled()).collect()
    }
}

/// A piece of work and its result. Dropping a job cancels it, unless it saves a file.
pub(crate) struct Job<T> {
    state: State<T>,
    progress: Progress,
    started: Instant,
    shown: Option<Arc<ShownJob>>,
    is_cancelled_on_drop: bool,
}

enum State<T> {
    Running(Task<T>),
    Done(Option<T>),
}

/// What the progress card needs to know of a job.
pub(super) struct ShownJob {
    pub label: String,
    pub progress: Progress,
    pub started: Instant,
}

impl<T> Job<T> {
    /// Does `work` before returning. This suits quick work, since a thread would answer a frame later.
    pub fn at_once(work: impl AsyncFnOnce(&Progress) -> T) -> Self {
        let progress = Progress::default();
        let result = slices::finish(work(&progress));
        Self::new(State::Done(Some(result)), progress)
    }

    fn new(state: State<T>, progress: Progress) -> Self {
        Self {
            state,
            progress,
            started: Instant::now(),
            shown: None,
            is_cancelled_on_drop: true,
        }
    }

    /// Returns the result once, as soon as there is one.
    pub fn poll(&mut self) -> Option<T> {
        let result = match &mut self.state {
            State::Running(task) => task.poll(),
            State::Done(result) => result.take(),
        }?;
        (self.state, self.shown) = (State::Done(None), None);
        Some(result)
    }

    /// Returns whether the work is in the background and its result has not been taken.
    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running(_))
    }

    /// Returns whether the player has cancelled the job. Its owner should then drop it.
    pub fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        if self.is_cancelled_on_drop {
            self.progress.cancel();
        }
    }
}

/// How far a job has come, and whether it is cancelled. The worker and the frame each hold a clone.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    /// The progress that the Life engine reports to. It also holds the cancel flag of any job.
    pub engine: automaton::Progress,
    done: Arc<Mutex<Done>>,
}

/// How much of a job is done.
#[derive(Clone, Default)]
pub(crate) enum Done {
    #[default]
    Unknown,
    /// A share of the work, from 0 to 1.
    Share(f64),
    /// A count in words, for work whose end is not known.
    Words(String),
}

impl Progress {
    /// Records the share of the work that is done, from 0 to 1. Fails once the job is cancelled.
    pub fn report(&self, share: f64) -> io::Result<()> {
        self.set(Done::Share(share));
        self.check()
    }

    /// Fails once the job is cancelled.
    pub fn check(&self) -> io::Result<()> {
        match self.is_cancelled() {
            true => Err(io::Error::other("it was cancelled")),
            false => Ok(()),
        }
    }

    pub fn set(&self, done: Done) {
        *lock(&self.done) = done;
    }

    pub fn done(&self) -> Done {
        lock(&self.done).clone()
    }

    pub(super) fn cancel(&self) {
        self.engine.cancel();
    }

    fn is_cancelled(&self) -> bool {
        self.engine.is_cancelled()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
