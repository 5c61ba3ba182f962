//! The engine for Larger than Life: a byte for each cell, in tiles that exist only where cells do.

mod counts;

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::axis::Axis;
use super::{EngineConfig, out_of_memory};
use crate::automaton::error::{Error, Result};
use crate::automaton::quadtree::{Planes, TILE_SIDE, UnorderedBuilder, bits_of_bytes};
use crate::automaton::rule::RangeRule;
use crate::automaton::{Progress, Rect, Topology};
use crate::support::slices;
use counts::{Scratch, Step};

const MIN_TILE_SIDE: usize = 256;
/// Each tile's window overlaps its neighbours by the range, so a tile is several ranges wide.
const RANGES_PER_TILE: usize = 4;
/// The estimated time for one cell of a window.
const CELL_COST_NS: f64 = 2.0;

/// A tile's column and row among the tiles.
type Place = (i64, i64);

/// A rectangle within a tile, as a range of columns and a range of rows.
#[derive(Clone, Default, PartialEq)]
struct Part([Range<usize>; 2]);

impl Part {
    fn extend(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own = own.start.min(other.start)..own.end.max(other.end);
        }
    }

    fn area(&self) -> usize {
        self.0[0].len() * self.0[1].len()
    }
}

/// A tile, of which only the `stored` part has memory, row by row.
struct Tile {
    stored: Part,
    states: Vec<u8>,
    /// The part of `stored` that holds every cell that is not 0.
    occupied: Part,
}

impl Tile {
    fn row(&self, y: usize, columns: &Range<usize>) -> &[u8] {
        let [across, down] = &self.stored.0;
        &self.states[(y - down.start) * across.len() + columns.start - across.start..]
            [..columns.len()]
    }
}

pub(super) struct RunningSums {
    rule: &'static RangeRule,
    config: EngineConfig,
    axes: [Axis; 2],
    side: usize,
    tiles: FxHashMap<Place, Tile>,
    window: Vec<u8>,
    scratch: Scratch,
}

