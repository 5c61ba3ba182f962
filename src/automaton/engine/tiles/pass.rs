//! Computes the awake bands of some tiles. It only reads the map, so threads can share a pass.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::memo::{Memo, Recall};
use super::task::{Changes, Task};
use super::tile_map::{Band, Cells, OWN_COLUMNS, TileMap};
use super::{BANDS, MARGIN, SIDE};
use crate::automaton::engine::kernel::Kernel;
use crate::automaton::engine::simd::{SimdTask, Vector, prefetch};
use crate::automaton::engine::window::{MAX_LANES, WINDOW_SIDE, interleave, separate};
use crate::automaton::pages::Pages;

/// The most tasks in a share: few enough for their tiles to stay in the cache, and enough to be
/// worth a hand-over between threads.
pub(super) const TASKS_PER_SHARE: usize = 128;
const MAX_TILES_IN_CACHE: usize = 1500;

/// One thread's share of a pass. `ROOM` is the most bit planes that it holds, so that a two-state
/// rule pays for only one plane.
pub(super) struct Share<'a, const ROOM: usize> {
    map: &'a TileMap,
    kernel: &'a Kernel,
    generations: Range<u64>,
    tasks: &'a mut [Task],
    /// The part of the next cells that the tasks write to, which starts at `first_tile`.
    next_cells: [&'a mut [Cells]; ROOM],
    first_tile: usize,
}

/// Divides a pass into shares. `tasks` must be in the order of their tiles.
pub(super) fn shares<'a, const ROOM: usize>(
    map: &'a TileMap,
    kernel: &'a Kernel,
    generations: Range<u64>,
    tasks: &'a mut [Task],
    next_cells: &'a mut [Pages<Cells>],
) -> impl Iterator<Item = Share<'a, ROOM>> {
    let mut planes = next_cells.iter_mut().map(|plane| &mut **plane);
    let mut next_cells: [_; ROOM] = std::array::from_fn(|_| planes.next().unwrap_or_default());
    let mut first_tile = 0;
    tasks.chunks_mut(TASKS_PER_SHARE).map_while(move |tasks| {
        let end_tile = tasks.last()?.tile as usize + 1;
        Some(Share {
            map,
            kernel,
            generations: generations.clone(),
            tasks,
            next_cells: next_cells.each_mut().map(|plane| {
                plane
                    .split_off_mut(..end_tile - first_tile)
                    .unwrap_or_default()
            }),
            first_tile: std::mem::replace(&mut first_tile, end_tile),
        })
    })
}

/// Computes a share. A memo may be given only for a whole pass of one plane, from an even
/// generation.
impl<const ROOM: usize> SimdTask for (Share<'_, ROOM>, Option<&mut Memo>) {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let (share, mut memo) = self;
        let Share {
            map,
            kernel,
            generations,
            mut tasks,
            next_cells,
            first_tile,
        } = share;
        if let Some(memo) = &mut memo {
            tasks = recall::<V>(map, memo, tasks, next_cells[0], first_tile);
        }
        sort_by_height(tasks);
        let mut windows = [[0; WINDOW_SIDE]; MAX_LANES];
        let mut planes = [[V::splat(0); WINDOW_SIDE]; ROOM];
        let planes = &mut planes[..if ROOM == 1 { 1 } else { map.cells.len() }];
        let (mut lives, mut open) = ([V::splat(0); WINDOW_SIDE], [V::splat(0); WINDOW_SIDE]);
        let mut cache = None;
        let mut batches = tasks.chunks_mut(V::LANES).peekable();
        while let Some(tasks) = batches.next() {
            let upcoming = batches.peek().filter(|_| map.len() > MAX_TILES_IN_CACHE);
            let mut upcoming = upcoming.map_or(&[][..], |tasks| tasks).iter();
            let (mut height, mut on_seam) = (0, false);
            for (plane, rows) in planes.iter_mut().enumerate() {
                for (&task, window) in tasks.iter().zip(&mut windows) {
                    height = height.max(task.height());
                    on_seam |= map.on_seam[task.tile as usize];
                    read_window::<V>(map, plane, task, window);
                }
                interleave(&windows, &mut rows[..height]);
            }
            let at_wall = on_seam && map.has_walls();
            if at_wall {
                for (task, window) in tasks.iter().zip(&mut windows) {
                    *window = map.open_cells(task.tile);
                }
                interleave(&windows, &mut open);
            }
            kernel.reset_cache(&mut cache);
            for generation in generations.clone() {
                // A big board does not fit the cache, so the next windows are prefetched while
                // these are computed.
                let count = if generation + 1 == generations.end {
                    V::LANES
                } else {
                    1
                };
                for &task in upcoming.by_ref().take(count) {
                    for (cells, next) in map.cells.iter().zip(&next_cells) {
                        prefetch_task(map, cells, task, &next[task.tile as usize - first_tile]);
                    }
                }
                let spare = MARGIN - (generations.end - generation) as usize;
                if ROOM == 1 {
                    kernel.step(
                        &mut planes[0],
                        spare..height - spare,
                        generation,
                        &mut cache,
                    );
                } else {
                    kernel.step_planes(
                        planes,
                        spare..height - spare,
                        generation,
                        &mut lives,
                        &mut cache,
                    );
                }
                for rows in planes.iter_mut().filter(|_| at_wall) {
                    for (row, &open) in rows.iter_mut().zip(&open) {
                        *row = *row & open;
                    }
                }
            }
            for (plane, rows) in planes.iter().enumerate() {
                separate(&rows[MARGIN..height - MARGIN], &mut windows);
                for (task, window) in tasks.iter_mut().zip(&mut windows) {
                    let next = &mut next_cells[plane][task.tile as usize - first_tile];
                    if map.on_seam[task.tile as usize] {
                        map.trim_to_grid(task.tile, window);
                    }
                    task.changes = write_bands::<V>(map, plane, *task, window, next);
                    if let Some(memo) = memo.as_mut().filter(|_| task.should_store) {
                        let (mut before, height) = ([0; WINDOW_SIDE], task.height());
                        read_window::<V>(map, plane, *task, &mut before);
                        memo.store(&before[..height], &window[..height - 2 * MARGIN]);
                    }
                }
            }
        }
    }
}

