//! The part of the board that is in view, and the conversion between window pixels and cells.
//!
//! Positions are fixed-point numbers, and only differences between them become floats, so a click
//! is as exact a trillion cells from the origin as beside it.

use std::ops::RangeInclusive;

use bevy::math::{DMat2, DVec2};
use bevy::prelude::{Component, Rect as PixelRect, Vec2};

use super::CellPosition;
use crate::automaton::Rect;

const FRACTION_BITS: u32 = 32;
const ONE_CELL: f64 = (1_u64 << FRACTION_BITS) as f64;
/// The zoom runs from the whole coordinate range in 256 pixels to a few cells in the window.
const CELL_PX: RangeInclusive<f64> = 1.0 / (1_u64 << 55) as f64..=128.0;
/// Cells smaller than this have no entities, and are drawn as a density map.
const CLOSE_CELL_PX: f64 = 2.5;

/// Maps the board's axes to the window's, for hexagons. Each row lies half a cell left of the one
/// above, so a cell touches its north-west and south-east neighbours, and not the other diagonal.
const HEXAGONAL: DMat2 = DMat2::from_cols_array(&[1.0, 0.0, -0.5, 0.866_025_403_784_438_6]);

/// A point on one axis of the board, in units of 2^-32 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Coordinate(i128);

impl Coordinate {
    fn of_cell(cell: i64) -> Self {
        Self(i128::from(cell) << FRACTION_BITS)
    }

    /// Adds a distance, stopping at the ends of the coordinate range.
    fn plus(self, cells: f64) -> Self {
        let moved = Self(self.0.saturating_add((cells * ONE_CELL).round() as i128));
        let end = Self::of_cell(Rect::EVERYTHING.right() + 1);
        moved.clamp(Self::of_cell(Rect::EVERYTHING.x), Self(end.0 - 1))
    }

    fn minus(self, other: Self) -> f64 {
        (self.0 - other.0) as f64 / ONE_CELL
    }

    fn cell(self) -> i64 {
        (self.0 >> FRACTION_BITS) as i64
    }
}

/// Writes the coordinate in decimals, with every digit of the whole part exact.
impl std::fmt::Display for Coordinate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        let fraction = format!("{:.10}", f64::from(size as u32) / ONE_CELL);
        let digits = fraction[2..].trim_end_matches('0');
        write!(f, "{sign}{}.{digits:0<1}", size >> FRACTION_BITS)
    }
}

/// The position and zoom at which the board is seen. It is a component of the board entity.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct BoardCamera {
    /// The part of the window that shows the board, in logical pixels from the top left.
    pub area: PixelRect,
    /// The board position in the middle of the area.
    centre: [Coordinate; 2],
    cell_px: f64,
    pub is_hexagonal: bool,
}

impl BoardCamera {
    /// Makes a camera that is centred on the origin.
    pub fn new(area: PixelRect, cell_px: f64) -> Self {
        Self {
            area,
            centre: Default::default(),
            cell_px,
            is_hexagonal: false,
        }
    }

    /// Returns the side of a cell, in logical pixels.
    pub fn cell_px(&self) -> f64 {
        self.cell_px
    }

    /// Returns whether cells are large enough to be shown one by one.
    pub fn is_close(&self) -> bool {
        self.cell_px >= CLOSE_CELL_PX
    }

    pub fn set_cell_px(&mut self, cell_px: f64) {
        self.cell_px = cell_px.clamp(*CELL_PX.start(), *CELL_PX.end());
    }

    /// Returns the map from the board's axes to the window's, before the zoom.
    pub fn axes(&self) -> DMat2 {
        if self.is_hexagonal {
            HEXAGONAL
        } else {
            DMat2::IDENTITY
        }
    }

    pub fn position_at(&self, pixel: Vec2) -> [Coordinate; 2] {
        let cells = self.axes().inverse() * (pixel - self.area.center()).as_dvec2() / self.cell_px;
        [self.centre[0].plus(cells.x), self.centre[1].plus(cells.y)]
    }

    pub fn cell_at(&self, pixel: Vec2) -> CellPosition {
        let position = self.position_at(pixel);
        let within =
            DVec2::from(position.map(|along| along.minus(Coordinate::of_cell(along.cell()))));
        // A hexagon holds the points nearest to its centre, so it overlaps the squares beside it.
        let distance = |step: &DVec2| (HEXAGONAL * (*step + 0.5 - within)).length();
        let steps = [
            DVec2::ZERO,
            DVec2::X,
            DVec2::Y,
            DVec2::NEG_X,
            DVec2::NEG_Y,
            DVec2::ONE,
            DVec2::NEG_ONE,
        ];
        let nearest = steps
            .into_iter()
            .filter(|_| self.is_hexagonal)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let step = nearest.unwrap_or_default();
        (
            position[0].plus(step.x).cell(),
            position[1].plus(step.y).cell(),
        )
    }

    /// Returns the pixel of a cell's top left corner.
    pub fn corner_of(&self, (x, y): CellPosition) -> DVec2 {
        let cells = self.cells_to([x, y].map(Coordinate::of_cell));
        self.area.center().as_dvec2() + self.axes() * cells * self.cell_px
    }

