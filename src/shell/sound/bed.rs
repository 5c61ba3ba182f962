//! A bed is endless background sound, such as rain, which is computed as it is played.

use std::sync::Arc;

use bevy::prelude::*;

pub(crate) trait Generator: Send + Sync {
    /// Adds what comes next to `frames`, as left and right. It runs on the speaker's thread.
    fn add_to(&mut self, frames: &mut [Vec2]);
}

/// A background sound that plays for as long as its entity lives. Each listener gets a generator of
/// its own.
#[derive(Component, Clone)]
pub(crate) struct Bed(Arc<dyn Fn() -> Box<dyn Generator> + Send + Sync>);

impl Bed {
    pub fn new<G: Generator + 'static>(start: impl Fn() -> G + Send + Sync + 'static) -> Self {
        Self(Arc::new(move || Box::new(start())))
    }
}

#[derive(Default)]
pub(super) struct BedPlayer(Option<(Bed, Box<dyn Generator>)>);

impl BedPlayer {
    pub fn add_to(&mut self, bed: Bed, frames: &mut [Vec2]) {
        self.0
            .take_if(|(playing, _)| !Arc::ptr_eq(&playing.0, &bed.0));
        let (_, generator) = self.0.get_or_insert_with(|| (bed.clone(), bed.0()));
        generator.add_to(frames);
    }
}
