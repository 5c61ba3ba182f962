//! Adds up the playing sounds, and keeps the sum from clipping.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;

use super::bed::Bed;
use super::clip::{Clip, Sound};
use crate::platform::interface::SAMPLES_PER_S;

const MAX_VOICES: usize = 96;
/// The limiter keeps the mix below this level, about 1 dB under full scale.
const CEILING: f32 = 0.89;
const LIMITER_RELEASE_S: f32 = 0.4;

struct Voice {
    clip: Clip,
    /// The index of the next sample. It is negative during the sound's delay.
    position: isize,
    /// The voice's gain, with the left channel in x and the right in y.
    level: Vec2,
}

#[derive(Default)]
pub(super) struct Mixer {
    /// Whether the output has started. Until then no sound is queued, and with no sound card it
    /// never starts.
    pub is_heard: bool,
    pub volume: f32,
    pub paused: bool,
    pub bed: Option<Bed>,
    /// Whether to wait for a sound that is still being computed. Otherwise the sound starts late.
    waits: bool,
    voices: Vec<Voice>,
    recent_peak: f32,
}

impl Mixer {
    pub fn new(waits: bool) -> Self {
        Self { waits, ..default() }
    }

    pub fn start(&mut self, sound: Sound, delay_s: f32) {
        if self.voices.len() >= MAX_VOICES {
            // The sound that has played longest has mostly faded, and is missed least.
            let voices = self.voices.iter().enumerate();
            if let Some((oldest, _)) = voices.max_by_key(|(_, voice)| voice.position) {
                self.voices.swap_remove(oldest);
            }
        }
        sound.clip.prepare();
        let position = -(delay_s * SAMPLES_PER_S as f32) as isize;
        self.voices.push(Voice {
            position,
            level: level(&sound),
            clip: sound.clip,
        });
    }

    pub fn stop_all(&mut self) {
        self.voices.clear();
        self.bed = None;
    }

    /// Adds the playing sounds to `frames`, which hold the bed, and limits the sum.
    pub fn finish(&mut self, frames: &mut [Vec2]) {
        if self.paused {
            return;
        }
        self.voices
            .retain_mut(|voice| voice.add_to(frames, self.waits));
        let release = 1.0 - 1.0 / (LIMITER_RELEASE_S * SAMPLES_PER_S as f32);
        for frame in frames {
            *frame *= self.volume;
            self.recent_peak = (self.recent_peak * release)
                .max(frame.abs().max_element())
                .max(CEILING);
            *frame *= CEILING / self.recent_peak;
        }
    }
}

/// Returns the left and right gains, by equal-power panning.
fn level(sound: &Sound) -> Vec2 {
    Vec2::from_angle((sound.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4) * sound.gain
}

impl Voice {
    /// Adds the next samples to `frames`, and returns `false` once the clip has ended.
    fn add_to(&mut self, frames: &mut [Vec2], wait: bool) -> bool {
        let start = self.position;
        self.position += frames.len() as isize;
        if self.position <= 0 {
            return true;
        }
        let Some(samples) = self.clip.samples(wait) else {
            self.position = 0;
            return true;
        };
        let frames = &mut frames[(-start).max(0) as usize..];
        let start = start.max(0) as usize;
        for (frame, sample) in frames.iter_mut().zip(&samples[start..]) {
            *frame += self.level * *sample;
        }
        (self.position as usize) < samples.len()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use bevy::tasks::{AsyncComputeTaskPool, TaskPool};

    use super::*;

    #[test]
    fn the_mix_goes_on_while_a_sound_is_being_computed() {
        AsyncComputeTaskPool::get_or_init(TaskPool::new);
        let (finish, finished) = mpsc::channel();
        let clip = Clip::new(move || finished.recv().unwrap());
        let mut mixer = Mixer::new(false);
        mixer.volume = 1.0;
        mixer.start(Sound::centred(clip.clone(), 1.0), 0.0);
        let mut frames = [Vec2::ZERO; 8];
        mixer.finish(&mut frames);
        assert_eq!(frames, [Vec2::ZERO; 8]);

        finish.send(vec![0.5; 8]).unwrap();
        clip.samples(true);
        mixer.finish(&mut frames);
        assert!(frames[7].x > 0.0);
    }
}
