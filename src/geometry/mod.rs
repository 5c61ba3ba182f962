//! Shapes without Bevy, shared by the screen, the exports and the tests.

pub mod koch;
pub mod maze;
pub mod sierpinski;

// For the fractal explorer.
#[cfg_attr(
    not(feature = "game"),
    allow(
        dead_code,
        unused_imports,
        reason = "parts are for the screen and the editor"
    )
)]
pub(crate) mod design;
pub(crate) mod displacement;
pub(crate) mod exhibit;
pub(crate) mod lattice;
pub(crate) mod measure;
pub(crate) mod pythagoras;
#[cfg(feature = "game")]
pub(crate) mod zoom;

// For the storm.
#[cfg(feature = "game")]
pub(crate) mod billows;
#[cfg(feature = "game")]
pub(crate) mod field;
#[cfg(feature = "game")]
pub(crate) mod lightning;
#[cfg(feature = "game")]
pub(crate) mod tree;
