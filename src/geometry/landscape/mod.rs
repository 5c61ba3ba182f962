//! The shapes of the storm: clouds, lightning and trees.

pub(crate) mod billows;
pub(crate) mod field;
pub(crate) mod lightning;
pub(crate) mod tree;
