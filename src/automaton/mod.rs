//! Life without Bevy: rules, engines and pattern formats.
//!
//! A [`Universe`] is a board with its [`Rule`] and generation. It opens the formats that Life
//! programs use, and chooses by itself between a bit-sliced tile engine and HashLife.
//!
//! ```
//! use thunderhead::automaton::{Format, Universe};
//!
//! let mut acorn: Universe = "bo$3bo$2o2b3o!".parse()?;
//! acorn.advance(5206)?;
//! assert_eq!(acorn.population(), 633);
//!
//! let mut rle = Vec::new();
//! acorn.write(Format::Rle, &mut rle)?;
//! assert_eq!(Universe::from_bytes(&rle)?.generation(), 5206);
//! # Ok::<(), thunderhead::automaton::Error>(())
//! ```

// The cells are always an immutable `quadtree`, which `format` reads and writes and `universe`
// queries and edits. An `engine` copies it into a layout of its own, runs, and hands back a new one.
mod count;
#[cfg(any(feature = "game", test))]
mod editing;
mod engine;
mod error;
mod format;
mod identify;
mod library;
mod pages;
mod progress;
mod quadtree;
mod rect;
mod rule;
mod summary;
mod universe;

pub use engine::Engine;
pub use error::{Error, ErrorKind};
pub use format::Format;
pub use identify::Identity;
pub use progress::Progress;
#[cfg(feature = "game")]
pub(crate) use quadtree::Density;
pub use rect::Rect;
pub use rule::{Rule, Topology};
pub use universe::Universe;
pub(crate) use {
    count::parse_generations,
    format::Notes,
    library::Bundled,
    quadtree::Turn,
    rule::RuleFinder,
    summary::{IdentityFields, Summary},
};