    /// Returns the pixels of the area's corners, clockwise from the top left.
    pub fn corners_of(&self, area: Rect) -> [Vec2; 4] {
        let (right, bottom) = (area.right() + 1, area.bottom() + 1);
        [
            (area.x, area.y),
            (right, area.y),
            (right, bottom),
            (area.x, bottom),
        ]
        .map(|corner| self.corner_of(corner).as_vec2())
    }

    pub fn pixels_of(&self, area: Rect) -> PixelRect {
        let [top_left, top_right, _, bottom_left] = self.corners_of(area);
        PixelRect {
            min: top_left.with_x(bottom_left.x),
            max: top_right.with_y(bottom_left.y),
        }
    }

    /// Returns a rectangle around all cells that are at least partly in view.
    pub fn visible(&self) -> Rect {
        const EPSILON_PX: f32 = 1.0 / 256.0;
        let margin = if self.is_hexagonal {
            self.cell_px as f32
        } else {
            0.0
        };
        Rect::spanning(
            self.cell_at(self.area.min - margin),
            self.cell_at(self.area.max - EPSILON_PX + margin),
        )
    }

    /// Moves the board across the window by `pixels`.
    pub fn pan(&mut self, pixels: Vec2) {
        self.centre = self.position_at(self.area.center() - pixels);
    }

    /// Zooms by `factor`, keeping the position under `pixel` where it is.
    pub fn zoom(&mut self, pixel: Vec2, factor: f64) {
        self.centre = self.position_at(pixel);
        self.set_cell_px(self.cell_px * factor);
        self.pan(pixel - self.area.center());
    }

    pub fn centre_on(&mut self, area: Rect) {
        let middle = |first, length: u64| {
            Coordinate(Coordinate::of_cell(first).0 + (i128::from(length) << (FRACTION_BITS - 1)))
        };
        self.centre = [middle(area.x, area.width), middle(area.y, area.height)];
    }

    /// Returns the cell size at which `area` just fits into `room` pixels.
    pub fn cell_px_to_fit(&self, area: Rect, room: Vec2) -> f64 {
        let size = self.axes().abs() * DVec2::new(area.width as f64, area.height as f64);
        (room.as_dvec2() / size).min_element()
    }

    /// Returns the camera `share` of the way to `goal`. A point that both cameras show at the same
    /// pixel stays there.
    pub fn towards(&self, goal: &Self, share: f64) -> Self {
        const NEGLIGIBLE_PX: f64 = 0.25;
        let (zoom, away) = (self.cell_px / goal.cell_px, self.cells_to(goal.centre));
        let zoom_px = zoom.ln().abs() * f64::from(goal.area.half_size().length());
        if share >= 1.0 || zoom_px + away.length() * goal.cell_px < NEGLIGIBLE_PX {
            return *goal;
        }
        // Cells per pixel change by equal ratios, and the centre moves in step with them.
        let part = zoom.powf(share);
        let moved = if zoom_px < NEGLIGIBLE_PX {
            share
        } else {
            (part - 1.0) / (zoom - 1.0)
        };
        let centre = [0, 1].map(|axis| self.centre[axis].plus(away[axis] * moved));
        Self {
            centre,
            cell_px: self.cell_px / part,
            ..*goal
        }
    }

    fn cells_to(&self, position: [Coordinate; 2]) -> DVec2 {
        DVec2::from([0, 1].map(|axis| position[axis].minus(self.centre[axis])))
    }
}

#[cfg(test)]
mod tests {
    use bevy::prelude::vec2;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn a_zoom_and_the_glide_to_it_keep_the_point_under_the_pointer(
            x in -(1_i64 << 61)..1 << 61,
            pixel in (0.0..1280.0_f32, 0.0..720.0_f32),
            factor in 0.01..10.0,
            share in 0.0..1.0,
        ) {
            let pixel = Vec2::from(pixel);
            let mut before = BoardCamera::new(PixelRect::from_corners(Vec2::ZERO, vec2(1280.0, 720.0)), 8.0);
            before.centre_on(Rect::new(x, -x, 3, 3));
            let mut after = before;
            after.zoom(pixel, factor);
            for camera in [after, before.towards(&after, share)] {
                let drift = camera.cells_to(camera.position_at(pixel)) - camera.cells_to(before.position_at(pixel));
                prop_assert!(drift.length() * camera.cell_px < 0.1);
            }
        }
    }

    #[test]
    fn the_six_hexagons_around_a_cell_are_its_neighbours() {
        let mut camera = BoardCamera::new(
            PixelRect::from_corners(Vec2::ZERO, vec2(200.0, 200.0)),
            20.0,
        );
        camera.is_hexagonal = true;
        camera.centre_on(Rect::new(0, 0, 1, 1));
        let around = |radius: f32| {
            [0, 1, 2, 3, 4, 5].map(|sixth| {
                camera.cell_at(
                    100.0 + radius * Vec2::from_angle(sixth as f32 * std::f32::consts::FRAC_PI_3),
                )
            })
        };
        assert_eq!(around(9.9), [(0, 0); 6]);
        assert_eq!(
            around(10.1),
            [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]
        );
    }

    #[test]
    fn coordinates_print_exactly() {
        let far = Coordinate::of_cell(-4_000_000_000_000_000_001);
        assert_eq!(far.plus(-0.25).to_string(), "-4000000000000000001.25");
        assert_eq!(Coordinate::of_cell(3).to_string(), "3.0");
    }
}
