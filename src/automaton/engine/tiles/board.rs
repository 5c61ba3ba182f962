//! Keeps the tiles, their links to each other, and which of their bands are awake.

use rustc_hash::FxHashMap;

use super::pass::{Changes, Outcome, Task};
use super::seam::Axis;
use super::{BANDS, MARGIN, SIDE};
use crate::automaton::error::{Error, Result};
use crate::automaton::quadtree::{Mosaic, Quadtree, TILE_SIDE, low_bits, set_bits};
use crate::automaton::{Rect, Topology};

/// The bits of a row that hold the tile's own cells. They lie where the window wants them.
pub(super) const OWN_COLUMNS: u64 = ((1 << SIDE) - 1) << MARGIN;
const ALL_BANDS: u8 = (1 << BANDS) - 1;
/// The index of a tile that is always empty, and stands in for those that do not exist.
const ABSENT: u32 = 0;

/// Eight rows, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Band(pub [u64; MARGIN]);

pub(super) type Cells = [Band; BANDS];

/// A tile's column and row among the tiles.
pub(super) type Place = (i64, i64);

pub(super) struct Board {
    pub axes: [Axis; 2],
    pub cells: Vec<Cells>,
    /// For each tile, the 3×3 tiles around it in reading order, with itself in the middle.
    pub around: Vec<[u32; 9]>,
    pub places: Vec<Place>,
    /// Whether the tile's window crosses the edge of a bounded grid.
    pub on_seam: Vec<bool>,
    indices: FxHashMap<Place, u32>,
    /// For each tile, a bit for each band that the next pass must compute.
    awake_bands: Vec<u8>,
    awake: Vec<u32>,
    /// The indices of removed tiles.
    vacant: Vec<u32>,
    /// The number of tiles at which the idle ones are next removed.
    crowded: usize,
}

