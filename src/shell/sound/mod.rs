//! Sound, computed and mixed by us, so that the speaker and `--record-sound` get the same.

mod mixer;
pub(super) mod recorder;
pub(super) mod speaker;
pub(crate) mod synth;

use std::sync::{Arc, LazyLock, Mutex};

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;

use self::mixer::Mixer;
use super::clock::Pause;
use super::scene::SceneChanged;
use super::settings::Settings;

pub(crate) const SAMPLES_PER_S: u32 = 44_100;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sounds>()
        .add_plugins(recorder::plugin)
        .add_systems(FixedPostUpdate, update_mixers)
        .add_observer(|_: On<SceneChanged>, sounds: Res<Sounds>| {
            sounds.each_mixer(Mixer::stop_all)
        });
}

type Recipe = Box<dyn FnOnce() -> Vec<f32> + Send>;

/// Mono samples at [`SAMPLES_PER_S`]. They are computed only if someone is listening.
#[derive(Clone)]
pub(crate) struct Clip(Arc<LazyLock<Vec<f32>, Recipe>>);

impl Clip {
    pub fn new(recipe: impl FnOnce() -> Vec<f32> + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(recipe))))
    }

    /// From a function of the time in seconds.
    pub fn from_fn(duration_s: f32, wave: impl FnMut(f32) -> f32 + Send + 'static) -> Self {
        let times = (0..(duration_s * SAMPLES_PER_S as f32) as u32)
            .map(|i| i as f32 / SAMPLES_PER_S as f32);
        Self::new(move || times.map(wave).collect())
    }

    /// Computes the samples in the background, so that neither a frame nor the speaker waits.
    fn prepare(&self) {
        let samples = self.0.clone();
        AsyncComputeTaskPool::get()
            .spawn(async move { _ = LazyLock::force(&samples) })
            .detach();
    }
}

/// A clip, and how to play it. As a component it loops for as long as its entity lives.
#[derive(Component, Clone)]
pub(crate) struct Sound {
    pub clip: Clip,
    pub gain: f32,
    /// From −1, left, to 1, right.
    pub pan: f32,
}

impl Sound {
    /// Equally loud on both sides.
    pub fn centred(clip: Clip, gain: f32) -> Self {
        Self {
            clip,
            gain,
            pan: 0.0,
        }
    }
}

/// Plays sounds, for the speaker and the recorder, if there are any.
#[derive(Resource, Default)]
pub(crate) struct Sounds {
    mixers: Vec<Arc<Mutex<Mixer>>>,
}

impl Sounds {
    pub fn play(&self, sound: Sound) {
        self.play_after(0.0, sound);
    }

    pub fn play_after(&self, delay_s: f32, sound: Sound) {
        self.each_mixer(|mixer| mixer.start(sound.clone(), delay_s));
    }

    fn add_mixer(&mut self) -> Arc<Mutex<Mixer>> {
        self.mixers.push_mut(Arc::default()).clone()
    }

    fn each_mixer(&self, mut change: impl FnMut(&mut Mixer)) {
        for mut mixer in self.mixers.iter().filter_map(|mixer| mixer.lock().ok()) {
            if mixer.is_heard {
                change(&mut mixer);
            }
        }
    }
}

fn update_mixers(
    sounds: Res<Sounds>,
    settings: Res<Settings>,
    pause: Res<Pause>,
    loops: Query<(Entity, &Sound)>,
) {
    sounds.each_mixer(|mixer| {
        // Squared, so that the slider's middle sounds like half.
        mixer.volume = settings.volume.powi(2);
        mixer.paused = pause.is_on();
        mixer.set_loops(&loops.iter().collect::<Vec<_>>());
    });
}
