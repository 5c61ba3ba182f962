//! The pointer, and the details that a binding gets with a click, a drag or the wheel.

use bevy::prelude::*;

/// The pointer's place, for things that follow it while no button is down, such as a highlight.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Pointer {
    /// The pointer's place in logical pixels from the top left, or `None` until it has entered.
    pub pixel: Option<Vec2>,
    pub over_panel: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Button {
    Left,
    /// The left button with Shift. Where nothing is bound to it, it counts as [`Self::Left`].
    ShiftLeft,
    Right,
    Middle,
}

impl Button {
    /// Returns the buttons that a press of `button` may count as, the likeliest first.
    pub(super) fn meanings(button: MouseButton, shift: bool) -> &'static [Self] {
        match button {
            MouseButton::Left if shift => &[Self::ShiftLeft, Self::Left],
            MouseButton::Left => &[Self::Left],
            MouseButton::Right => &[Self::Right],
            MouseButton::Middle => &[Self::Middle],
            _ => &[],
        }
    }

    pub(super) fn caption(self, gesture: &str) -> String {
        match self {
            Self::Left => gesture[..1].to_uppercase() + &gesture[1..],
            Self::ShiftLeft => format!("Shift+{gesture}"),
            Self::Right => format!("Right-{gesture}"),
            Self::Middle => format!("Middle-{gesture}"),
        }
    }
}

/// A place, both in logical pixels from the window's top left and in world units.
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
    /// How far the wheel turned. A positive number zooms in, and touchpads give fractions.
    pub notches: f32,
}

impl Scroll {
    pub const NOTCHES_PER_DOUBLING: f32 = 3.0;
}
