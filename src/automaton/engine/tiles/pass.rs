//! Computes the awake bands of some tiles. It only reads the board, so threads can share a pass.

use std::ops::Range;

use super::board::{Board, Cells, OWN_COLUMNS};
use super::{BANDS, MARGIN, SIDE};
use crate::automaton::engine::kernel::{Kernel, MAX_LANES, WINDOW_SIDE, interleave, separate};
use crate::automaton::engine::simd::{Job, Vector, prefetch};

/// A tile, and the stretch of its bands to compute.
#[derive(Clone, Copy, Default)]
pub(super) struct Task {
    pub tile: u32,
    first_band: u8,
    end_band: u8,
}

impl Task {
    pub fn new(tile: u32, awake_bands: u8) -> Self {
        Self {
            tile,
            first_band: awake_bands.trailing_zeros() as u8,
            end_band: (u8::BITS - awake_bands.leading_zeros()) as u8,
        }
    }

    #[inline(always)]
    pub fn bands(self) -> Range<usize> {
        self.first_band.into()..self.end_band.into()
    }
}

/// A bit for each band of a tile that has changed: anywhere, or within the margin of a side.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub anywhere: u8,
    pub west: u8,
    pub east: u8,
}

impl Changes {
    #[inline(always)]
    pub fn add(&mut self, band: usize, changed_columns: u64) {
        self.anywhere |= u8::from(changed_columns != 0) << band;
        self.west |= u8::from(changed_columns << SIDE != 0) << band;
        self.east |= u8::from(changed_columns >> SIDE != 0) << band;
    }
}

#[derive(Clone, Default)]
pub(super) struct Outcome {
    /// Only the bands that changed are valid.
    pub cells: Cells,
    pub changes: Changes,
}

pub(super) struct Pass<'a> {
    pub board: &'a Board,
    pub kernel: &'a Kernel,
    pub generations: Range<u64>,
    pub tasks: &'a [Task],
    pub outcomes: &'a mut [Outcome],
}

impl Job for Pass<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self {
            board,
            kernel,
            generations,
            tasks,
            outcomes,
        } = self;
        let mut windows = [[0; WINDOW_SIDE]; MAX_LANES];
        let (mut rows, mut open) = ([V::splat(0); WINDOW_SIDE], [V::splat(0); WINDOW_SIDE]);
        let mut upcoming = tasks.chunks(V::LANES).skip(1);
        for (tasks, outcomes) in tasks.chunks(V::LANES).zip(outcomes.chunks_mut(V::LANES)) {
            let mut upcoming = upcoming.next().unwrap_or_default().iter();
            let (mut height, mut on_seam) = (0, false);
            for (&task, window) in tasks.iter().zip(&mut windows) {
                height = height.max((task.bands().len() + 2) * MARGIN);
                on_seam |= board.on_seam[task.tile as usize];
                read_window::<V>(board, task, window);
            }
            let rows = &mut rows[..height];
            interleave(&windows, rows);
            let at_wall = on_seam && board.has_walls();
            if at_wall {
                for (task, window) in tasks.iter().zip(&mut windows) {
                    *window = board.open_cells(task.tile);
                }
                interleave(&windows, &mut open);
            }
            for generation in generations.clone() {
                // A big board is far from the cache, so the next windows load while these compute.
                let share = if generation + 1 == generations.end {
                    V::LANES
                } else {
                    1
                };
                for &task in upcoming.by_ref().take(share) {
                    prefetch_window(board, task);
                }
                let spare = MARGIN - (generations.end - generation) as usize;
                kernel.step(&mut rows[spare..height - spare], generation);
                if at_wall {
                    for (row, &open) in rows.iter_mut().zip(&open) {
                        *row = *row & open;
                    }
                }
            }
            separate(&rows[MARGIN..height - MARGIN], &mut windows);
            for ((&task, window), outcome) in tasks.iter().zip(&mut windows).zip(outcomes) {
                compare(board, task, window, outcome);
            }
        }
    }
}

/// Fills `window` with the task's bands, one more above and below, and the margins at the sides.
#[inline(always)]
fn read_window<V: Vector>(board: &Board, task: Task, window: &mut [u64; WINDOW_SIDE]) {
    if board.on_seam[task.tile as usize] {
        return board.read_seam_window(task.tile, window);
    }
    let around = &board.around[task.tile as usize];
    // Counted from the top of the tile above.
    let bands = task.bands().start + BANDS - 1..task.bands().end + BANDS + 1;
    for (band, rows) in bands.zip(window.as_chunks_mut::<MARGIN>().0) {
        let (first, band) = (band / BANDS * 3, band % BANDS);
        let west = &board.cells[around[first] as usize][band].0;
        let own = &board.cells[around[first + 1] as usize][band].0;
        let east = &board.cells[around[first + 2] as usize][band].0;
        for y in (0..MARGIN).step_by(V::LANES) {
            let sides = V::load(&west[y..]) >> SIDE | V::load(&east[y..]) << SIDE;
            (sides | V::load(&own[y..])).store(&mut rows[y..]);
        }
    }
}

/// The rest of the window was most likely read for the tiles to the west and north.
#[inline(always)]
fn prefetch_window(board: &Board, task: Task) {
    let [.., own, east, _, south, south_east] = board.around[task.tile as usize];
    let cells = |tile: u32| &board.cells[tile as usize];
    let (own, east, south, south_east) = (cells(own), cells(east), cells(south), cells(south_east));
    for band in 0..BANDS {
        prefetch(&own[band]);
        prefetch(&east[band]);
    }
    prefetch(south);
    prefetch(south_east);
}

/// Takes the task's new bands from the top of `rows`, and notes where they differ from the old.
#[inline(always)]
fn compare(board: &Board, task: Task, rows: &mut [u64; WINDOW_SIDE], outcome: &mut Outcome) {
    if board.on_seam[task.tile as usize] {
        board.trim_to_grid(task.tile, rows);
    }
    let old = &board.cells[task.tile as usize];
    let mut changes = Changes::default();
    for (band, rows) in task.bands().zip(rows.as_chunks::<MARGIN>().0) {
        let (mut new, mut changed) = ([0; MARGIN], 0);
        for y in 0..MARGIN {
            new[y] = rows[y] & OWN_COLUMNS;
            changed |= new[y] ^ old[band].0[y];
        }
        outcome.cells[band].0 = new;
        changes.add(band, changed);
    }
    outcome.changes = changes;
}
