//! The Sierpinski triangle, made in three ways.
//!
//! Points are `[x, y]` with y up. The first triangle stands on the side from (0, 0) to (1, 0),
//! and corners go anticlockwise. Everything is made as it is asked for, in little memory.
//!
//! ```
//! use thunderhead::geometry::sierpinski;
//!
//! assert_eq!(sierpinski::by_midpoints(4).count(), 81);
//! assert_eq!(sierpinski::by_pascal(4).count(), 81);
//! assert!(sierpinski::chaos_game(7).take(1000).all(|[_, y]| y >= 0.0));
//! ```

use glam::{DVec2, I64Vec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::lattice::{self, Piece};

/// How many times smaller the triangles get at each step.
pub(crate) const SCALE: i64 = 2;

/// Returns the 3ⁿ triangles left after joining midpoints and dropping the middle, n = `depth` times.
///
/// # Panics
///
/// If `depth` is above 32.
pub fn by_midpoints(depth: u32) -> impl Iterator<Item = [[f64; 2]; 3]> {
    let step = lattice::step_length(SCALE, depth);
    lattice::descendants(&[Piece::FIRST], split, depth).map(move |piece| piece.triangle(step))
}

/// Returns a triangle for each odd number in the first 2ⁿ rows of Pascal's triangle, n = `depth`.
///
/// # Panics
///
/// If `depth` is above 32.
pub fn by_pascal(depth: u32) -> impl Iterator<Item = [[f64; 2]; 3]> {
    let step = lattice::step_length(SCALE, depth);
    let rows = 1 << depth;
    pascal_rows().zip(0..rows).flat_map(move |(numbers, row)| {
        (numbers.into_iter().zip(0..))
            .filter(|(number, _)| number % 2 == 1)
            .map(move |(_, column)| pascal_piece(rows, row, column).triangle(step))
    })
}

/// Returns an endless run of points, each halfway from the last to a corner chosen at random.
///
/// The game begins on a corner, so every point lies on the figure.
pub fn chaos_game(seed: u64) -> impl Iterator<Item = [f64; 2]> {
    let corners = Piece::FIRST.triangle(1.0).map(DVec2::from);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut point = corners[0];
    std::iter::repeat_with(move || {
        point = point.midpoint(corners[rng.random_range(0..3_u32) as usize]);
        point.into()
    })
}

/// Returns the three corner triangles of a piece, on the next lattice.
#[inline]
pub(crate) fn split(piece: Piece) -> [Piece; 3] {
    (piece.corners()).map(|corner| Piece::new(piece.start + corner, piece.side))
}

/// Returns the rows of Pascal's triangle. Past row 67 the sums wrap, which keeps them odd or even.
pub(crate) fn pascal_rows() -> impl Iterator<Item = Vec<u64>> {
    std::iter::successors(Some(vec![1_u64]), |above| {
        let sums = above.windows(2).map(|pair| pair[0].wrapping_add(pair[1]));
        Some([1].into_iter().chain(sums).chain([1]).collect())
    })
}

/// Returns the place of a number in a Pascal's triangle that is `rows` high.
pub(crate) fn pascal_piece(rows: i64, row: i64, column: i64) -> Piece {
    Piece::new(I64Vec2::new(column, rows - 1 - row), I64Vec2::X)
}
