//! Hides the differences between a desktop and a web page behind modules with the same names.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(feature = "game")]
pub(crate) mod exit;
#[cfg(feature = "game")]
pub(crate) mod file_names;
#[cfg(feature = "game")]
pub(crate) mod interface;
#[cfg(feature = "game")]
pub(crate) mod packing;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::desktop::*;
#[cfg(target_family = "wasm")]
pub(crate) use self::web::*;
