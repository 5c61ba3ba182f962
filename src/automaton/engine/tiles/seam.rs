//! Where the tiles meet the edge of a torus or a walled plane.
//!
//! Tiles are counted from the grid's top left, so the last in a row or column may be partial. A
//! window that crosses the edge is put together piece by piece, which is slower but rare.

use super::tile_map::TileMap;
use super::{MARGIN, SIDE};
use crate::automaton::Topology;
use crate::automaton::engine::kernel::WINDOW_SIDE;
use crate::automaton::quadtree::low_bits;

/// One direction of the grid. Positions along it count from `origin`.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub origin: i64,
    length: Option<i64>,
    wraps: bool,
}

/// The part of a stretch of cells that lies in one tile.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub tile: i64,
    /// Where it starts in the tile.
    pub within: usize,
    /// Where it starts in the stretch.
    pub at: usize,
    pub length: usize,
}

impl Axis {
    const ENDLESS: Self = Self {
        origin: 0,
        length: None,
        wraps: false,
    };

    pub fn both(topology: Topology) -> [Self; 2] {
        topology.sides().map(|side| Self {
            origin: -i64::from(side / 2),
            length: (side > 0).then_some(side.into()),
            wraps: matches!(topology, Topology::Torus { .. }),
        })
    }

    /// Cuts a stretch at the tiles' edges, with no regard to the grid's.
    pub fn split(start: i64, length: usize) -> impl Iterator<Item = Piece> {
        Self::ENDLESS.pieces(start, length)
    }

    /// The pieces of a tile's window: wrapped round on a torus, and left out beyond a wall.
    pub fn window(self, tile: i64) -> impl Iterator<Item = Piece> {
        self.pieces(window_start(tile), self.own_length(tile) + 2 * MARGIN)
    }

    pub fn is_seam(self, tile: i64) -> bool {
        self.length
            .is_some_and(|length| tile == 0 || window_start(tile) + WINDOW_SIDE as i64 > length)
    }

    /// A bit for each position of a tile's window where a cell can live.
    pub fn open_positions(self, tile: i64) -> u64 {
        self.window(tile).fold(0, |open, piece| {
            open | low_bits(piece.length as u64) << piece.at
        })
    }

    /// How many of a tile's columns or rows are on the grid.
    pub fn own_length(self, tile: i64) -> usize {
        self.length.map_or(SIDE, |length| {
            (length - tile * SIDE as i64).min(SIDE as i64) as usize
        })
    }

    fn pieces(self, start: i64, length: usize) -> impl Iterator<Item = Piece> {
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
            let within = position.rem_euclid(SIDE as i64) as usize;
            let to_edge = self
                .length
                .map_or(SIDE, |side| (side - position).max(0) as usize);
            let piece = Piece {
                tile: position.div_euclid(SIDE as i64),
                within,
                at,
                length: (SIDE - within).min(length - at).min(to_edge),
            };
            at += piece.length;
            (piece.length > 0).then_some(piece)
        })
    }
}

fn window_start(tile: i64) -> i64 {
    tile * SIDE as i64 - MARGIN as i64
}

impl TileMap {
    #[cold]
    pub(super) fn read_seam_window(&self, tile: u32, window: &mut [u64; WINDOW_SIDE]) {
        let (column, row) = self.places[tile as usize];
        window.fill(0);
        for down in self.axes[1].window(row) {
            for across in self.axes[0].window(column) {
                let Some(cells) = self.cells_at((across.tile, down.tile)) else {
                    continue;
                };
                for (target, y) in window[down.at..][..down.length]
                    .iter_mut()
                    .zip(down.within..)
                {
                    let row = cells[y / MARGIN].0[y % MARGIN];
                    *target |= (row >> (across.within + MARGIN) & low_bits(across.length as u64))
                        << across.at;
                }
            }
        }
    }

    /// Where cells can live in a tile's window.
    pub(super) fn open_cells(&self, tile: u32) -> [u64; WINDOW_SIDE] {
        let (column, row) = self.places[tile as usize];
        let (columns, rows) = (
            self.axes[0].open_positions(column),
            self.axes[1].open_positions(row),
        );
        std::array::from_fn(|y| if rows >> y & 1 == 1 { columns } else { 0 })
    }

    /// Clears the part of a partial tile's new rows that is off the grid.
    #[cold]
    pub(super) fn trim_to_grid(&self, tile: u32, rows: &mut [u64; WINDOW_SIDE]) {
        let (column, row) = self.places[tile as usize];
        let columns = low_bits(self.axes[0].own_length(column) as u64) << MARGIN;
        rows.iter_mut().for_each(|row| *row &= columns);
        rows[self.axes[1].own_length(row)..].fill(0);
    }

    pub(super) fn has_walls(&self) -> bool {
        self.axes
            .iter()
            .any(|axis| axis.length.is_some() && !axis.wraps)
    }
}
