//! The threads and the memory that a Life command may take.

use std::num::NonZeroUsize;

use clap::Args;

const MAX_THREADS: u64 = 1024;

#[derive(Args)]
pub(super) struct LimitArgs {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_THREADS))]
    threads: Option<u64>,

    /// The most memory that the engines may use
    #[arg(long, value_name = "MIB", default_value = "2048")]
    max_memory: NonZeroUsize,
}

impl LimitArgs {
    pub fn threads(&self) -> NonZeroUsize {
        let given = self.threads.and_then(|it| NonZeroUsize::new(it as usize));
        (given.or(std::thread::available_parallelism().ok())).unwrap_or(NonZeroUsize::MIN)
    }

    pub fn max_bytes(&self) -> usize {
        self.max_memory.get().saturating_mul(1 << 20)
    }
}
