//! Visits every cell of a perfect maze by keeping one hand on the wall.

use std::io;

use super::{Cell, Direction, Grid, OnProgress};

const STEPS_BETWEEN_REPORTS: u32 = 1 << 22;

/// For a set of openings and a heading, the leftmost way on. Branches would be mispredicted.
static LEFTMOST: [[Direction; 4]; 16] = {
    let mut table = [[Direction::Up; 4]; 16];
    let mut entry = 4;
    while entry < 64 {
        let (openings, heading) = (entry / 4, entry % 4);
        let mut turn = heading + 3;
        while openings & Direction::from_low_bits(turn).bit() == 0 {
            turn += 1;
        }
        table[openings as usize][heading as usize] = Direction::from_low_bits(turn);
        entry += 1;
    }
    table
};

/// Calls `visit` with the index of each cell entered, and its distance from the start.
///
/// The tour takes each passage once in each direction. The grid's arrows must lead to the start.
pub(super) fn visit_all(
    grid: &Grid,
    on_progress: OnProgress,
    mut visit: impl FnMut(usize, u32),
) -> io::Result<()> {
    let steps = 2 * (grid.size().cell_count() - 1);
    let (mut index, mut heading, mut distance) = (grid.index(Cell::START), Direction::Right, 0);
    for done in (0..steps).step_by(STEPS_BETWEEN_REPORTS as usize) {
        on_progress(f64::from(done) / f64::from(steps))?;
        for _ in 0..STEPS_BETWEEN_REPORTS.min(steps - done) {
            heading = LEFTMOST[grid.openings(index) as usize][heading as usize];
            let homeward = (distance > 0) & (heading == grid.arrow(index));
            distance = distance + 1 - 2 * u32::from(homeward);
            index = grid.beside(index, heading);
            visit(index, distance);
        }
    }
    Ok(())
}
