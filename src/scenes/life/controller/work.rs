//! A job for the engine, which stops when nobody waits for it any more.

use crate::automaton::{Error, Progress};
use crate::shell::job::{Job, Jobs};

pub(super) struct Work<T> {
    pub progress: Progress,
    pub job: Job<Result<T, Error>>,
}

impl<T: Send + 'static> Work<T> {
    /// Quick work is done here and now, since a thread's answer would come a frame later.
    pub fn start(
        jobs: &Jobs,
        is_quick: bool,
        work: impl FnOnce(&Progress) -> Result<T, Error> + Send + 'static,
    ) -> Self {
        let progress = Progress::default();
        let watched = progress.clone();
        let job = if is_quick {
            Job::Done(work(&watched))
        } else {
            jobs.start(move || work(&watched))
        };
        Self { progress, job }
    }

    pub fn is_in_background(&self) -> bool {
        matches!(self.job, Job::Running(_))
    }
}

impl<T> Drop for Work<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
