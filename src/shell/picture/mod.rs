//! What the scenes' pictures share. None of it runs without a renderer.

mod camera;
pub(crate) mod cover;
pub(crate) mod ink;
pub(super) mod readiness;
pub(crate) mod shader;
pub(crate) mod strokes;
pub(crate) mod texture;
pub(crate) mod vista;

use bevy::prelude::*;
use bevy_prototype_lyon::plugin::ShapePlugin;

pub(super) fn plugin(app: &mut App) {
    // What other shaders import.
    shader::embed_shaders!(
        app,
        "cover",
        "palette",
        "pixel",
        "plain_sky",
        "shapes",
        "stroke"
    );
    app.add_plugins((
        ShapePlugin,
        camera::plugin,
        readiness::plugin,
        ink::plugin,
        vista::plugin,
    ));
}
