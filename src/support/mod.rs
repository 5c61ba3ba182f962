//! Small pieces that any folder may use. They know nothing of Life, fractals or the game.

#[cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "a page has no disk")
)]
pub(crate) mod atomic_file;
#[cfg(feature = "game")]
pub(crate) mod curves;
pub(crate) mod numbers;
pub(crate) mod slices;
pub(crate) mod text;
pub(crate) mod window_size;
pub(crate) mod words;
