//! The Pythagoras tree: on each square stands a right triangle, and on each of its legs a square.

use glam::Vec2;

/// A square, by the ends of the side that it stands on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    pub left: Vec2,
    pub right: Vec2,
    /// 0 for the trunk.
    pub level: u32,
}

impl Square {
    /// From the side that it stands on to the opposite one.
    pub fn rise(&self) -> Vec2 {
        (self.right - self.left).perp()
    }

    #[cfg(feature = "game")]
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

/// The 2^(order + 1) − 1 squares, level by level, on a trunk of side 1 that stands on the origin.
///
/// `angle` is the triangle's left one, in radians.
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
