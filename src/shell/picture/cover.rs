//! Lets one shader draw over the whole window. See `cover.wgsl`.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::sprite_render::Material2d;

use crate::shell::layer::Layer;
use crate::shell::window::MainCamera;

/// Covers the window with `material`, wherever the camera looks.
pub(crate) fn window<M: Material2d>(
    meshes: &mut Assets<Mesh>,
    material: Handle<M>,
) -> impl Bundle + use<M> {
    (
        Mesh2d(meshes.add(Rectangle::new(2.0, 2.0))),
        MeshMaterial2d(material),
        NoFrustumCulling,
        Layer::Board,
    )
}

/// Tells whether this frame is drawn. A script that only takes a screenshot draws just the last
/// ones.
pub(crate) fn is_drawn(camera: Single<&Camera, With<MainCamera>>) -> bool {
    camera.is_active
}
