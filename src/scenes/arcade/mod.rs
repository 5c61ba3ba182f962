//! DumbFire and Memory, and the backdrop and scoreboard that they share.

mod backdrop;
pub(crate) mod dumbfire;
pub(crate) mod memory;
mod scoreboard;
