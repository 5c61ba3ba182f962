//! Runs background work on a thread of its own.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::support::slices;

/// Work in the background. Dropping a task does not stop it: it finishes, and its result is
/// discarded.
pub(crate) struct Task<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Task<T> {
    /// Starts `work` on a new thread. It avoids Bevy's pool: on two cores that has two threads,
    /// which shaders and screenshots need.
    pub fn spawn(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(|| slices::finish(work()))))
    }
}

impl<T> Task<T> {
    /// Takes the result if the work has finished. Later calls return `None`.
    pub fn poll(&mut self) -> Option<T> {
        let outcome = self.0.take_if(|thread| thread.is_finished())?.join();
        Some(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

/// Sleeps briefly. A loop that waits for tasks calls this in each round.
pub(crate) fn let_others_work() {
    thread::sleep(Duration::from_millis(5));
}
