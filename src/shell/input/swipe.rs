//! Turns a sliding finger into presses of the four arrows.

use bevy::prelude::*;

use super::binding::{Binding, Signal};
use super::keys::Arrow;

/// A swipe presses an arrow each time the finger has moved this many logical pixels.
const STRIDE_PX: f32 = 28.0;

pub(super) struct Swipe {
    binding: Binding,
    last_press_at: Vec2,
    held: Option<Arrow>,
}

impl Swipe {
    pub fn new(binding: Binding, start: Vec2) -> Self {
        Self {
            binding,
            last_press_at: start,
            held: None,
        }
    }

    pub fn move_to(&mut self, world: &mut World, pixel: Vec2) {
        let along = |arrow: &Arrow| arrow.step().as_vec2().dot(pixel - self.last_press_at);
        let arrow = Arrow::ALL
            .into_iter()
            .max_by(|a, b| along(a).total_cmp(&along(b)));
        if let Some(arrow) = arrow.filter(|arrow| along(arrow) >= STRIDE_PX) {
            self.release(world);
            (self.binding.send)(world, Signal::Pressed(Some(arrow)));
            (self.last_press_at, self.held) = (pixel, Some(arrow));
        }
    }

    pub fn release(&mut self, world: &mut World) {
        if let Some(arrow) = self.held.take() {
            (self.binding.send)(world, Signal::Released(Some(arrow)));
        }
    }
}
