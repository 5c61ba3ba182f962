//! The event that announces each of the player's changes, for undo and for keeping the landscape.

use bevy::prelude::*;

/// Whatever changes the landscape for the player triggers this first, and then queues its change.
#[derive(Event, Clone, Copy, PartialEq)]
pub(super) enum BeginEdit {
    Single,
    Stroke,
    /// The stroke goes on, so there is nothing new to undo.
    SameStroke,
    Roughness,
    /// A bolt can be undone, but does not mark the landscape as edited.
    Strike,
    /// Another landscape is about to take this one's place.
    Leave,
}
