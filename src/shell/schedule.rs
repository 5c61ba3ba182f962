//! The order of work before a frame's ticks.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    // Input is read once a frame, before the ticks. In `FixedUpdate`, presses would be missed or
    // repeated.
    app.configure_sets(
        RunFixedMainLoop,
        (InputSystems::Read, InputSystems::Apply)
            .chain()
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    )
    // On one thread, systems with no stated order still run in the same order every time.
    .edit_schedule(FixedUpdate, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// The parts of `RunFixedMainLoop` that handle input before a frame's ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum InputSystems {
    /// Turns the window's events into messages.
    Read,
    /// Applies the shell's own actions, which need no tick.
    Apply,
}
