//! How far the picture and the sound have faded out.

use bevy::prelude::*;

use crate::shell::scene::SceneChanged;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fade>()
        .add_observer(|_: On<SceneChanged>, mut fade: ResMut<Fade>| fade.by_scene = 0.0);
}

/// How far the sleep timer and the scene have each faded the game out, from 0 to 1.
#[derive(Resource, Default)]
pub(crate) struct Fade {
    pub(super) by_sleep: f32,
    pub by_scene: f32,
}

impl Fade {
    /// Returns the share of the light and the sound that is left, squared so that it seems to fall
    /// evenly.
    pub fn remaining(&self) -> f32 {
        ((1.0 - self.by_sleep) * (1.0 - self.by_scene)).powi(2)
    }
}
