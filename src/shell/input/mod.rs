//! Turns what the window sends into action messages, by the table of bindings.

pub(crate) mod bindings;
pub(crate) mod clipboard;
mod dispatch;
pub(crate) mod keys;
pub(crate) mod pointer;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<bindings::Bindings>()
        .init_resource::<pointer::Pointer>()
        .init_resource::<dispatch::Dispatcher>()
        .init_resource::<clipboard::PrivateClipboard>()
        // Once a frame and before the ticks: read in `FixedUpdate`, a press is missed or repeated.
        .configure_sets(
            RunFixedMainLoop,
            (InputSystems::Read, InputSystems::Apply)
                .chain()
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(
            RunFixedMainLoop,
            dispatch::dispatch.in_set(InputSystems::Read),
        );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum InputSystems {
    Read,
    /// The shell's own actions, which need no tick.
    Apply,
}
