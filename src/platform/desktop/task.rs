//! Work on a thread of its own.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::support::slices;

/// Dropping it lets the work run out unheard.
pub(crate) struct Task<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Task<T> {
    /// Not in Bevy's pool: on two cores that has two threads, which shaders and screenshots need.
    pub fn spawn(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(|| slices::finish(work()))))
    }
}

impl<T> Task<T> {
    /// The result, once, as soon as there is one.
    pub fn poll(&mut self) -> Option<T> {
        let outcome = self.0.take_if(|thread| thread.is_finished())?.join();
        Some(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

/// For a loop that waits for tasks.
pub(crate) fn let_others_work() {
    thread::sleep(Duration::from_millis(5));
}
