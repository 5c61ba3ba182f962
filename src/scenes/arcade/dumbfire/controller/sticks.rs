//! Reads two touch sticks, each centred where its finger came down. The left moves, the right fires.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;

use crate::shell::input::touch::{Finger, Fingers};

const DEAD_ZONE_PX: f32 = 12.0;

pub(crate) struct Sticks {
    pub moving: Option<Finger>,
    pub firing: Option<Finger>,
}

impl Sticks {
    pub fn of(fingers: &Fingers, window: Vec2) -> Self {
        let on_side = |is_left| {
            fingers
                .iter()
                .find(|it| (it.start.x < window.x / 2.0) == is_left)
        };
        Self {
            moving: on_side(true),
            firing: on_side(false),
        }
    }

    /// Returns the direction to move in, rounded to one of the eight that keys can give.
    pub(super) fn direction(&self) -> Option<Vec2> {
        let eighths = tilt(self.moving?)?.to_angle() / FRAC_PI_4;
        Some(Vec2::from_angle(eighths.round() * FRAC_PI_4))
    }

    pub(super) fn aim(&self) -> Option<Vec2> {
        tilt(self.firing?)
    }
}

/// Returns how far a finger has moved, with y up as in the arena, once it has left the dead zone.
fn tilt(finger: Finger) -> Option<Vec2> {
    let offset = finger.now - finger.start;
    (offset.length() > DEAD_ZONE_PX).then(|| offset.with_y(-offset.y))
}
