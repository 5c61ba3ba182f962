//! One direction of a torus or a walled plane, cut into tiles from the grid's top left.

use crate::automaton::Topology;

/// The horizontal or vertical axis of a grid. Positions along it count from `origin`.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub origin: i64,
    pub length: Option<i64>,
    pub wraps: bool,
    tile_side: usize,
}

/// The part of a stretch of cells that lies in one tile.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub tile: i64,
    /// The piece's first position in the tile.
    pub within: usize,
    /// The piece's first position in the stretch.
    pub at: usize,
    pub length: usize,
}

impl Axis {
    pub fn both(topology: Topology, tile_side: usize) -> [Self; 2] {
        topology.sides().map(|side| Self {
            origin: -i64::from(side / 2),
            length: (side > 0).then_some(side.into()),
            wraps: matches!(topology, Topology::Torus { .. }),
            tile_side,
        })
    }

    /// Cuts a stretch of cells at the edges of tiles, ignoring those of the grid.
    #[inline]
    pub fn split(self, start: i64, length: usize) -> impl Iterator<Item = Piece> {
        Self {
            length: None,
            ..self
        }
        .pieces(start, length)
    }

    /// Cuts a stretch of cells at the edges of tiles. It wraps round on a torus, and ends at a
    /// wall.
    #[inline]
    pub fn pieces(self, start: i64, length: usize) -> impl Iterator<Item = Piece> {
        let mut at = if self.length.is_some() && !self.wraps {
            (-start).max(0) as usize
        } else {
            0
        };
        std::iter::from_fn(move || {
            let position = match self.length {
                Some(side) if self.wraps => (start + at as i64).rem_euclid(side),
                _ => start + at as i64,
            };
            let within = position.rem_euclid(self.tile_side as i64) as usize;
            let to_edge = self
                .length
                .map_or(self.tile_side, |side| (side - position).max(0) as usize);
            let piece = Piece {
                tile: position.div_euclid(self.tile_side as i64),
                within,
                at,
                length: (self.tile_side - within).min(length - at).min(to_edge),
            };
            at += piece.length;
            (piece.length > 0).then_some(piece)
        })
    }
}
