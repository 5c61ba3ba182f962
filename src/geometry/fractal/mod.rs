//! The figures of the fractal explorer.
//!
//! [`Fractal`] describes any of them. Sierpinski's, Koch's, the ridge and the Pythagoras tree have
//! code of their own. All others are a [`design::Design`]: a [`rule::Rule`] that a [`file`] holds.

#![cfg_attr(
    not(feature = "game"),
    allow(
        dead_code,
        unused_imports,
        reason = "parts are for the screen and the editor"
    )
)]

mod catalogue;
pub(crate) mod description;
pub(crate) mod design;
pub(crate) mod file;
pub mod koch;
pub(crate) mod lattice;
pub(crate) mod number;
pub(crate) mod pythagoras;
pub(crate) mod ridge;
pub(crate) mod rule;
pub(crate) mod sequence;
pub mod sierpinski;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(feature = "game")]
pub(crate) mod zoom;

pub(crate) use self::catalogue::{Bundled, Figure, Method};
pub(crate) use self::description::{Construction, Fractal, Source};
