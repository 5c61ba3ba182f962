//! A figure made of smaller copies of itself. Generators, cells and an IFS all reduce to this.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2};

use super::similarity::{shrinks, singular_values};
use super::walk::{Extent, PieceTree, PlacedPiece, Role, bounds_of};

/// A figure's outline is approximated by its farthest points in this many directions.
const DIRECTIONS: usize = 24;
const MAX_ROUNDS: usize = 100;
/// The approximate outline lies a little within the true one, so its box is enlarged by this factor.
const OUTLINE_MARGIN: f64 = 1.08;

/// The placement of one copy within its parent.
#[derive(Clone, Copy)]
pub(super) struct CopyMap {
    pub map: DAffine2,
    pub is_reversed: bool,
    /// The copy's part of the whole. The shares of all copies add up to 1.
    pub share: f64,
}

#[derive(Clone)]
pub(crate) struct Copies {
    roots: Vec<DAffine2>,
    maps: Vec<CopyMap>,
    /// The farthest points that any step of one root reaches. It is empty if the steps are unbounded.
    outline: Vec<DVec2>,
    centre: DVec2,
    half_size: DVec2,
    /// The width of a cell as a share of its parent's, if the copies are cells.
    cell_share: Option<f64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    place: DAffine2,
    is_reversed: bool,
    steps_left: u32,
    /// The share of the whole figure that comes before this piece.
    along: f64,
    share: f64,
}

impl Copies {
    /// Creates a figure whose step 0 shows the corners in `shape` at each of the `roots`.
    pub(super) fn new(roots: Vec<DAffine2>, maps: Vec<CopyMap>, shape: &[DVec2]) -> Self {
        let affine = Vec::from_iter(maps.iter().map(|copy| copy.map));
        let outline = match affine
            .iter()
            .all(|map| shrinks(singular_values(map.matrix2)[0]))
        {
            true => outline_of(&affine, shape),
            false => Vec::new(),
        };
        let (low, high) = bounds_of(outline.iter().copied()).unwrap_or_default();
        Self {
            roots,
            maps,
            outline,
            centre: low.midpoint(high),
            half_size: (high - low) / 2.0 * OUTLINE_MARGIN,
            cell_share: None,
        }
    }

    /// Creates a figure whose copies are cells of `shape`, on a grid with `across` to a side.
    pub(super) fn of_cells(maps: Vec<CopyMap>, shape: &[DVec2], across: usize) -> Self {
        let (low, high) = bounds_of(shape.iter().copied()).unwrap_or_default();
        Self {
            roots: vec![DAffine2::IDENTITY],
            maps,
            outline: shape.into(),
            centre: low.midpoint(high),
            half_size: (high - low) / 2.0,
            cell_share: Some(1.0 / across as f64),
        }
    }

    /// Returns the box around all steps, if the copies shrink.
    pub fn bounds(&self) -> Option<(DVec2, DVec2)> {
        let placed = |&root: &DAffine2| {
            (self.outline.iter()).map(move |&point| root.transform_point2(point))
        };
        bounds_of(self.roots.iter().flat_map(placed))
    }

    pub fn count(&self, depth: u32) -> f64 {
        self.roots.len() as f64 * (self.maps.len() as f64).powi(depth as i32)
    }

    pub fn first_pieces(&self, depth: u32) -> Vec<Piece> {
        let share = 1.0 / self.roots.len() as f64;
        let piece = |(index, &place)| Piece {
            place,
            is_reversed: false,
            steps_left: depth,
            along: index as f64 * share,
            share,
        };
        self.roots.iter().enumerate().map(piece).collect()
    }
}

impl PieceTree for Copies {
    type Piece = Piece;

    fn cost(&self, piece: &Piece) -> Option<usize> {
        (piece.steps_left > 0).then_some(self.maps.len())
    }

    fn split(&self, piece: &Piece, mut take: impl FnMut(Piece)) {
        let (mut along, count) = (piece.along, self.maps.len());
        for index in 0..count {
            let copy = match piece.is_reversed {
                true => &self.maps[count - 1 - index],
                false => &self.maps[index],
            };
            let share = piece.share * copy.share;
            take(Piece {
                place: piece.place * copy.map,
                is_reversed: piece.is_reversed != copy.is_reversed,
                steps_left: piece.steps_left - 1,
                along,
                share,
            });
            along += share;
        }
    }

    fn extent(&self, piece: &Piece) -> Extent {
        let half_size = match self.outline.is_empty() {
            true => DVec2::INFINITY,
            false => piece.place.matrix2.abs() * self.half_size,
        };
        Extent {
            centre: piece.place.transform_point2(self.centre),
            half_size,
            detail: (self.cell_share)
                .map_or(half_size.max_element(), |share| 2.0 * half_size.x * share),
        }
    }

    fn placed(&self, piece: &Piece, role: Role) -> PlacedPiece {
        PlacedPiece {
            place: piece.place,
            is_reversed: piece.is_reversed,
            tint: piece.along + piece.share / 2.0,
            share: piece.share,
            role,
        }
    }
}

/// Returns the farthest points among `shape`, its copies, their copies and so on.
pub(super) fn outline_of(maps: &[DAffine2], shape: &[DVec2]) -> Vec<DVec2> {
    let directions: [DVec2; DIRECTIONS] =
        std::array::from_fn(|index| DVec2::from_angle(TAU * index as f64 / DIRECTIONS as f64));
    let mut farthest = [shape[0]; DIRECTIONS];
    let mut candidates = shape.to_vec();
    for _ in 0..MAX_ROUNDS {
        let mut found = Vec::new();
        for (best, direction) in farthest.iter_mut().zip(directions) {
            let before = *best;
            for &point in &candidates {
                if (point - *best).dot(direction) > 1e-6 {
                    *best = point;
                }
            }
            // In the first round, the starting point counts as newly found too.
            if (*best != before || candidates == shape) && !found.contains(best) {
                found.push(*best);
            }
        }
        let copies = |&point| maps.iter().map(move |map| map.transform_point2(point));
        candidates = found.iter().flat_map(copies).collect();
    }
    farthest.into()
}
