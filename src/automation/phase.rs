//! How far a run has come.

use bevy::prelude::*;

/// Time stands still in every phase but `Playing`.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    /// With the number of frames so far.
    WarmingUp(u32),
    Playing,
    WritingOutputs,
}
