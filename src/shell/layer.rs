//! What is drawn over what. No other file writes a z.

use bevy::prelude::*;
use serde::Serialize;

const LAYER_THICKNESS: f32 = 10.0;
/// The share of a layer's thickness that [`Depth`] spans. The rest is a gap before the next layer.
const DEPTH_SHARE: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, set_z.before(TransformSystems::Propagate));
}

/// The layers of a picture, from back to front.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[require(Transform, Depth)]
pub(crate) enum Layer {
    /// The sky, or any other scene's backdrop.
    Sky,
    DistantLightning,
    Mountains,
    Lake,
    /// A Life board, a maze, a figure or a table.
    Board,
    /// Land that stands in the water or on the plain, nearer than the horizon.
    Islands,
    Shore,
    Trees,
    /// What moves on a board: players, enemies, cards.
    Pieces,
    /// Fire, sparks and smoke.
    Fire,
    Lightning,
    Rain,
    Clouds,
}

/// The place within a layer, from 0 at its back to 1 at its front.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(crate) struct Depth(pub f32);

impl Layer {
    fn z(self, depth: Depth) -> f32 {
        (f32::from(self as u8) + DEPTH_SHARE * depth.0.clamp(0.0, 1.0)) * LAYER_THICKNESS
    }
}

fn set_z(
    mut layered: Query<
        (&Layer, &Depth, &mut Transform),
        Or<(Changed<Layer>, Changed<Depth>, Changed<Transform>)>,
    >,
) {
    for (layer, depth, transform) in &mut layered {
        transform
            .map_unchanged(|transform| &mut transform.translation.z)
            .set_if_neq(layer.z(*depth));
    }
}
