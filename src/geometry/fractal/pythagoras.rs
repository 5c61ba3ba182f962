//! The Pythagoras tree: on each square stands a right triangle, and on each of its legs a square.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec2};

pub(crate) const ANGLE_DEGREES: RangeInclusive<f32> = 15.0..=75.0;
pub(crate) const MAX_DEPTH: u32 = 14;
pub(super) const BOX_HEIGHT: f64 = 2.0 / 3.0;

/// A square of the tree, given by the ends of the side that it stands on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    pub left: Vec2,
    pub right: Vec2,
    /// The step that adds the square. The trunk has level 0.
    pub level: u32,
}

impl Square {
    /// Returns the vector from the side that the square stands on to the opposite one.
    pub fn rise(&self) -> Vec2 {
        (self.right - self.left).perp()
    }

    pub fn foot(&self) -> Vec2 {
        self.left.midpoint(self.right)
    }

    pub fn corners(&self) -> [Vec2; 4] {
        [
            self.left,
            self.right,
            self.right + self.rise(),
            self.left + self.rise(),
        ]
    }

    fn children(&self, angle: f32) -> [Self; 2] {
        let [.., right, left] = self.corners();
        let apex = left + Vec2::from_angle(angle).rotate(right - left) * angle.cos();
        let level = self.level + 1;
        [
            Self {
                left,
                right: apex,
                level,
            },
            Self {
                left: apex,
                right,
                level,
            },
        ]
    }
}

/// Returns the 2^(order + 1) − 1 squares, level by level, on a trunk of side 1 that stands on the origin.
///
/// `angle` is each triangle's left angle, in radians.
pub(crate) fn squares(order: u32, angle: f32) -> Vec<Square> {
    let mut squares = vec![Square {
        left: Vec2::new(-0.5, 0.0),
        right: Vec2::new(0.5, 0.0),
        level: 0,
    }];
    for parent in 0..(1 << order) - 1 {
        squares.extend(squares[parent].children(angle));
    }
    squares
}

/// Returns each square's level and corners, anticlockwise from its foot, fitted into a box of width 1.
pub(crate) fn fitted_squares(
    angle_degrees: f32,
    depth: u32,
) -> impl Iterator<Item = (u32, [DVec2; 4])> {
    // The box is fitted to the deepest tree, so that a growing one stays where it is.
    let squares = squares(MAX_DEPTH, angle_degrees.to_radians());
    let corners = squares.iter().flat_map(|square| square.corners());
    let (low, high) = corners.fold((Vec2::ZERO, Vec2::ZERO), |(low, high), corner| {
        (low.min(corner), high.max(corner))
    });
    let size = DVec2::new(1.0, BOX_HEIGHT);
    let scale = (size / (high - low).as_dvec2()).min_element();
    let place = move |corner: Vec2| size / 2.0 + (corner - low.midpoint(high)).as_dvec2() * scale;
    (squares.into_iter())
        .take_while(move |square| square.level <= depth)
        .map(move |square| (square.level, square.corners().map(place)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_has_the_area_of_the_trunk_as_pythagoras_says() {
        for angle in [0.4, std::f32::consts::FRAC_PI_4, 1.0] {
            let squares = squares(6, angle);
            assert_eq!(squares.len(), 127);
            for level in squares.chunk_by(|a, b| a.level == b.level) {
                let area: f32 = level
                    .iter()
                    .map(|square| square.rise().length_squared())
                    .sum();
                assert!((area - 1.0).abs() < 1e-4);
            }
        }
    }
}