impl RunningSums {
    pub fn new(rule: &'static RangeRule, topology: Topology, config: EngineConfig) -> Self {
        let side = (RANGES_PER_TILE * rule.range)
            .next_multiple_of(TILE_SIDE)
            .max(MIN_TILE_SIDE);
        Self {
            rule,
            config,
            axes: Axis::both(topology, side),
            side,
            tiles: FxHashMap::default(),
            window: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    fn check_memory(&self, bytes: u64) -> Result<()> {
        // The old cells and the new are held at once.
        if bytes > self.config.max_memory as u64 / 2 {
            return Err(out_of_memory(
                "Larger than Life",
                self.config,
                "or run fewer generations",
            ));
        }
        Ok(())
    }

    fn zeros(length: usize) -> Result<Vec<u8>> {
        bytemuck::try_zeroed_vec(length).map_err(|()| Error::system_out_of_memory())
    }

    /// Extends `parts` to cover an area, whose position counts from the grid's top left.
    fn cover(
        &self,
        (x, y): (i64, i64),
        [width, height]: [usize; 2],
        parts: &mut FxHashMap<Place, Part>,
    ) {
        for down in self.axes[1].pieces(y, height) {
            for across in self.axes[0].pieces(x, width) {
                let part =
                    Part([across, down].map(|piece| piece.within..piece.within + piece.length));
                parts
                    .entry((across.tile, down.tile))
                    .and_modify(|it| it.extend(&part))
                    .or_insert(part);
            }
        }
    }

    pub fn load(&mut self, cells: &Planes) -> Result<()> {
        self.tiles.clear();
        self.check_memory(
            cells
                .tile_count()
                .saturating_mul((TILE_SIDE * TILE_SIDE) as u64),
        )?;
        let (squares, [across, down]) = (cells.tiles(), self.axes);
        let mut parts = FxHashMap::default();
        for &(x, y, _) in &squares {
            self.cover(
                (x - across.origin, y - down.origin),
                [TILE_SIDE; 2],
                &mut parts,
            );
        }
        self.check_memory(parts.values().map(|part| part.area() as u64).sum())?;
        for (place, stored) in parts {
            let (states, occupied) = (Self::zeros(stored.area())?, stored.clone());
            self.tiles.insert(
                place,
                Tile {
                    stored,
                    states,
                    occupied,
                },
            );
        }
        for (x, y, stack) in squares {
            for down in down.pieces(y - down.origin, TILE_SIDE) {
                for across in across.pieces(x - across.origin, TILE_SIDE) {
                    let Some(Tile {
                        stored: Part([columns, rows]),
                        states,
                        ..
                    }) = self.tiles.get_mut(&(across.tile, down.tile))
                    else {
                        continue;
                    };
                    for row in 0..down.length {
                        let first = (down.within + row - rows.start) * columns.len()
                            + across.within
                            - columns.start;
                        // Where a square sticks out of a torus it is empty, and wraps onto other cells.
                        let source = stack.row(down.at + row);
                        for (state, new) in states[first..][..across.length]
                            .iter_mut()
                            .zip(&source[across.at..])
                        {
                            *state |= new;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    pub fn cells(&self) -> Result<Planes> {
        let planes = (self.rule.states - 1).ilog2() as usize + 1;
        let mut builders = Vec::from_iter((0..planes).map(|_| UnorderedBuilder::default()));
        for (&place, tile) in &self.tiles {
            let (Part([columns, rows]), (x, y)) =
                (&tile.occupied, self.corner(place, &tile.occupied));
            let (x, y) = (x + self.axes[0].origin, y + self.axes[1].origin);
            if !Rect::EVERYTHING.encloses(Rect::new(x, y, columns.len() as u64, rows.len() as u64))
            {
                return Err(Error::past_coordinate_range());
            }
            let squares = |range: &Range<usize>| {
                let end = range.end;
                (0..).step_by(TILE_SIDE).zip(
                    range
                        .clone()
                        .step_by(TILE_SIDE)
                        .map(move |it| it..end.min(it + TILE_SIDE)),
                )
            };
            for (down, rows) in squares(rows) {
                for (across, columns) in squares(columns) {
                    let mut square = [[0; TILE_SIDE]; TILE_SIDE];
                    for (row, y) in square.iter_mut().zip(rows.clone()) {
                        row[..columns.len()].copy_from_slice(tile.row(y, &columns));
                    }
                    for (plane, builder) in builders.iter_mut().enumerate() {
                        let bits = |row: &[u8; TILE_SIDE]| {
                            let eights = row.as_chunks().0.iter();
                            eights.rfold(0, |word, &states| {
                                word << 8 | bits_of_bytes(u64::from_le_bytes(states), plane)
                            })
                        };
                        builder.add(x + across, y + down, &square.each_ref().map(bits));
                    }
                }
            }
        }
        Ok(builders.into_iter().map(UnorderedBuilder::finish).collect())
    }

    fn corner(&self, (column, row): Place, part: &Part) -> (i64, i64) {
        let side = self.side as i64;
        (
            column * side + part.0[0].start as i64,
            row * side + part.0[1].start as i64,
        )
    }

    /// Runs one generation, and says whether it changed anything. After an error the cells are as before.
    pub async fn step(&mut self, progress: &Progress) -> Result<bool> {
        let (range, mut parts) = (self.rule.range, FxHashMap::default());
        if let (true, [Some(width), Some(height)]) =
            (self.rule.has_b0(), self.axes.map(|it| it.length))
        {
            self.check_memory(width as u64 * height as u64)?;
            self.cover((0, 0), [width as usize, height as usize], &mut parts);
        }
        for (&place, tile) in &self.tiles {
            let (x, y) = self.corner(place, &tile.occupied);
            let size = tile.occupied.0.each_ref().map(|it| it.len() + 2 * range);
            self.cover((x - range as i64, y - range as i64), size, &mut parts);
        }
        self.check_memory(parts.values().map(|part| part.area() as u64).sum())?;
        let (mut next, mut has_changed) = (FxHashMap::default(), false);
        for (place, stored) in parts {
            slices::pause().await;
            progress.check()?;
            self.read_window(place, &stored);
            progress.spend(self.window.len() as f64 * CELL_COST_NS);
            let (mut states, mut occupied) = (Self::zeros(stored.area())?, None);
            self.config.simd.run(Step {
                rule: self.rule,
                window: &self.window,
                width: stored.0[0].len(),
                scratch: &mut self.scratch,
                next: &mut states,
                occupied: &mut occupied,
                has_changed: &mut has_changed,
            });
            if let Some(Part(within)) = occupied {
                let occupied = Part([0, 1].map(|axis| {
                    stored.0[axis].start + within[axis].start
                        ..stored.0[axis].start + within[axis].end
                }));
                next.insert(
                    place,
                    Tile {
                        stored,
                        states,
                        occupied,
                    },
                );
            }
        }
        self.tiles = next;
        Ok(has_changed)
    }

    /// Fills the window with a part of a tile, and a margin of the range.
    fn read_window(&mut self, place: Place, part: &Part) {
        let ((x, y), range) = (self.corner(place, part), self.rule.range);
        let [width, height] = part.0.each_ref().map(|it| it.len() + 2 * range);
        self.window.clear();
        self.window.resize(width * height, 0);
        for down in self.axes[1].pieces(y - range as i64, height) {
            for across in self.axes[0].pieces(x - range as i64, width) {
                let Some(tile) = self.tiles.get(&(across.tile, down.tile)) else {
                    continue;
                };
                let [columns, rows] = [(across, 0), (down, 1)].map(|(piece, axis)| {
                    let occupied = &tile.occupied.0[axis];
                    piece.within.max(occupied.start)
                        ..(piece.within + piece.length).min(occupied.end)
                });
                for y in rows.filter(|_| !columns.is_empty()) {
                    let first = (down.at + y - down.within) * width + across.at + columns.start
                        - across.within;
                    self.window[first..][..columns.len()].copy_from_slice(tile.row(y, &columns));
                }
            }
        }
    }
}
