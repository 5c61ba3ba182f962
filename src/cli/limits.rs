//! The threads and the memory that a Life command may take.

use std::num::NonZeroUsize;

use clap::Args;

use crate::support::numbers::whole_in;

const MAX_THREADS: usize = 1024;

#[derive(Args)]
pub(super) struct LimitArgs {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole_in(1..=MAX_THREADS))]
    threads: Option<usize>,

    /// The most memory that the engines may use
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = whole_in(1..=usize::MAX))]
    max_memory: usize,
}

impl LimitArgs {
    pub fn threads(&self) -> NonZeroUsize {
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.threads
            .and_then(NonZeroUsize::new)
            .unwrap_or_else(cores)
    }

    pub fn max_bytes(&self) -> usize {
        self.max_memory.saturating_mul(1 << 20)
    }
}
