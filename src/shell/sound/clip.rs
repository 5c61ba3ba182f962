//! A sound of a fixed length, and how to play it.

use std::sync::{Arc, LazyLock};

use bevy::tasks::AsyncComputeTaskPool;

use crate::platform::interface::SAMPLES_PER_S;

type Synthesis = Box<dyn FnOnce() -> Vec<f32> + Send>;

/// Mono samples at [`SAMPLES_PER_S`]. They are computed only if someone is listening.
#[derive(Clone)]
pub(crate) struct Clip(Arc<LazyLock<Vec<f32>, Synthesis>>);

impl Clip {
    pub fn new(synthesis: impl FnOnce() -> Vec<f32> + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(synthesis))))
    }

    /// Makes a clip from a function of the time in seconds.
    pub fn from_fn(duration_s: f32, wave: impl FnMut(f32) -> f32 + Send + 'static) -> Self {
        let times = (0..(duration_s * SAMPLES_PER_S as f32) as u32)
            .map(|i| i as f32 / SAMPLES_PER_S as f32);
        Self::new(move || times.map(wave).collect())
    }

    /// Computes the samples in the background, so that neither a frame nor the speaker waits.
    pub(super) fn prepare(&self) {
        let samples = self.0.clone();
        AsyncComputeTaskPool::get()
            .spawn(async move { _ = LazyLock::force(&samples) })
            .detach();
    }

    /// Returns the samples, or `None` while they are being computed and the caller cannot `wait`.
    pub(super) fn samples(&self, wait: bool) -> Option<&[f32]> {
        let samples = if wait {
            Some(LazyLock::force(&self.0))
        } else {
            LazyLock::get(&self.0)
        };
        samples.map(Vec::as_slice)
    }
}

/// A clip, and how to play it.
#[derive(Clone)]
pub(crate) struct Sound {
    pub clip: Clip,
    pub gain: f32,
    /// The sound's place between the speakers, from −1 at the left to 1 at the right.
    pub pan: f32,
}

impl Sound {
    /// Makes a sound that is equally loud on both sides.
    pub fn centred(clip: Clip, gain: f32) -> Self {
        Self {
            clip,
            gain,
            pan: 0.0,
        }
    }
}
