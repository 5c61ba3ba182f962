//! Turns a sliding finger into presses of the four arrows.

use bevy::prelude::*;

use super::bindings::Sender;
use super::keys::Arrow;

/// It takes a step for each so many logical pixels.
const STRIDE_PX: f32 = 28.0;

pub(super) struct Swipe {
    send: Sender<(Arrow, bool)>,
    /// Where it took its last step, and which way.
    from: Vec2,
    arrow: Option<Arrow>,
}

impl Swipe {
    pub fn new(send: Sender<(Arrow, bool)>, from: Vec2) -> Self {
        let arrow = None;
        Self { send, from, arrow }
    }

    pub fn move_to(&mut self, world: &mut World, pixel: Vec2) {
        let along = |arrow: &Arrow| arrow.step().as_vec2().dot(pixel - self.from);
        let arrow = Arrow::ALL
            .into_iter()
            .max_by(|a, b| along(a).total_cmp(&along(b)));
        if let Some(arrow) = arrow.filter(|arrow| along(arrow) >= STRIDE_PX) {
            self.release(world);
            (self.send)(world, (arrow, true));
            (self.from, self.arrow) = (pixel, Some(arrow));
        }
    }

    pub fn release(&mut self, world: &mut World) {
        if let Some(arrow) = self.arrow.take() {
            (self.send)(world, (arrow, false));
        }
    }
}
