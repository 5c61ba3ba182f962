//! A fractal thunderstorm, and the mathematics behind it as a library.
//!
//! - [`automaton`]: Conway's Life and its relatives, with their pattern formats.
//! - [`geometry`]: fractals and mazes.
//!
//! Neither needs Bevy: turn the default features off to get them alone.

// Some of the mathematics is used by the game only.
#![cfg_attr(not(feature = "game"), allow(dead_code))]

mod atomic_file;
pub mod automaton;
#[doc(hidden)]
pub mod cli;
pub mod geometry;
mod ini_file;
#[cfg(feature = "game")]
mod scenes;
#[cfg(feature = "game")]
mod shell;
mod standard_output;
mod window_size;

/// A property test that tries the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
