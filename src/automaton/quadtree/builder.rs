//! Assembles a quadtree from rows of cells.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, Quadtree, ROOT_LEVEL, Rows, Square, TILE_LEVEL, TILE_SIDE, Tile, low_bits};
use crate::automaton::Rect;
use crate::automaton::error::{Error, ErrorKind, Result};

/// A tile's column and row, counted in tiles from the origin.
type TilePlace = (i64, i64);

/// Builds a quadtree from cells in any order. They must be within the coordinate range.
#[derive(Default)]
pub(in crate::automaton) struct UnorderedBuilder {
    indices: FxHashMap<TilePlace, usize>,
    tiles: Vec<Rows>,
}

impl UnorderedBuilder {
    /// Adds up to 64 rows of 64 cells, whose top left is (`x`, `y`).
    pub fn add(&mut self, x: i64, y: i64, rows: &[u64]) {
        let (column, row) = (x >> TILE_LEVEL, y >> TILE_LEVEL);
        let (shift, top) = (x as usize % TILE_SIDE, y as usize % TILE_SIDE);
        let (upper, lower) = rows.split_at(rows.len().min(TILE_SIDE - top));
        for (row, top, rows) in [(row, top, upper), (row + 1, 0, lower)] {
            self.add_part((column, row), top, rows, |cells| cells << shift);
            self.add_part((column + 1, row), top, rows, |cells| {
                cells >> 1 >> (TILE_SIDE - 1 - shift)
            });
        }
    }

    fn add_part(&mut self, place: TilePlace, top: usize, rows: &[u64], part: impl Fn(u64) -> u64) {
        if part(rows.iter().fold(0, |all, row| all | row)) != 0 {
            for (target, &row) in self.tile(place)[top..].iter_mut().zip(rows) {
                *target |= part(row);
            }
        }
    }

    fn tile(&mut self, place: TilePlace) -> &mut Rows {
        let index = *self.indices.entry(place).or_insert_with(|| {
            self.tiles.push([0; TILE_SIDE]);
            self.tiles.len() - 1
        });
        &mut self.tiles[index]
    }

    fn take_tiles(&mut self, mut take: impl FnMut(TilePlace, Node)) {
        for (place, index) in std::mem::take(&mut self.indices) {
            take(place, Node::tile(&self.tiles[index]));
        }
        self.tiles.clear();
    }

    pub fn finish(mut self) -> Quadtree {
        let mut tiles = Vec::with_capacity(self.tiles.len());
        self.take_tiles(|place, tile| tiles.push((place, tile)));
        assemble(tiles)
    }
}

/// Builds a quadtree from the top row down, as a file lists its cells. It enforces limits, and
/// shares equal tiles.
#[derive(Default)]
pub(in crate::automaton) struct RowBuilder {
    /// The row of tiles being filled.
    band: UnorderedBuilder,
    band_row: i64,
    distinct: FxHashSet<Arc<Tile>>,
    finished: Vec<(TilePlace, Node)>,
}

impl RowBuilder {
    /// The most tiles that a file may list cell by cell: a solid square 131,072 cells a side.
    pub const MAX_TILES: u64 = 1 << 22;
    /// The most tiles that may lie side by side: a solid line of 33 million cells.
    pub const MAX_TILES_ACROSS: u64 = 1 << 19;

    /// Adds 64 cells from (`x`, `y`) rightward, where `x` is a multiple of 64.
    pub fn add_word(&mut self, x: i64, y: i64, cells: u64) -> Result<()> {
        if cells == 0 {
            return Ok(());
        }
        if !Rect::EVERYTHING.contains(x, y) {
            return Err(Error::past_coordinate_range());
        }
        if y >> TILE_LEVEL != self.band_row {
            self.finish_band();
            self.band_row = y >> TILE_LEVEL;
        }
        self.band.tile((x >> TILE_LEVEL, self.band_row))[y as usize % TILE_SIDE] |= cells;
        self.check_room(0)
    }

    /// Adds `length` live cells from (`x`, `y`) rightward.
    pub fn add_run(&mut self, mut x: i64, y: i64, mut length: u64) -> Result<()> {
        if length / TILE_SIDE as u64 > Self::MAX_TILES_ACROSS {
            self.check_room(length / TILE_SIDE as u64)?;
        }
        while length > 0 {
            let offset = x.rem_euclid(TILE_SIDE as i64);
            let part = length.min(TILE_SIDE as u64 - offset as u64);
            self.add_word(x - offset, y, low_bits(part) << offset)?;
            (x, length) = (x + part as i64, length - part);
        }
        Ok(())
    }

    /// Builds the tree of `cells`, which may be in any order.
    pub fn from_cells(mut cells: Vec<(i64, i64)>) -> Result<Quadtree> {
        cells.sort_unstable_by_key(|&(_, y)| y >> TILE_LEVEL);
        let mut builder = Self::default();
        cells
            .into_iter()
            .try_for_each(|(x, y)| builder.add_run(x, y, 1))?;
        Ok(builder.finish())
    }

    pub fn finish(mut self) -> Quadtree {
        self.finish_band();
        assemble(self.finished)
    }

    fn check_room(&self, more_tiles: u64) -> Result<()> {
        let across = self.band.tiles.len() as u64 + more_tiles;
        if across > Self::MAX_TILES_ACROSS || across + self.finished.len() as u64 > Self::MAX_TILES
        {
            return Err(ErrorKind::TooBig.because(format!(
                "the pattern is too big: its cells may touch {} squares of 64×64, and {} side by side. Use a macrocell (.mc) file",
                Self::MAX_TILES,
                Self::MAX_TILES_ACROSS
            )));
        }
        Ok(())
    }

    fn finish_band(&mut self) {
        self.band.take_tiles(|place, node| {
            let Node::Tile(tile) = node else { return };
            let shared = self.distinct.get(&tile).cloned().unwrap_or_else(|| {
                self.distinct.insert(tile.clone());
                tile
            });
            self.finished.push((place, Node::Tile(shared)));
        });
    }
}

fn assemble(mut tiles: Vec<(TilePlace, Node)>) -> Quadtree {
    if tiles.is_empty() {
        return Quadtree::default();
    }
    let reach = tiles
        .iter()
        .fold(0, |reach, &((x, y), _)| reach | x.max(!x) | y.max(!y));
    let level = (TILE_LEVEL + i64::BITS - reach.leading_zeros()).min(ROOT_LEVEL - 1);
    let around_origin = Square {
        x: -1 << level,
        y: -1 << level,
        level: level + 1,
    };
    Quadtree::around_origin(quadrants(&mut tiles, around_origin), level)
}

fn quadrants(tiles: &mut [(TilePlace, Node)], square: Square) -> [Node; 4] {
    let middle = square.quadrant(3);
    let (north, south) = partition(tiles, |&((_, y), _)| y < middle.y >> TILE_LEVEL);
    let [(nw, ne), (sw, se)] =
        [north, south].map(|half| partition(half, |&((x, _), _)| x < middle.x >> TILE_LEVEL));
    [(0, nw), (1, ne), (2, sw), (3, se)].map(|(index, tiles)| match tiles {
        [] => Node::Empty,
        [(_, tile)] if middle.level == TILE_LEVEL => std::mem::take(tile),
        _ => Node::branch(middle.level, quadrants(tiles, square.quadrant(index))),
    })
}

/// Reorders `items` into those that pass `test` and those that fail.
fn partition<T>(items: &mut [T], test: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut passed = 0;
    for index in 0..items.len() {
        if test(&items[index]) {
            items.swap(passed, index);
            passed += 1;
        }
    }
    items.split_at_mut(passed)
}
