//! Walks a pattern's cells row by row, for the formats that list them.

use crate::automaton::error::Result;
use crate::automaton::quadtree::{Planes, RowBuilder, Stack, TILE_SIDE, low_bits};

/// A row of adjacent cells that share a state other than 0.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub x: i64,
    pub y: i64,
    pub length: u64,
    pub state: u8,
}

/// A pattern's tiles, sorted in reading order.
pub(super) struct Bands<'a>(Vec<(i64, i64, Stack<'a>)>);

impl<'a> Bands<'a> {
    /// Sorts the tiles of `cells`, or returns `None` if there are more than a reader would accept.
    pub fn of(cells: &'a Planes) -> Option<Self> {
        let mut tiles = (cells.tile_count() <= RowBuilder::MAX_TILES).then(|| cells.tiles())?;
        tiles.sort_unstable_by_key(|&(x, y, _)| (y, x));
        let widest = tiles
            .chunk_by(|a, b| a.1 == b.1)
            .map(<[_]>::len)
            .max()
            .unwrap_or(0);
        (widest as u64 <= RowBuilder::MAX_TILES_ACROSS).then_some(Self(tiles))
    }

    /// Calls `write` on every run, in reading order.
    pub fn for_each_run(&self, mut write: impl FnMut(Run) -> Result<()>) -> Result<()> {
        for band in self.0.chunk_by(|a, b| a.1 == b.1) {
            for (row, y) in (0..TILE_SIDE).zip(band[0].1..) {
                // A run is held back until the next one shows that it does not go on in the next tile.
                let mut held = Run {
                    x: 0,
                    y,
                    length: 0,
                    state: 0,
                };
                for &(left, _, stack) in band {
                    let planes = stack.0.map(|tile| tile.rows()[row]);
                    let mut cells = planes.iter().fold(0, |all, bits| all | bits);
                    // A bit is set where the next cell is in another state, or in the next tile.
                    let ends = planes
                        .iter()
                        .fold(1 << 63, |ends, bits| ends | (bits ^ bits >> 1));
                    while cells != 0 {
                        let start = cells.trailing_zeros();
                        let x = left + i64::from(start);
                        let length = u64::from((ends >> start).trailing_zeros()) + 1;
                        let state = planes
                            .iter()
                            .rfold(0, |state, bits| state << 1 | (bits >> start & 1) as u8);
                        cells &= !(low_bits(length) << start);
                        if held.length > 0
                            && (held.x + held.length as i64, held.state) != (x, state)
                        {
                            write(held)?;
                            held.length = 0;
                        }
                        held = Run {
                            x: x - held.length as i64,
                            y,
                            length: held.length + length,
                            state,
                        };
                    }
                }
                if held.length > 0 {
                    write(held)?;
                }
            }
        }
        Ok(())
    }
}
