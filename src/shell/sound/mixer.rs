//! Adds up the playing sounds, and keeps the sum from clipping.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;

use super::clip::Sound;
use crate::platform::speaker::SAMPLES_PER_S;

const MAX_VOICES: usize = 96;
/// About 1 dB under full scale.
const CEILING: f32 = 0.89;
const LIMITER_RELEASE_S: f32 = 0.4;
/// A loop's level glides to each new value, since a jump would click.
const GLIDE_S: f32 = 0.1;

struct Voice {
    sound: Sound,
    /// The next sample. Negative while the sound is still on its way.
    position: isize,
    /// Left and right.
    level: Vec2,
    /// The entity that a loop belongs to.
    owner: Option<Entity>,
}

#[derive(Default)]
pub(super) struct Mixer {
    /// Until its output has started, nothing is queued: with no sound card it never does.
    pub is_heard: bool,
    pub volume: f32,
    pub paused: bool,
    /// Whether it waits for a sound that is still being computed. If not, the sound starts late.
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
            // The sound that has played longest has the least left to say.
            let once = self
                .voices
                .iter()
                .enumerate()
                .filter(|(_, voice)| voice.owner.is_none());
            if let Some((oldest, _)) = once.max_by_key(|(_, voice)| voice.position) {
                self.voices.swap_remove(oldest);
            }
        }
        sound.clip.prepare();
        let position = -(delay_s * SAMPLES_PER_S as f32) as isize;
        self.voices.push(Voice {
            position,
            level: level(&sound),
            sound,
            owner: None,
        });
    }

    pub fn set_loops(&mut self, loops: &[(Entity, &Sound)]) {
        let is_alive = |owner| loops.iter().any(|(entity, _)| *entity == owner);
        self.voices.retain(|voice| voice.owner.is_none_or(is_alive));
        for &(entity, sound) in loops {
            let (sound, owner) = (sound.clone(), Some(entity));
            match self.voices.iter_mut().find(|voice| voice.owner == owner) {
                Some(voice) => voice.sound = sound,
                None => {
                    sound.clip.prepare();
                    self.voices.push(Voice {
                        sound,
                        position: 0,
                        level: Vec2::ZERO,
                        owner,
                    });
                }
            }
        }
    }

    pub fn stop_all(&mut self) {
        self.voices.clear();
    }

    /// Fills `frames` with what comes next, as left and right.
    pub fn render(&mut self, frames: &mut [Vec2]) {
        frames.fill(Vec2::ZERO);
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

/// Equal-power panning.
fn level(sound: &Sound) -> Vec2 {
    Vec2::from_angle((sound.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4) * sound.gain
}

impl Voice {
    /// Gives `false` once there is no more.
    fn add_to(&mut self, frames: &mut [Vec2], wait: bool) -> bool {
        let start = self.position;
        self.position += frames.len() as isize;
        if self.position <= 0 {
            return true;
        }
        let Some(samples) = self.sound.clip.samples(wait) else {
            self.position = 0;
            return true;
        };
        let frames = &mut frames[(-start).max(0) as usize..];
        let start = start.max(0) as usize;
        if self.owner.is_none() {
            for (frame, sample) in frames.iter_mut().zip(&samples[start..]) {
                *frame += self.level * *sample;
            }
            return (self.position as usize) < samples.len();
        }
        let wanted = level(&self.sound);
        let round = samples[start % samples.len().max(1)..]
            .iter()
            .chain(samples);
        for (frame, sample) in frames.iter_mut().zip(round) {
            self.level += (wanted - self.level) / (GLIDE_S * SAMPLES_PER_S as f32);
            *frame += self.level * *sample;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use bevy::tasks::{AsyncComputeTaskPool, TaskPool};

    use super::*;
    use crate::shell::sound::clip::Clip;

    #[test]
    fn the_mix_goes_on_while_a_loop_is_being_computed() {
        AsyncComputeTaskPool::get_or_init(TaskPool::new);
        let (finish, finished) = mpsc::channel();
        let clip = Clip::new(move || finished.recv().unwrap());
        let mut mixer = Mixer::new(false);
        mixer.volume = 1.0;
        mixer.set_loops(&[(Entity::PLACEHOLDER, &Sound::centred(clip.clone(), 1.0))]);
        let mut frames = [Vec2::ONE; 8];
        mixer.render(&mut frames);
        assert_eq!(frames, [Vec2::ZERO; 8]);

        finish.send(vec![0.5; 8]).unwrap();
        clip.samples(true);
        mixer.render(&mut frames);
        assert!(frames[7].x > 0.0);
    }
}
