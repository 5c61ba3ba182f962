//! Hands the mix to Web Audio, which asks for it some way ahead.

use bevy::math::Vec2;
use wasm_bindgen::closure::Closure;

use super::host;
use crate::platform::interface::{Mix, SAMPLES_PER_S};

const BLOCK_FRAMES: usize = 1024;

/// Plays `mix`, starting at the player's first touch or key press.
pub(crate) fn start(mut mix: impl Mix) {
    let mut is_heard = false;
    // Each call returns a block of the left channel, followed by the same block of the right.
    let render = Closure::<dyn FnMut() -> Vec<f32>>::new(move || {
        if !std::mem::replace(&mut is_heard, true) {
            mix.set_heard(true);
        }
        let mut block = [Vec2::ZERO; BLOCK_FRAMES];
        mix.render(&mut block);
        [0, 1].map(|side| block.map(|frame| frame[side])).concat()
    });
    host::play_sound(SAMPLES_PER_S, render.into_js_value());
}
