//! Shapes without Bevy, shared by the screen, the exports and the tests.

pub(crate) mod exhibit;
pub mod koch;
pub(crate) mod lattice;
pub mod maze;
pub mod sierpinski;
pub(crate) mod zoom;

pub(crate) mod billows;
pub(crate) mod displacement;
pub(crate) mod field;
pub(crate) mod lightning;
pub(crate) mod tree;
