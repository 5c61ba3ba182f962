//! Says which part of the world a window of any shape shows.

use bevy::prelude::*;

use super::landscape::ShowLandscape;
use crate::scenes::storm::model::{SIDE_MARGIN, WORLD};
use crate::shell::viewport::{Framing, Viewport};

/// What a tall window shows above and below the usual picture.
struct TallWindow {
    /// A window that is taller than this shows less of the sides, and no more sky.
    max_height: f32,
    /// The share of the extra height that goes to the meadow.
    below: f32,
}

/// The land fills a tall window, so that its upper third is not empty sky.
const LIT: TallWindow = TallWindow {
    max_height: 780.0,
    below: 0.95,
};
const CLASSIC: TallWindow = TallWindow {
    max_height: 1100.0,
    below: 0.12,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(frame);
}

fn frame(shown: On<ShowLandscape>, mut viewport: ResMut<Viewport>) {
    viewport.framing = match shown.0.is_classic() {
        true => Framing::Custom(|window| visible_in(window, CLASSIC)),
        false => Framing::Custom(|window| visible_in(window, LIT)),
    };
}

fn visible_in(window: Vec2, tall: TallWindow) -> Rect {
    let aspect = window.x / window.y;
    let widest = WORLD.x + 2.0 * SIDE_MARGIN;
    let height = (WORLD.x / aspect)
        .clamp(WORLD.y, tall.max_height)
        .min(widest / aspect);
    // A very wide window shows less than the world's height, and crops the sky more than the land.
    let below = if height > WORLD.y {
        tall.below
    } else {
        CLASSIC.below
    };
    let corner = vec2(
        (WORLD.x - height * aspect) / 2.0,
        (WORLD.y - height) * below,
    );
    Rect::from_corners(corner, corner + vec2(height * aspect, height))
}
