//! The triangular lattice on which the Sierpinski and Koch figures have whole-number corners.
//!
//! A point (i, j) lies i steps along the x axis and j steps along the line 60° above it. Each
//! level of a figure has a lattice two or three times finer than the last, so nothing is rounded.

use glam::{DVec2, I64Vec2};

/// The height of an equilateral triangle of side 1, √3 / 2.
pub(crate) const TRIANGLE_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// The greatest depth. Koch's coordinates reach 3^depth, which must fit the 53 bits of an `f64`.
const MAX_DEPTH: u32 = 32;

/// A side one lattice step long. It also stands for the equilateral triangle on its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) start: I64Vec2,
    pub(crate) side: I64Vec2,
}

impl Piece {
    /// The side from (0, 0) to (1, 0).
    pub(crate) const FIRST: Self = Self::new(I64Vec2::ZERO, I64Vec2::X);

    pub(crate) const fn new(start: I64Vec2, side: I64Vec2) -> Self {
        Self { start, side }
    }

    /// Returns the corners of the piece's triangle, anticlockwise from the start.
    #[inline]
    pub(crate) fn corners(self) -> [I64Vec2; 3] {
        [I64Vec2::ZERO, self.side, turn_left(self.side)].map(|step| self.start + step)
    }

    /// Returns the piece's triangle in the plane, on a lattice whose step is `step_length`.
    pub(crate) fn triangle(self, step_length: f64) -> [[f64; 2]; 3] {
        self.corners().map(|corner| point(corner, step_length))
    }

    /// Returns the triangles that tile the piece's own, on a lattice that is `scale` times finer.
    #[cfg(feature = "game")]
    pub(crate) fn tiles(self, scale: i64) -> impl Iterator<Item = Self> {
        let (along, up) = (self.side, turn_left(self.side));
        let places = (0..scale).flat_map(move |i| (0..scale - i).map(move |j| (i, j)));
        places.flat_map(move |(i, j)| {
            let corner = self.start * scale + along * i + up * j;
            let inverted = (i + j < scale - 1).then(|| Self::new(corner + along + up, -along));
            std::iter::once(Self::new(corner, along)).chain(inverted)
        })
    }
}

/// Turns a step of the lattice by 60°.
#[inline]
pub(crate) fn turn_left(step: I64Vec2) -> I64Vec2 {
    I64Vec2::new(-step.y, step.x + step.y)
}

#[inline]
pub(crate) fn to_plane(lattice: DVec2) -> DVec2 {
    DVec2::new(lattice.x + lattice.y / 2.0, lattice.y * TRIANGLE_HEIGHT)
}

#[cfg(feature = "game")]
pub(crate) fn from_plane(plane: DVec2) -> DVec2 {
    let j = plane.y / TRIANGLE_HEIGHT;
    DVec2::new(plane.x - j / 2.0, j)
}

pub(crate) fn point(lattice: I64Vec2, step_length: f64) -> [f64; 2] {
    (to_plane(lattice.as_dvec2()) * step_length).into()
}

/// Returns the length of a step at `depth`, where each level is `scale` times finer than the last.
pub(crate) fn step_length(scale: i64, depth: u32) -> f64 {
    assert!(depth <= MAX_DEPTH, "the depth may be up to {MAX_DEPTH}");
    1.0 / scale.pow(depth) as f64
}

/// Returns what `split` makes of the `roots` in `depth` rounds, in order, holding only one branch at a time.
pub(crate) fn descendants<const N: usize>(
    roots: &[Piece],
    split: fn(Piece) -> [Piece; N],
    depth: u32,
) -> impl Iterator<Item = Piece> + use<N> {
    let mut pending: Vec<_> = roots.iter().rev().map(|&root| (root, depth)).collect();
    std::iter::from_fn(move || {
        loop {
            let (piece, rounds) = pending.pop()?;
            if rounds == 0 {
                return Some(piece);
            }
            pending.extend(
                split(piece)
                    .into_iter()
                    .rev()
                    .map(|part| (part, rounds - 1)),
            );
        }
    })
}
