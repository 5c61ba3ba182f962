//! A job for the engine, which stops when nobody waits for it any more.

use crate::automaton::{Error, Progress};
use crate::shell::job::{Job, Jobs};

pub(super) struct EngineJob<T> {
    pub progress: Progress,
    pub job: Job<Result<T, Error>>,
    is_a_save: bool,
}

impl<T: Send + 'static> EngineJob<T> {
    /// Quick work is done here and now, since a thread's answer would come a frame later.
    pub fn start(
        jobs: &Jobs,
        is_quick: bool,
        work: impl AsyncFnOnce(&Progress) -> Result<T, Error> + Send + 'static,
    ) -> Self {
        let progress = Progress::default();
        let watched = progress.clone();
        let job = if is_quick {
            Job::at_once(work(&watched))
        } else {
            jobs.start(async move || work(&watched).await)
        };
        Self {
            progress,
            job,
            is_a_save: false,
        }
    }

    /// A save goes on when it is dropped, as it is when the program ends.
    pub fn start_saving(
        jobs: &Jobs,
        save: impl FnOnce(&Progress) -> Result<T, Error> + Send + 'static,
    ) -> Self {
        let progress = Progress::default();
        let watched = progress.clone();
        let job = jobs.start_saving(move || save(&watched));
        Self {
            progress,
            job,
            is_a_save: true,
        }
    }

    pub fn is_in_background(&self) -> bool {
        matches!(self.job, Job::Running(_))
    }
}

impl<T> Drop for EngineJob<T> {
    fn drop(&mut self) {
        if !self.is_a_save {
            self.progress.cancel();
        }
    }
}
