//! Shapes without Bevy, shared by the screen, the exports and the tests.

pub mod koch;
pub mod maze;
pub mod sierpinski;

// For the fractal explorer.
pub(crate) mod exhibit;
pub(crate) mod lattice;
pub(crate) mod zoom;

// For the storm.
pub(crate) mod billows;
pub(crate) mod displacement;
pub(crate) mod field;
pub(crate) mod lightning;
pub(crate) mod tree;
