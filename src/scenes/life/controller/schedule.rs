//! The order of the board's systems at the end of a tick.

use bevy::prelude::*;

use crate::shell::clock::Tick;

pub(super) fn plugin(app: &mut App) {
    let order = (Settle::Collect, Settle::MoveCamera, Settle::Cells);
    app.configure_sets(FixedUpdate, order.chain().in_set(Tick::Settle));
}

/// The parts of `Tick::Settle`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Settle {
    /// Applies the results of background work that has finished.
    Collect,
    /// Moves the camera, and moves the ghost with the pointer.
    MoveCamera,
    /// Brings the `Cell` entities up to date.
    Cells,
}
