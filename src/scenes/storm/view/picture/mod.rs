//! The storm's picture. Meshes are made once, and shaders add the light, mist, water and sway.

mod assets;
mod bolts;
pub(crate) mod cloud_shapes;
mod clouds;
mod fire;
mod grass;
mod grid;
mod lake;
mod lake_board;
mod light_map;
mod material;
mod palette;
mod particles;
mod rain;
mod ridges;
mod sky;
mod textures;
mod trees;

use bevy::prelude::*;

use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::terrain::Terrain;
use crate::scenes::storm::model::{SIDE_MARGIN, WORLD};

/// All that any window can see.
const SCENERY: Rect = Rect {
    min: vec2(-SIDE_MARGIN, -60.0),
    max: vec2(WORLD.x + SIDE_MARGIN, 1080.0),
};
/// A mesh reaches this far past the terrain's edge, which the shader then smooths.
const FRINGE: f32 = 3.0;

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Picture::Build, Picture::Animate, Picture::Light)
            .chain()
            .run_if(in_state(SCENE)),
    )
    .add_plugins((
        material::plugin,
        assets::plugin,
        sky::plugin,
        ridges::plugin,
        lake::plugin,
        grass::plugin,
        clouds::plugin,
        trees::plugin,
        bolts::plugin,
        light_map::plugin,
        fire::plugin,
        rain::plugin,
        lake_board::plugin,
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

fn is_reshaped(changed: Query<(), Changed<Terrain>>) -> bool {
    !changed.is_empty()
}
