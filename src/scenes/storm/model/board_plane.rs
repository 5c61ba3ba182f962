//! How the Life board lies on the water: the one conversion between the world and its flat picture.

use bevy::prelude::*;

use super::land::{Landscape, Water};
use super::terrain::Terrain;
use super::{SIDE_MARGIN, WORLD};
use crate::shell::viewport::Viewport;

/// The side of a cell in the flat picture, and in the world at the near edge.
pub(crate) const CELL_SIDE: f32 = 9.0;
/// How many times as wide a cell is at the near edge as at the far one.
const DEPTH_RATIO: f32 = 2.4;
const NEAR_CELL_WIDTH: f32 = 15.0;
/// How high a row is on average, in the world.
const MEAN_ROW_HEIGHT: f32 = 4.4;
/// In the classic land, the board reaches down into the hollows as far as this y.
const HOLLOW_DEPTH: f32 = 62.0;

#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct BoardPlane {
    /// The part of the world that the board may cover.
    pub world: Rect,
    /// The flat picture, which the board's camera fills, with y down.
    pub flat: Rect,
    /// The point where the board's columns would meet. Without one, the board stands upright and
    /// its flat picture is in the window's pixels.
    pub vanishing: Option<Vec2>,
    /// One world unit at the near edge is this many pixels of the flat picture.
    pub scale: f32,
}

impl BoardPlane {
    pub fn new(landscape: &Landscape, ground: &Terrain, viewport: &Viewport) -> Self {
        let far = landscape.horizon();
        if landscape.water == Water::InHollows {
            let visible = viewport.visible();
            let world = Rect::new(visible.min.x, HOLLOW_DEPTH, visible.max.x, far);
            let [a, b] = [world.min, world.max].map(|corner| viewport.to_pixel(corner));
            return Self {
                world,
                flat: Rect::from_corners(a, b),
                vanishing: None,
                scale: 1.0 / viewport.units_per_pixel(),
            };
        }
        let lowest = ground
            .crest()
            .map(|point| point.y)
            .fold(far - 60.0, f32::min);
        let world = Rect::new(
            -SIDE_MARGIN,
            lowest.max(0.0) - 8.0,
            WORLD.x + SIDE_MARGIN,
            far,
        );
        let scale = CELL_SIDE / NEAR_CELL_WIDTH;
        let rows = (world.height() / MEAN_ROW_HEIGHT).round();
        let size = vec2(world.width() * DEPTH_RATIO * scale, rows * CELL_SIDE);
        Self {
            world,
            flat: Rect::from_center_size(viewport.window() / 2.0, size),
            vanishing: Some(vec2(
                WORLD.x / 2.0,
                far + world.height() / (DEPTH_RATIO - 1.0),
            )),
            scale,
        }
    }

    /// Maps a point of the world to the flat picture. Keep it in step with `lake_board.wgsl`.
    pub fn to_flat(self, at: Vec2) -> Vec2 {
        let Some(vanishing) = self.vanishing else {
            return self.flat.min
                + vec2(at.x - self.world.min.x, self.world.max.y - at.y) * self.scale;
        };
        // The distance is 1 at the near edge. What is n times as far looks n times as small.
        let distance =
            (vanishing.y - self.world.min.y) / (vanishing.y - at.y.min(self.world.max.y + 1.0));
        vec2(
            self.flat.center().x + (at.x - vanishing.x) * distance * self.scale,
            self.flat.max.y - (distance - 1.0) / (DEPTH_RATIO - 1.0) * self.flat.height(),
        )
    }

    pub fn to_world(self, flat: Vec2) -> Vec2 {
        let Some(vanishing) = self.vanishing else {
            let within = (flat - self.flat.min) / self.scale;
            return vec2(self.world.min.x + within.x, self.world.max.y - within.y);
        };
        let distance = 1.0 + (self.flat.max.y - flat.y) / self.flat.height() * (DEPTH_RATIO - 1.0);
        let near = vec2(
            (flat.x - self.flat.center().x) / self.scale,
            self.world.min.y - vanishing.y,
        );
        vanishing + near / distance
    }

    /// Converts a cell's side, usually [`CELL_SIDE`], to pixels of the flat picture.
    pub fn cell_px(self, side: f32) -> f64 {
        f64::from(side * self.vanishing.map_or(self.scale, |_| 1.0))
    }

    /// Returns the size of the part of the flat picture that the usual window shows.
    pub fn room(self) -> Vec2 {
        let width = self
            .vanishing
            .map_or(self.flat.width(), |_| WORLD.x * self.scale * 1.4);
        self.flat.size().with_x(width)
    }
}
