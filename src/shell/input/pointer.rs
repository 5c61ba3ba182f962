//! The pointer, and what its bindings are told.

use bevy::prelude::*;

/// Where the pointer is, for what follows it without a button: an aim, a ghost, a highlight.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Pointer {
    /// Logical pixels from the top left. `None` until it has been in the window.
    pub pixel: Option<Vec2>,
    pub over_panel: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Button {
    Left,
    /// Counts as `Left` where nothing is bound to it.
    ShiftLeft,
    Right,
    Middle,
}

impl Button {
    pub(super) fn caption(self, gesture: &str) -> String {
        match self {
            Self::Left => gesture[..1].to_uppercase() + &gesture[1..],
            Self::ShiftLeft => format!("Shift+{gesture}"),
            Self::Right => format!("Right-{gesture}"),
            Self::Middle => format!("Middle-{gesture}"),
        }
    }
}

/// One place, in both systems of coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub pixel: Vec2,
    pub world: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DragPhase {
    Start,
    Move,
    End,
}

/// A piece of a drag. Each starts where the last one ended, so they join into an unbroken line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drag {
    pub phase: DragPhase,
    pub from: Point,
    pub to: Point,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scroll {
    pub at: Point,
    /// Positive zooms in. Touchpads give fractions.
    pub notches: f32,
}

impl Scroll {
    pub const NOTCHES_PER_DOUBLING: f32 = 3.0;
}