impl Board {
    pub fn new(topology: Topology) -> Self {
        Self {
            axes: Axis::both(topology),
            cells: vec![Cells::default()],
            around: vec![[ABSENT; 9]],
            places: vec![(0, 0)],
            on_seam: vec![false],
            indices: FxHashMap::default(),
            awake_bands: vec![0],
            awake: Vec::new(),
            vacant: Vec::new(),
            crowded: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.indices.len()
    }

    pub fn cells_at(&self, place: Place) -> Option<&Cells> {
        self.indices
            .get(&place)
            .map(|&tile| &self.cells[tile as usize])
    }

    /// Adds `cells`, or gives up and returns false once that takes over `max_tiles`.
    pub fn fill(&mut self, cells: &Quadtree, max_tiles: usize) -> bool {
        let mut squares = cells.tiles();
        squares.sort_unstable_by_key(|&(x, y, _)| (y, x));
        squares.into_iter().all(|(x, y, rows)| {
            let [across, down] = self.axes;
            for down in Axis::split(y - down.origin, TILE_SIDE) {
                let rows = &rows[down.at..][..down.length];
                let columns = rows.iter().fold(0, |all, row| all | row);
                for across in Axis::split(x - across.origin, TILE_SIDE) {
                    let part = |row: u64| {
                        (row >> across.at & low_bits(across.length as u64))
                            << (across.within + MARGIN)
                    };
                    if part(columns) != 0 {
                        let tile = self.tile_at((across.tile, down.tile)) as usize;
                        for (y, &row) in (down.within..).zip(rows) {
                            self.cells[tile][y / MARGIN].0[y % MARGIN] |= part(row);
                        }
                    }
                }
            }
            self.len() <= max_tiles
        })
    }

    pub fn to_quadtree(&self) -> Result<Quadtree> {
        let mut mosaic = Mosaic::default();
        for (cells, &(column, row)) in self.cells.iter().zip(&self.places) {
            let mut rows = [0; SIDE];
            for (rows, band) in rows.chunks_exact_mut(MARGIN).zip(cells) {
                rows.copy_from_slice(&band.0.map(|row| row >> MARGIN));
            }
            let (left, top) = (
                self.axes[0].origin + column * SIDE as i64,
                self.axes[1].origin + row * SIDE as i64,
            );
            let in_range =
                |(y, row)| set_bits(row).all(|x| Rect::EVERYTHING.contains(left + i64::from(x), y));
            if !Rect::EVERYTHING.encloses(Rect::new(left, top, SIDE as u64, SIDE as u64))
                && !(top..).zip(rows).all(in_range)
            {
                return Err(Error::past_coordinate_range());
            }
            mosaic.add(left, top, &rows);
        }
        Ok(mosaic.finish())
    }

    /// Wakes every band that has a live cell in or near it.
    pub fn wake_all(&mut self) {
        for tile in 1..self.cells.len() {
            let mut changes = Changes::default();
            for (index, band) in self.cells[tile].iter().enumerate() {
                changes.add(index, band.0.iter().fold(0, |all, row| all | row));
            }
            self.wake_around(tile as u32, changes);
        }
    }

    /// Lists the awake tiles, those of equal height together, and puts them to sleep.
    pub fn take_tasks(&mut self, tasks: &mut Vec<Task>) {
        if self.len() > self.crowded {
            self.remove_idle_tiles();
        }
        // When many are awake, taking them in the order of memory is worth a look at all.
        if self.awake.len() > self.cells.len() / 8 {
            let mut count = 0;
            self.awake.push(ABSENT);
            for (tile, &bands) in (0..).zip(&self.awake_bands) {
                self.awake[count] = tile;
                count += usize::from(bands != 0);
            }
            self.awake.pop();
        }
        let task = |tile: u32| {
            Task::new(
                tile,
                if self.on_seam[tile as usize] {
                    ALL_BANDS
                } else {
                    self.awake_bands[tile as usize]
                },
            )
        };
        // A counting sort.
        let mut starts = [0; BANDS + 2];
        self.awake
            .iter()
            .for_each(|&tile| starts[task(tile).bands().len() + 1] += 1);
        (1..starts.len()).for_each(|height| starts[height] += starts[height - 1]);
        tasks.resize(self.awake.len(), Task::default());
        for task in self.awake.iter().map(|&tile| task(tile)) {
            let next = &mut starts[task.bands().len()];
            tasks[*next] = task;
            *next += 1;
        }
        self.awake
            .drain(..)
            .for_each(|tile| self.awake_bands[tile as usize] = 0);
    }

    #[inline]
    pub fn commit(&mut self, tile: u32, outcome: &Outcome) {
        for band in set_bits(outcome.changes.anywhere.into()) {
            self.cells[tile as usize][band as usize] = outcome.cells[band as usize];
        }
        self.wake_around(tile, outcome.changes);
    }

    /// Frees the tiles that are empty and asleep, such as those that a glider has left.
    pub fn remove_idle_tiles(&mut self) {
        self.indices.retain(|_, &mut tile| {
            let index = tile as usize;
            let is_idle = self.awake_bands[index] == 0
                && self.cells[index].iter().all(|band| band.0 == [0; MARGIN]);
            if is_idle {
                for (direction, neighbour) in self.around[index].into_iter().enumerate() {
                    self.around[neighbour as usize][8 - direction] = ABSENT;
                }
                self.vacant.push(tile);
            }
            !is_idle
        });
        self.crowded = self.len() * 3 / 2 + 64;
    }

    #[inline]
    fn wake_around(&mut self, tile: u32, changes: Changes) {
        if changes.anywhere == 0 {
            return;
        }
        if self.on_seam[tile as usize] {
            return self.wake_across_seam(tile);
        }
        for (column, changed) in [changes.west, changes.anywhere, changes.east]
            .into_iter()
            .enumerate()
        {
            // A change reaches one band up and down. Bit 0 is the last band of the tile above.
            let reached = changed | changed << 1 | changed << 2;
            let by_row = [
                (reached & 1) << (BANDS - 1),
                reached >> 1 & ALL_BANDS,
                reached >> (BANDS + 1),
            ];
            for (row, bands) in by_row
                .into_iter()
                .enumerate()
                .filter(|&(_, bands)| bands != 0)
            {
                let mut neighbour = self.around[tile as usize][row * 3 + column];
                if neighbour == ABSENT {
                    neighbour = self.tile_at(beside(self.places[tile as usize], row * 3 + column));
                }
                self.wake(neighbour, bands);
            }
        }
    }

    #[cold]
    fn wake_across_seam(&mut self, tile: u32) {
        let ((column, row), [across, down]) = (self.places[tile as usize], self.axes);
        for down in down.window(row) {
            for across in across.window(column) {
                let neighbour = self.tile_at((across.tile, down.tile));
                self.wake(neighbour, ALL_BANDS);
            }
        }
    }

    #[inline]
    fn wake(&mut self, tile: u32, bands: u8) {
        let awake = &mut self.awake_bands[tile as usize];
        if *awake == 0 {
            self.awake.push(tile);
        }
        *awake |= bands;
    }

    /// The tile at `place`, made if need be.
    #[inline(never)]
    fn tile_at(&mut self, place: Place) -> u32 {
        if let Some(&tile) = self.indices.get(&place) {
            return tile;
        }
        let tile = self.vacant.pop().unwrap_or_else(|| {
            self.cells.push(Cells::default());
            self.around.push([ABSENT; 9]);
            self.places.push(place);
            self.on_seam.push(false);
            self.awake_bands.push(0);
            self.cells.len() as u32 - 1
        });
        self.indices.insert(place, tile);
        self.places[tile as usize] = place;
        self.on_seam[tile as usize] =
            self.axes[0].is_seam(place.0) || self.axes[1].is_seam(place.1);
        for direction in 0..9 {
            let neighbour = self
                .indices
                .get(&beside(place, direction))
                .copied()
                .unwrap_or(ABSENT);
            self.around[tile as usize][direction] = neighbour;
            self.around[neighbour as usize][8 - direction] = tile;
        }
        tile
    }
}

fn beside((column, row): Place, direction: usize) -> Place {
    (
        column + direction as i64 % 3 - 1,
        row + direction as i64 / 3 - 1,
    )
}
