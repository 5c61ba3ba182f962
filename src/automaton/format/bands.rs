//! Walks a pattern's live cells row by row, for the formats that list them.

use crate::automaton::error::Result;
use crate::automaton::quadtree::{Quadtree, RowBuilder, TILE_SIDE};

/// Live cells side by side.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub x: i64,
    pub y: i64,
    pub length: u64,
}

/// A pattern's tiles in reading order.
pub(super) struct Bands<'a>(Vec<(i64, i64, &'a [u64; TILE_SIDE])>);

impl<'a> Bands<'a> {
    /// `None` if the pattern has more tiles than we would read back.
    pub fn of(cells: &'a Quadtree) -> Option<Self> {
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
                let mut held = Run { x: 0, y, length: 0 };
                for &(left, _, rows) in band {
                    let mut cells = rows[row];
                    while cells != 0 {
                        let start = cells.trailing_zeros();
                        let (x, length) = (
                            left + i64::from(start),
                            u64::from((cells >> start).trailing_ones()),
                        );
                        cells &= cells.wrapping_add(1 << start);
                        if held.length > 0 && held.x + held.length as i64 != x {
                            write(held)?;
                            held.length = 0;
                        }
                        held = Run {
                            x: x - held.length as i64,
                            y,
                            length: held.length + length,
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
