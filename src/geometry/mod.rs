//! Shapes without Bevy, shared by the screen, the exports and the tests.

pub(crate) mod displacement;
pub(crate) mod fractal;
#[cfg(feature = "game")]
pub(crate) mod landscape;
pub mod maze;

pub use self::fractal::{koch, sierpinski};
