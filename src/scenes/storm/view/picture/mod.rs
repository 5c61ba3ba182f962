//! The storm's picture. Meshes are made once, and shaders add the light, mist, water and sway.

mod bolts;
mod clouds;
mod fire;
mod grid;
mod land;
mod light_map;
mod material;
mod palette;
mod particles;
mod rain;
mod studio;
mod textures;
mod trees;

use bevy::prelude::*;

use crate::scenes::storm::SCENE;

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Picture::Build, Picture::Animate, Picture::Light)
            .chain()
            .run_if(in_state(SCENE)),
    )
    .add_plugins((
        material::plugin,
        studio::plugin,
        land::plugin,
        clouds::plugin,
        trees::plugin,
        bolts::plugin,
        light_map::plugin,
        fire::plugin,
        rain::plugin,
        super::lake_board::picture_plugin,
    ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Picture {
    /// Gives new model entities their meshes.
    Build,
    Animate,
    /// Hands the light of the moment to the materials.
    Light,
}
