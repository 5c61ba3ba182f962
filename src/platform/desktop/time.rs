//! Waiting for the clock.

use std::thread;
use std::time::{Duration, Instant};

/// Keeps a loop from running faster than it should. Time that was lost is not made up for.
#[derive(Default)]
pub(crate) struct Metronome {
    last_beat: Option<Instant>,
}

impl Metronome {
    /// Sleeps until `interval` after the last beat.
    pub fn wait(&mut self, interval: Duration) {
        let now = Instant::now();
        let due = self
            .last_beat
            .map_or(now, |last| (last + interval).max(now));
        thread::sleep(due - now);
        self.last_beat = Some(due);
    }
}
