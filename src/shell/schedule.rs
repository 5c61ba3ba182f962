//! The order of work before a frame's ticks.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    // Once a frame and before the ticks: read in `FixedUpdate`, a press is missed or repeated.
    app.configure_sets(
        RunFixedMainLoop,
        (InputSystems::Read, InputSystems::Apply)
            .chain()
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    )
    // Systems with no stated order then still run in the same order every time.
    .edit_schedule(FixedUpdate, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// In `RunFixedMainLoop`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum InputSystems {
    Read,
    /// The shell's own actions, which need no tick.
    Apply,
}
