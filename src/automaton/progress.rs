//! Watches and cancels long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::error::{ErrorKind, Result};

/// A handle on a running [`Universe::advance_with`](super::Universe::advance_with). Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    generations: Arc<AtomicU64>,
}

impl Progress {
    /// Asks the work to stop. It does so within a few milliseconds, and changes nothing.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// How many of the generations asked for have been run.
    pub fn generations_done(&self) -> u64 {
        self.generations.load(Relaxed)
    }

    /// For a part of the work: it is cancelled with the whole, but counts apart.
    pub(super) fn silent(&self) -> Self {
        Self {
            cancelled: self.cancelled.clone(),
            ..Self::default()
        }
    }

    pub(super) fn report(&self, generations_done: u64) {
        self.generations.store(generations_done, Relaxed);
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(ErrorKind::Cancelled.because("cancelled"));
        }
        Ok(())
    }
}
