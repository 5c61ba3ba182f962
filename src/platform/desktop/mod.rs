//! Linux, macOS and Windows.

pub(crate) mod console;
#[cfg(feature = "game")]
pub(crate) mod exit;
#[cfg(feature = "game")]
pub(crate) mod fonts;
#[cfg(feature = "game")]
pub(crate) mod preflight;
pub(crate) mod signals;
#[cfg(feature = "game")]
pub(crate) mod speaker;
#[cfg(feature = "game")]
pub(crate) mod storage;
#[cfg(feature = "game")]
pub(crate) mod time;
#[cfg(feature = "game")]
pub(crate) mod window;
