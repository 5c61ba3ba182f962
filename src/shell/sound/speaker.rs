//! Streams the mix to the sound card.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::audio::{AddAudioSource, AudioPlugin, ChannelCount, SampleRate, Source};
use bevy::prelude::*;

use super::mixer::Mixer;
use super::{SAMPLES_PER_S, Sounds};

const BLOCK_FRAMES: usize = 256;

pub(crate) fn plugin(app: &mut App) {
    // With no sound card, ALSA would print a page of errors. This collects them unread.
    #[cfg(target_os = "linux")]
    let _errors = alsa::Output::local_error_handler();
    app.add_plugins(AudioPlugin::default())
        .add_audio_source::<Mix>()
        .add_systems(Startup, start_stream);
}

#[derive(Asset, TypePath)]
struct Mix(Arc<Mutex<Mixer>>);

fn start_stream(
    mut sounds: ResMut<Sounds>,
    mut mixes: ResMut<Assets<Mix>>,
    mut commands: Commands,
) {
    commands.spawn((
        Name::new("Speaker"),
        AudioPlayer(mixes.add(Mix(sounds.add_mixer()))),
    ));
}

impl Decodable for Mix {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples {
            mixer: self.0.clone(),
            block: [Vec2::ZERO; BLOCK_FRAMES],
            next: 0,
        }
    }
}

/// Left and right in turn, without end.
struct Samples {
    mixer: Arc<Mutex<Mixer>>,
    block: [Vec2; BLOCK_FRAMES],
    next: usize,
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            let mut mixer = self.mixer.lock().ok()?;
            mixer.is_heard = true;
            mixer.render(&mut self.block);
        }
        let sample = self.block[self.next / 2][self.next % 2];
        self.next = (self.next + 1) % (2 * BLOCK_FRAMES);
        Some(sample)
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLES_PER_S).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
