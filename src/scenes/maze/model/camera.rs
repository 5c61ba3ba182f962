//! Chooses which part of the maze is shown, and how large. Places are in cells, with y down.

use bevy::prelude::*;

use crate::geometry::maze::Layout;

/// The smallest size of a cell, in logical pixels, at which it can still be seen.
const MIN_CELL_PX: f32 = 2.0;
const MAX_CELL_PX: f32 = 72.0;
/// A maze whose cells would be smaller than this is walked close up.
const MIN_WALKED_PX: f32 = 10.0;
/// A masked maze is shown whole down to a smaller cell, since its shape is worth seeing.
const MIN_MASKED_PX: f32 = 6.0;
const CLOSE_UP_PX: f32 = 28.0;
const MARGIN_PX: f32 = 14.0;
/// This much of the top of the free area is left for the status line.
const STATUS_HEIGHT_PX: f32 = 36.0;
const ZOOM_PER_NOTCH: f32 = 1.25;
// The camera and the player's dot ease toward their targets with these time constants.
const CAMERA_S: f32 = 0.16;
const PLAYER_S: f32 = 0.035;

#[derive(Component)]
pub(in crate::scenes::maze) struct MazeCamera {
    /// The box around the maze.
    bounds: Rect,
    start: Vec2,
    min_walked_px: f32,
    /// The place at the middle of the free area.
    centre: Vec2,
    /// The size of a cell, which is zero until the first frame.
    cell_px: f32,
    /// Where the player is shown, a moment behind the steps.
    player: Vec2,
    /// The size of a cell that the player has zoomed to.
    chosen_px: Option<f32>,
    /// The place that the player has dragged to, which holds until the next step.
    chosen_centre: Option<Vec2>,
}

/// Returns the part of the free area that the maze may use.
pub(in crate::scenes::maze) fn room(free_area: Rect) -> Rect {
    Rect::from_corners(free_area.min, free_area.max - Vec2::Y * STATUS_HEIGHT_PX)
}

impl MazeCamera {
    pub fn new(layout: &Layout) -> Self {
        let ((min, max), start) = (layout.bounds(), layout.tiling().centre(layout.start()));
        Self {
            bounds: Rect { min, max },
            start,
            min_walked_px: if layout.is_masked() {
                MIN_MASKED_PX
            } else {
                MIN_WALKED_PX
            },
            centre: Vec2::ZERO,
            cell_px: 0.0,
            player: start,
            chosen_px: None,
            chosen_centre: None,
        }
    }

    pub fn cell_px(&self) -> f32 {
        self.cell_px
    }

    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    pub fn player(&self) -> Vec2 {
        self.player
    }

    /// Returns the place in the maze that a point of the world shows.
    pub fn place_at(&self, free_area: Rect, world: Vec2) -> Vec2 {
        self.centre + (world - room(free_area).center()) * vec2(1.0, -1.0) / self.cell_px
    }

    pub fn to_world(&self, free_area: Rect, place: Vec2) -> Vec2 {
        room(free_area).center() + (place - self.centre) * vec2(1.0, -1.0) * self.cell_px
    }

    pub fn zoom(&mut self, notches: f32, free_area: Rect) {
        let wanted = self.chosen_px.unwrap_or(self.cell_px) * ZOOM_PER_NOTCH.powf(notches);
        self.chosen_px = Some(wanted.clamp(self.whole_px(free_area), MAX_CELL_PX));
    }

    pub fn pan(&mut self, shift_px: Vec2) {
        self.centre -= shift_px * vec2(1.0, -1.0) / self.cell_px.max(MIN_CELL_PX);
        self.chosen_centre = Some(self.centre);
    }

    pub fn return_to_player(&mut self) {
        self.chosen_centre = None;
    }

    /// Eases toward a view of the whole maze or, if that is too small to walk in, of the `walker`.
    pub fn follow(&mut self, walker: Option<Vec2>, free_area: Rect, seconds: f32) {
        let whole_px = self.whole_px(free_area);
        let is_close_up = walker.is_some() && whole_px < self.min_walked_px;
        let cell_px = self
            .chosen_px
            .unwrap_or(if is_close_up { CLOSE_UP_PX } else { whole_px });
        let share = |time_s: f32| {
            if self.cell_px == 0.0 {
                1.0
            } else {
                1.0 - (-seconds / time_s).exp()
            }
        };
        let (camera_share, player_share) = (share(CAMERA_S), share(PLAYER_S));

        let player = walker.unwrap_or(self.start);
        self.player = self.player.lerp(player, player_share);
        self.cell_px = self.cell_px.lerp(cell_px, camera_share);
        // The centre may stray from the middle of the maze only until an edge comes into view.
        let slack = (self.bounds.half_size()
            - (room(free_area).half_size() - MARGIN_PX) / self.cell_px)
            .max(Vec2::ZERO);
        let centre = self
            .centre
            .lerp(self.chosen_centre.unwrap_or(player), camera_share);
        self.centre = centre.clamp(self.bounds.center() - slack, self.bounds.center() + slack);
    }

    /// Returns the size of a cell at which the whole maze fits, within the limits of the zoom.
    fn whole_px(&self, free_area: Rect) -> f32 {
        let fitting =
            ((room(free_area).size() - 2.0 * MARGIN_PX) / self.bounds.size()).min_element();
        // Whole pixels make every wall look the same.
        fitting.floor().clamp(MIN_CELL_PX, MAX_CELL_PX)
    }
}
