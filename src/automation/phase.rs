//! The phases of a run, from warming up to writing its outputs.

use bevy::prelude::*;

/// How far a run has come. Time stands still in every phase but `Playing`.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    /// The renderer and the panels are getting ready, and have had this many frames.
    WarmingUp(u32),
    Playing,
    WritingOutputs,
}
