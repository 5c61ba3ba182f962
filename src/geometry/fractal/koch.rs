//! The Koch curve, and the snowflake made in two ways.
//!
//! Points are `[x, y]` with y up. The curve runs from (0, 0) to (1, 0), and the snowflake's first
//! triangle stands on that side. Everything is made as it is asked for, in little memory.
//!
//! ```
//! use thunderhead::geometry::koch;
//!
//! assert_eq!(koch::curve(2).count(), 16 + 1);
//! assert_eq!(koch::snowflake(1).count(), 12); // a hexagram
//! assert_eq!(koch::snowflake_triangles(3).count(), 1 + 3 + 12 + 48);
//! ```

use glam::I64Vec2;

use super::lattice::{self, Piece, turn_left};

/// How many times shorter the sides get at each step.
pub(crate) const SCALE: i64 = 3;

/// The sides of the first triangle. They go clockwise, so that left is outward.
pub(crate) const SNOWFLAKE_SIDES: [Piece; 3] = [
    Piece::new(I64Vec2::ZERO, I64Vec2::Y),
    Piece::new(I64Vec2::Y, I64Vec2::new(1, -1)),
    Piece::new(I64Vec2::X, I64Vec2::NEG_X),
];

/// Returns the 4ⁿ + 1 corners of the curve after n = `depth` steps, from left to right.
///
/// # Panics
///
/// If `depth` is above 32.
pub fn curve(depth: u32) -> impl Iterator<Item = [f64; 2]> {
    corners(&[Piece::FIRST], depth).chain([[1.0, 0.0]])
}

/// Returns the 3·4ⁿ corners of the snowflake after replacing segments n = `depth` times, clockwise.
///
/// # Panics
///
/// If `depth` is above 32.
pub fn snowflake(depth: u32) -> impl Iterator<Item = [f64; 2]> {
    corners(&SNOWFLAKE_SIDES, depth)
}

/// Returns the 4ⁿ triangles that tile the same snowflake, largest first, with corners anticlockwise.
///
/// # Panics
///
/// If `depth` is above 32.
pub fn snowflake_triangles(depth: u32) -> impl Iterator<Item = [[f64; 2]; 3]> {
    let steps: Vec<f64> = (1..=depth)
        .map(|n| lattice::step_length(SCALE, n))
        .collect();
    let added = (0..).zip(steps).flat_map(|(level, step)| {
        lattice::descendants(&SNOWFLAKE_SIDES, split, level)
            .map(move |side| bump(side).triangle(step))
    });
    std::iter::once(Piece::FIRST.triangle(1.0)).chain(added)
}

fn corners(sides: &[Piece], depth: u32) -> impl Iterator<Item = [f64; 2]> + use<> {
    let step = lattice::step_length(SCALE, depth);
    lattice::descendants(sides, split, depth).map(move |side| lattice::point(side.start, step))
}

/// Returns the four sides that replace one, on the next lattice.
#[inline]
pub(crate) fn split(piece: Piece) -> [Piece; 4] {
    let [foot, far_foot, peak] = bump(piece).corners();
    [
        Piece::new(foot - piece.side, piece.side),
        Piece::new(foot, turn_left(piece.side)),
        Piece::new(peak, far_foot - peak),
        Piece::new(far_foot, piece.side),
    ]
}

/// Returns the triangle on the middle third of a side, on the next lattice.
#[inline]
pub(crate) fn bump(piece: Piece) -> Piece {
    Piece::new(piece.start * SCALE + piece.side, piece.side)
}
