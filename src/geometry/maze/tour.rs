//! Visits every cell of a perfect maze by keeping one hand on the wall.

use std::io;

use super::{Cell, Direction, Grid, OnProgress};

const STEPS_BETWEEN_REPORTS: u32 = 1 << 22;

/// Calls `visit` with the index of each cell entered, and its distance from the start.
///
/// The tour takes each passage once in each direction. The grid's arrows must lead to the start.
pub(super) fn visit_all(
    grid: &Grid,
    on_progress: OnProgress,
    mut visit: impl FnMut(usize, u32),
) -> io::Result<()> {
    let ways = leftmost_ways(grid);
    let steps = 2 * (grid.size().cell_count() - 1);
    let (mut index, mut heading, mut distance) = (grid.index(Cell::START), Direction::Right, 0);
    for done in (0..steps).step_by(STEPS_BETWEEN_REPORTS as usize) {
        on_progress(f64::from(done) / f64::from(steps))?;
        for _ in 0..STEPS_BETWEEN_REPORTS.min(steps - done) {
            let (way, offset) = ways[heading as usize][grid.openings(index) as usize];
            heading = way;
            let homeward = (distance > 0) & (heading == grid.arrow(index));
            distance = distance + 1 - 2 * u32::from(homeward);
            index = index.wrapping_add_signed(offset as isize);
            visit(index, distance);
        }
    }
    Ok(())
}

/// For each heading and set of openings, the leftmost way on and the change of index it makes.
///
/// Branches would be mispredicted, and each step would have to wait for a second table.
fn leftmost_ways(grid: &Grid) -> [[(Direction, i32); 16]; 4] {
    Direction::ALL.map(|heading| {
        std::array::from_fn(|openings| {
            let mut clockwise = (3..7).map(|turn| Direction::from_low_bits(heading as u8 + turn));
            let way = clockwise
                .find(|way| openings as u8 & way.bit() != 0)
                .unwrap_or(heading);
            (way, grid.beside(0, way) as i32)
        })
    })
}
