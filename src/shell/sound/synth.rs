//! Makes simple sounds: a chime, a sweep and a rumble.

use std::f32::consts::TAU;

use rand::RngExt;

use super::{Clip, SAMPLES_PER_S};
use crate::shell::seed::Seed;

const A4_HZ: f32 = 440.0;
/// A sound fades in over this time, since one that starts at full strength clicks.
const ATTACK_S: f32 = 0.004;

/// Returns a level that rises at once, and dies away to nothing at `duration_s`.
fn envelope(time_s: f32, duration_s: f32) -> f32 {
    (time_s / ATTACK_S).clamp(0.0, 1.0) * (1.0 - time_s / duration_s).max(0.0).powi(3)
}

/// Makes bell notes, given in semitones from A4, struck `step_s` apart. Each rings for `ring_s`.
pub(crate) fn chime(notes: &[i8], step_s: f32, ring_s: f32) -> Clip {
    let pitches = Vec::from_iter(
        notes
            .iter()
            .map(|&note| A4_HZ * (f32::from(note) / 12.0).exp2()),
    );
    Clip::from_fn(ring_s + step_s * notes.len() as f32, move |time_s| {
        let ring = |(place, hz): (usize, &f32)| {
            let time_s = time_s - step_s * place as f32;
            let (phase, level) = (TAU * hz * time_s, envelope(time_s, ring_s));
            0.6 * level * (phase.sin() + 0.4 * level * (2.0 * phase).sin())
        };
        pitches.iter().enumerate().map(ring).sum()
    })
}

/// Makes a tone that glides from one pitch to another.
pub(crate) fn sweep(from_hz: f32, to_hz: f32, duration_s: f32) -> Clip {
    let mut phase = 0.0_f32;
    Clip::from_fn(duration_s, move |time_s| {
        phase += TAU * from_hz * (to_hz / from_hz).powf(time_s / duration_s) / SAMPLES_PER_S as f32;
        0.8 * envelope(time_s, duration_s) * (phase.sin() + 0.2 * (3.0 * phase).sin())
    })
}

/// Makes noise with little above `cutoff_hz`: a tap, a crack or thunder.
pub(crate) fn rumble(cutoff_hz: f32, duration_s: f32) -> Clip {
    let mut rng = Seed(0).stream("rumble");
    let follow = 1.0 - (-TAU * cutoff_hz / SAMPLES_PER_S as f32).exp();
    let (mut once, mut twice) = (0.0, 0.0);
    Clip::from_fn(duration_s, move |time_s| {
        once += follow * (rng.random_range(-1.0..1.0_f32) - once);
        twice += follow * (once - twice);
        // The filter's loss of power is made up for, so that low and high are alike in level.
        envelope(time_s, duration_s) * twice / follow.sqrt()
    })
}
