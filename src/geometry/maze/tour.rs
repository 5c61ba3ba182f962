//! Visits every cell of a perfect maze by keeping one hand on the wall.

use std::io;

use super::OnProgress;
use super::grid::{Cell, Direction, Grid};
use crate::support::slices;

const STEPS_BETWEEN_REPORTS: u32 = 1 << 21;
// Each walker tries directions in this order, in quarter turns clockwise from its heading.
const LEFT_HAND: [u8; 4] = [3, 0, 1, 2];
const RIGHT_HAND: [u8; 4] = [1, 0, 3, 2];

/// Calls `visit` with the index of each cell entered, and its distance from the start.
///
/// The whole tour takes each passage once in each direction. Two walkers go round it in opposite
/// directions until they meet, so that the processor works on one while the other waits for memory.
/// The grid's arrows must lead to the start.
pub(super) async fn visit_all(
    grid: &Grid,
    on_progress: OnProgress<'_>,
    mut visit: impl FnMut(usize, u32),
) -> io::Result<()> {
    let steps = grid.size().cell_count() - 1;
    let (left_ways, right_ways) = (ways(grid, LEFT_HAND), ways(grid, RIGHT_HAND));
    let mut walkers = [TourWalker {
        index: grid.index(Cell::START),
        heading: Direction::Right,
        distance: 0,
    }; 2];
    for done in (0..steps).step_by(STEPS_BETWEEN_REPORTS as usize) {
        slices::pause().await;
        on_progress(f64::from(done) / f64::from(steps))?;
        // Local copies stay in registers.
        let [mut left, mut right] = walkers;
        for _ in 0..STEPS_BETWEEN_REPORTS.min(steps - done) {
            left.step(grid, &left_ways);
            right.step(grid, &right_ways);
            visit(left.index, left.distance);
            visit(right.index, right.distance);
        }
        walkers = [left, right];
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct TourWalker {
    index: usize,
    heading: Direction,
    distance: u32,
}

impl TourWalker {
    #[inline]
    fn step(&mut self, grid: &Grid, ways: &Ways) {
        let (way, offset) = ways[self.heading as usize][grid.openings(self.index) as usize];
        let homeward = (self.distance > 0) & (way == grid.arrow(self.index));
        self.distance = self.distance + 1 - 2 * u32::from(homeward);
        self.index = self.index.wrapping_add_signed(offset as isize);
        self.heading = way;
    }
}

/// A table of the next direction and its change of index, by heading and set of openings.
/// It replaces branches, which would be mispredicted.
type Ways = [[(Direction, i32); 16]; 4];

fn ways(grid: &Grid, hand: [u8; 4]) -> Ways {
    Direction::ALL.map(|heading| {
        let tried = hand.map(|turn| Direction::from_low_bits(heading as u8 + turn));
        std::array::from_fn(|openings| {
            let open = tried
                .into_iter()
                .find(|way| openings as u8 & way.bit() != 0);
            let way = open.unwrap_or(heading);
            (way, grid.beside(0, way) as i32)
        })
    })
}
