//! Says which part of the world a window of any shape shows.

use bevy::prelude::*;

use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::{SIDE_MARGIN, WORLD};
use crate::shell::viewport::{Framing, Viewport};

/// A window taller than this shows less of the sides, and not more sky.
const MAX_VISIBLE_HEIGHT: f32 = 1100.0;
/// The share of a tall window's extra height that goes below the landscape.
const EXTRA_BELOW: f32 = 0.12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(SCENE), |mut viewport: ResMut<Viewport>| {
        viewport.framing = Framing::Custom(visible_in);
    });
}

fn visible_in(window: Vec2) -> Rect {
    let aspect = window.x / window.y;
    let widest = WORLD.x + 2.0 * SIDE_MARGIN;
    let height = (WORLD.x / aspect)
        .clamp(WORLD.y, MAX_VISIBLE_HEIGHT)
        .min(widest / aspect);
    let corner = vec2(
        (WORLD.x - height * aspect) / 2.0,
        (WORLD.y - height) * EXTRA_BELOW,
    );
    Rect::from_corners(corner, corner + vec2(height * aspect, height))
}