/// Finishes the tasks whose results are in the memo, and returns the others.
#[inline(always)]
fn recall<'a, V: Vector>(
    map: &TileMap,
    memo: &mut Memo,
    tasks: &'a mut [Task],
    next_cells: &mut [Cells],
    first_tile: usize,
) -> &'a mut [Task] {
    let (mut window, mut left) = ([0; WINDOW_SIDE], 0);
    for index in 0..tasks.len() {
        let task = &mut tasks[index];
        if !map.on_seam[task.tile as usize] {
            read_window::<V>(map, 0, *task, &mut window);
            match memo.recall::<V>(&window[..task.height()]) {
                Recall::Known(rows) => {
                    let next = &mut next_cells[task.tile as usize - first_tile];
                    task.changes = write_bands::<V>(map, 0, *task, rows, next);
                    task.is_recalled = true;
                    continue;
                }
                Recall::MetBefore => task.should_store = true,
                Recall::New => {}
            }
        }
        tasks.swap(left, index);
        left += 1;
    }
    &mut tasks[..left]
}

/// Sorts tasks by height, with a counting sort, since all windows in a vector take as long as the
/// tallest.
#[inline(always)]
fn sort_by_height(tasks: &mut [Task]) {
    let mut starts = [0; BANDS + 2];
    for task in &*tasks {
        starts[task.bands().len() + 1] += 1;
    }
    (1..starts.len()).for_each(|height| starts[height] += starts[height - 1]);
    let mut sorted = [Task::default(); TASKS_PER_SHARE];
    for &task in &*tasks {
        let next = &mut starts[task.bands().len()];
        sorted[*next] = task;
        *next += 1;
    }
    tasks.copy_from_slice(&sorted[..tasks.len()]);
}

/// Fills `window` with the task's bands, one more above and below, and the margins at the sides.
#[inline(always)]
fn read_window<V: Vector>(
    map: &TileMap,
    plane: usize,
    task: Task,
    window: &mut [u64; WINDOW_SIDE],
) {
    if map.on_seam[task.tile as usize] {
        return map.read_seam_window(plane, task.tile, window);
    }
    let (cells, around) = (&*map.cells[plane], &map.around[task.tile as usize]);
    let (Range { start, end }, window) = (task.bands(), window.as_chunks_mut().0);
    let (above, below) = (usize::from(start > 0), 1 + usize::from(end == BANDS));
    let band_above = select_unpredictable(start > 0, start.wrapping_sub(1), BANDS - 1);
    let band_below = select_unpredictable(end < BANDS, end, 0);
    join_band::<V>(
        three_tiles(cells, around, above),
        band_above,
        &mut window[0],
    );
    let beside = three_tiles(cells, around, 1);
    for (band, rows) in (start..end).zip(&mut window[1..]) {
        join_band::<V>(beside, band, rows);
    }
    let last = &mut window[end - start + 1];
    join_band::<V>(three_tiles(cells, around, below), band_below, last);
}

/// Returns one row of the 3×3 tiles `around` a tile.
#[inline(always)]
fn three_tiles<'a>(cells: &'a [Cells], around: &[u32; 9], row: usize) -> [&'a Cells; 3] {
    let cells = |column: usize| &cells[around[3 * row + column] as usize];
    [cells(0), cells(1), cells(2)]
}

#[inline(always)]
fn join_band<V: Vector>([west, own, east]: [&Cells; 3], band: usize, rows: &mut [u64; MARGIN]) {
    for y in (0..MARGIN).step_by(V::LANES) {
        let sides = V::load(&west[band].0[y..]) >> SIDE | V::load(&east[band].0[y..]) << SIDE;
        (sides | V::load(&own[band].0[y..])).store(&mut rows[y..]);
    }
}

#[inline(always)]
fn prefetch_task(map: &TileMap, cells: &[Cells], task: Task, next: &Cells) {
    let around = &map.around[task.tile as usize];
    for column in 0..3 {
        let band = |row: usize, band: usize| {
            let tile = cells
                .as_ptr()
                .wrapping_add(around[3 * row + column] as usize);
            tile.cast::<Band>().wrapping_add(band)
        };
        prefetch(band(0, BANDS - 1));
        (0..BANDS).for_each(|index| prefetch(band(1, index)));
        prefetch(band(2, 0));
    }
    next.iter().for_each(|band| prefetch(band));
}

/// Copies the task's new bands from the top of `rows` to `next`. Returns the task's changes, with
/// those of this plane added.
#[inline(always)]
fn write_bands<V: Vector>(
    map: &TileMap,
    plane: usize,
    task: Task,
    rows: &[u64],
    next: &mut Cells,
) -> Changes {
    let old = &map.cells[plane][task.tile as usize];
    let mut changes = task.changes;
    for (band, rows) in task.bands().zip(rows.as_chunks::<MARGIN>().0) {
        let mut changed = V::splat(0);
        for y in (0..MARGIN).step_by(V::LANES) {
            let new = V::load(&rows[y..]) & V::splat(OWN_COLUMNS);
            changed = changed | (new ^ V::load(&old[band].0[y..]));
            new.store(&mut next[band].0[y..]);
        }
        changes.add(band, changed.union_of_lanes());
    }
    changes
}
