//! The figures of the fractal explorer.

#[cfg_attr(
    not(feature = "game"),
    allow(
        dead_code,
        unused_imports,
        reason = "parts are for the screen and the editor"
    )
)]
pub(crate) mod design;
pub(crate) mod exhibit;
pub mod koch;
pub(crate) mod lattice;
pub(crate) mod measure;
pub(crate) mod pythagoras;
pub mod sierpinski;
#[cfg(feature = "game")]
pub(crate) mod zoom;
