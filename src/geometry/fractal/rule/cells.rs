//! A rule that divides a square, triangle or line into cells, keeps some, and divides those again.

use glam::{DAffine2, DMat2, DVec2, dvec2};

use super::copies::{Copies, CopyMap};
use super::generator::Base;
use super::similarity::similarity_dimension;
use crate::geometry::fractal::lattice::{TRIANGLE_HEIGHT, to_plane};
use crate::geometry::fractal::number::Number;
use crate::geometry::fractal::sequence::Sequence;

pub(crate) const CELLS_ACROSS: std::ops::RangeInclusive<usize> = 2..=9;
/// A line is shown as a bar of this height.
const BAR_HEIGHT: f64 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cells {
    pub base: Base,
    /// The number of cells along one side.
    pub across: usize,
    /// Whether each cell is kept, row by row from the top.
    pub kept: Vec<bool>,
}

impl Cells {
    /// Creates Sierpinski's triangle or carpet, or Cantor's dust, or a similar pattern on a finer
    /// grid.
    pub fn classic(base: Base, across: usize) -> Self {
        let is_inner = |place| 0 < place && place < across - 1;
        let is_kept = |row: usize, column: usize| match base {
            Base::Line | Base::Triangle => column.is_multiple_of(2),
            Base::Square if across == 2 => (row, column) != (0, 1),
            Base::Square => !(is_inner(row) && is_inner(column)),
        };
        let kept = places(base, across).map(|(row, column)| is_kept(row, column));
        Self {
            base,
            across,
            kept: kept.collect(),
        }
    }

    /// Returns the corners of the whole, anticlockwise.
    pub fn shape(&self) -> Vec<DVec2> {
        let rectangle = |y| vec![DVec2::ZERO, DVec2::X, dvec2(1.0, y), dvec2(0.0, y)];
        match self.base {
            Base::Line => rectangle(BAR_HEIGHT),
            Base::Square => rectangle(1.0),
            Base::Triangle => vec![DVec2::ZERO, DVec2::X, dvec2(0.5, TRIANGLE_HEIGHT)],
        }
    }

    /// Returns the map from the whole to each cell, kept or not. A triangle that points down is turned.
    pub fn maps(&self) -> impl Iterator<Item = DAffine2> {
        let side = 1.0 / self.across as f64;
        places(self.base, self.across).map(move |(row, column)| {
            let up = (self.across - 1 - row) as f64;
            let (scale, corner) = match self.base {
                Base::Line => (dvec2(side, 1.0), dvec2(column as f64, 0.0)),
                Base::Square => (DVec2::splat(side), dvec2(column as f64, up)),
                Base::Triangle => {
                    let turns = (column % 2) as f64;
                    let corner = to_plane(dvec2((column / 2) as f64, up) + turns);
                    (DVec2::splat(side * (1.0 - 2.0 * turns)), corner)
                }
            };
            DAffine2::from_mat2_translation(DMat2::from_diagonal(scale), corner * side)
        })
    }

    /// Returns the index of the cell that holds `point`.
    pub fn at(&self, point: DVec2) -> Option<usize> {
        let sides = self.sides();
        self.maps().position(|map| {
            let point = map.inverse().transform_point2(point);
            (sides.iter()).all(|&(from, to)| (to - from).perp_dot(point - from) >= 0.0)
        })
    }

    fn sides(&self) -> Vec<(DVec2, DVec2)> {
        let shape = self.shape();
        let next = shape.iter().copied().cycle().skip(1);
        shape.iter().copied().zip(next).collect()
    }

    fn kept_maps(&self) -> Vec<DAffine2> {
        let cells = self.maps().zip(&self.kept);
        cells.filter(|cell| *cell.1).map(|cell| cell.0).collect()
    }

    pub fn copies(&self) -> Copies {
        let maps = self.kept_maps();
        let copy = |&map| CopyMap {
            map,
            is_reversed: false,
            share: 1.0 / maps.len() as f64,
        };
        Copies::of_cells(maps.iter().map(copy).collect(), &self.shape(), self.across)
    }

    pub fn kept_count(&self) -> usize {
        self.kept.iter().filter(|&&kept| kept).count()
    }

    pub fn dimension(&self) -> Option<f64> {
        similarity_dimension(&vec![1.0 / self.across as f64; self.kept_count()])
    }

    /// Returns the length around the outside and every hole, in sides of the whole.
    ///
    /// Of k kept cells, two neighbours still touch along eⁿ small sides n steps later, where e
    /// counts the kept cells that face each other across their border. So the small sides in the
    /// open are E(n + 1) = k·E(n) − 2·Σ eⁿ, which is solved here.
    pub fn perimeter(&self) -> Sequence {
        let (maps, sides) = (self.kept_maps(), self.sides());
        let (kept, across) = (maps.len() as i64, self.across as i64);
        let middle = |map: &DAffine2, side: usize| {
            map.transform_point2(sides[side].0.midpoint(sides[side].1))
        };
        let is_any_at = |side, point: DVec2| {
            (maps.iter()).any(|map| middle(map, side).abs_diff_eq(point, 1e-9))
        };
        let is_kept_on = |side: usize, place: i64| {
            let (from, to) = sides[side];
            is_any_at(side, from.lerp(to, (place as f64 + 0.5) / across as f64))
        };
        let mut terms = vec![(Number::whole(sides.len()), Number::fraction(kept, across))];
        for side in 0..sides.len() {
            // A square's side touches its neighbour's opposite side. A triangle's neighbour is
            // turned, so the same sides touch.
            let facing = if sides.len() == 4 {
                (side + 2) % 4
            } else {
                side
            };
            let has_neighbour = |map: &&DAffine2| {
                (maps.iter()).any(|other| {
                    other != *map && middle(other, facing).abs_diff_eq(middle(map, side), 1e-9)
                })
            };
            let borders = maps.iter().filter(has_neighbour).count() as i64;
            let faces =
                |&place: &i64| is_kept_on(side, place) && is_kept_on(facing, across - 1 - place);
            let facing_cells = (0..across).filter(faces).count() as i64;
            if borders > 0 {
                let first = |sign| Number::fraction(sign * borders, kept - facing_cells);
                terms[0].0 = terms[0].0.plus(first(-1));
                terms.push((first(1), Number::fraction(facing_cells, across)));
            }
        }
        Sequence::geometric_sum(terms)
    }
}

/// Returns how many cells each row has, from the top.
pub(crate) fn row_lengths(base: Base, across: usize) -> impl Iterator<Item = usize> {
    let rows = if base == Base::Line { 1 } else { across };
    (0..rows).map(move |row| match base {
        Base::Triangle => 2 * row + 1,
        _ => across,
    })
}

fn places(base: Base, across: usize) -> impl Iterator<Item = (usize, usize)> {
    let rows = row_lengths(base, across).enumerate();
    rows.flat_map(|(row, length)| (0..length).map(move |column| (row, column)))
}
