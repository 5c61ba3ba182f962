//! A figure that is made of smaller copies of itself. Generators, cells and maps all come to this.

use std::f64::consts::TAU;

use glam::{DAffine2, DMat2, DVec2};

use super::walk::{Mark, Pieces, Reach, Role, bounds_of};
use crate::geometry::fractal::measure::shrinks;

/// The outline of a figure is followed by its farthest point in so many directions.
const DIRECTIONS: usize = 24;
const MOST_ROUNDS: usize = 100;
/// Those points lie a little within the true outline.
const REACH_MARGIN: f64 = 1.08;

/// Where one copy goes.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub map: DAffine2,
    pub is_reversed: bool,
    /// They add up to 1.
    pub share: f64,
}

pub(super) struct Copies {
    roots: Vec<DAffine2>,
    placings: Vec<Placing>,
    /// The farthest points of all steps of one root. Empty if they have no bound.
    outline: Vec<DVec2>,
    centre: DVec2,
    half: DVec2,
    /// Cells show their parts once those are this share of their width.
    cell_share: Option<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    place: DAffine2,
    is_reversed: bool,
    steps_left: u32,
    along: f64,
    share: f64,
}

impl Copies {
    /// `shape` has the corners of what step 0 shows at each of the `roots`.
    pub fn new(roots: Vec<DAffine2>, placings: Vec<Placing>, shape: &[DVec2]) -> Self {
        let maps = Vec::from_iter(placings.iter().map(|placing| placing.map));
        let outline = match maps.iter().all(|map| shrinks(stretches(map.matrix2)[0])) {
            true => outline_of(&maps, shape),
            false => Vec::new(),
        };
        let (low, high) = bounds_of(outline.iter().copied()).unwrap_or_default();
        Self {
            roots,
            placings,
            outline,
            centre: low.midpoint(high),
            half: (high - low) / 2.0 * REACH_MARGIN,
            cell_share: None,
        }
    }

    /// For cells of which `across` fill the width of the last.
    pub fn of_cells(placings: Vec<Placing>, shape: &[DVec2], across: usize) -> Self {
        let (low, high) = bounds_of(shape.iter().copied()).unwrap_or_default();
        Self {
            roots: vec![DAffine2::IDENTITY],
            placings,
            outline: shape.into(),
            centre: low.midpoint(high),
            half: (high - low) / 2.0,
            cell_share: Some(1.0 / across as f64),
        }
    }

    /// Of all steps together, if the copies shrink.
    pub fn bounds(&self) -> Option<(DVec2, DVec2)> {
        let placed = |&root: &DAffine2| {
            (self.outline.iter()).map(move |&point| root.transform_point2(point))
        };
        bounds_of(self.roots.iter().flat_map(placed))
    }

    pub fn count(&self, depth: u32) -> f64 {
        self.roots.len() as f64 * (self.placings.len() as f64).powi(depth as i32)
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

impl Pieces for Copies {
    type Piece = Piece;

    fn cost(&self, piece: &Piece) -> Option<usize> {
        (piece.steps_left > 0).then_some(self.placings.len())
    }

    fn split(&self, piece: &Piece, mut take: impl FnMut(Piece)) {
        let (mut along, count) = (piece.along, self.placings.len());
        for index in 0..count {
            let placing = match piece.is_reversed {
                true => &self.placings[count - 1 - index],
                false => &self.placings[index],
            };
            let share = piece.share * placing.share;
            take(Piece {
                place: piece.place * placing.map,
                is_reversed: piece.is_reversed != placing.is_reversed,
                steps_left: piece.steps_left - 1,
                along,
                share,
            });
            along += share;
        }
    }

    fn reach(&self, piece: &Piece) -> Reach {
        let half = match self.outline.is_empty() {
            true => DVec2::INFINITY,
            false => piece.place.matrix2.abs() * self.half,
        };
        Reach {
            centre: piece.place.transform_point2(self.centre),
            half,
            detail: (self.cell_share).map_or(half.max_element(), |share| 2.0 * half.x * share),
        }
    }

    fn mark(&self, piece: &Piece, role: Role) -> Mark {
        Mark {
            place: piece.place,
            is_reversed: piece.is_reversed,
            tint: piece.along + piece.share / 2.0,
            share: piece.share,
            role,
        }
    }
}

/// The most and the least that it stretches any line by: its singular values.
pub(super) fn stretches(matrix: DMat2) -> [f64; 2] {
    let [a, c, b, d] = matrix.to_cols_array();
    let (turning, mirroring) = ((a + d).hypot(c - b) / 2.0, (a - d).hypot(c + b) / 2.0);
    [turning + mirroring, (turning - mirroring).abs()]
}

/// The farthest points among `shape`, its copies, their copies and so on.
pub(super) fn outline_of(maps: &[DAffine2], shape: &[DVec2]) -> Vec<DVec2> {
    let directions: [DVec2; DIRECTIONS] =
        std::array::from_fn(|index| DVec2::from_angle(TAU * index as f64 / DIRECTIONS as f64));
    let mut farthest = [shape[0]; DIRECTIONS];
    let mut candidates = shape.to_vec();
    for _ in 0..MOST_ROUNDS {
        let mut found = Vec::new();
        for (best, direction) in farthest.iter_mut().zip(directions) {
            let before = *best;
            for &point in &candidates {
                if (point - *best).dot(direction) > 1e-6 {
                    *best = point;
                }
            }
            // The first round also copies the point that all began with.
            if (*best != before || candidates == shape) && !found.contains(best) {
                found.push(*best);
            }
        }
        let copies = |&point| maps.iter().map(move |map| map.transform_point2(point));
        candidates = found.iter().flat_map(copies).collect();
    }
    farthest.into()
}
