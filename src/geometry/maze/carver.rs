//! Carves a maze a few steps at a time, so that one can watch it or wait for it.

use std::{fmt, io};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::OnProgress;
use super::backtracker::Backtracker;
use super::grid::{Cell, Grid, Kind, Size};
use super::rectangle::Maze;
use super::wilson::Wilson;
use crate::support::slices;

const STEPS_BETWEEN_REPORTS: u64 = 1 << 22;
/// The share of [`Carver::finish`] that goes to carving. The rest goes to finding the exit.
const CARVING_SHARE: f64 = 0.75;
/// This arbitrary odd number mixes a maze's number into the seed, so that the sets of neighbouring
/// seeds share no mazes.
const SEED_STRIDE: u64 = 0xD134_2543_DE82_EF95;

/// A way to carve a maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Joins loop-erased random walks. Every perfect maze is equally likely.
    #[default]
    Wilson,
    /// Carves at random and backs up when stuck, which gives long corridors.
    Backtracker,
    /// Works like the backtracker, but seldom goes straight on when it can turn.
    BacktrackerJagged,
}

impl Algorithm {
    pub(crate) const ALL: [Self; 3] = [Self::Wilson, Self::Backtracker, Self::BacktrackerJagged];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wilson => "wilson",
            Self::Backtracker => "backtracker",
            Self::BacktrackerJagged => "backtracker-jagged",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Returns the random generator for maze `number`, from 1, of the endless set that `seed` gives.
pub(crate) fn seeded_rng(seed: u64, number: u32) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed ^ SEED_STRIDE.wrapping_mul(u64::from(number - 1)))
}

/// A rectangular maze being carved. How its steps are grouped has no effect on the result.
#[derive(Clone)]
pub(crate) struct Carver {
    grid: Grid,
    rng: Xoshiro256PlusPlus,
    root: usize,
    method: Method,
}

#[derive(Clone)]
enum Method {
    Wilson(Wilson),
    Backtracker(Backtracker),
}

impl Carver {
    /// Begins maze `number`, from 1, of the endless set that `seed` gives.
    pub(crate) fn new(algorithm: Algorithm, size: Size, seed: u64, number: u32) -> Self {
        let mut grid = Grid::uncarved(size);
        let root = grid.index(match algorithm {
            // Every root makes all mazes equally likely, but walks find the centre soonest.
            Algorithm::Wilson => Cell {
                x: size.width() / 2,
                y: size.height() / 2,
            },
            Algorithm::Backtracker | Algorithm::BacktrackerJagged => Cell::START,
        });
        grid.set_kind(root, Kind::Carved);
        let method = match algorithm {
            Algorithm::Wilson => Method::Wilson(Wilson::new(&grid)),
            Algorithm::Backtracker => Method::Backtracker(Backtracker::new(&grid, false)),
            Algorithm::BacktrackerJagged => Method::Backtracker(Backtracker::new(&grid, true)),
        };
        Self {
            grid,
            rng: seeded_rng(seed, number),
            root,
            method,
        }
    }

    /// Takes this many steps, or fewer if the last cell is carved first.
    pub(crate) fn advance(&mut self, steps: u64) {
        match &mut self.method {
            Method::Wilson(wilson) => wilson.advance(&mut self.grid, &mut self.rng, steps),
            Method::Backtracker(backtracker) => {
                backtracker.advance(&mut self.grid, &mut self.rng, steps)
            }
        }
    }

    fn uncarved_cells(&self) -> u32 {
        match &self.method {
            Method::Wilson(wilson) => wilson.uncarved_cells,
            Method::Backtracker(backtracker) => backtracker.uncarved_cells,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.uncarved_cells() == 0
    }

    /// Returns the share of the cells that is carved.
    pub(crate) fn progress(&self) -> f64 {
        1.0 - f64::from(self.uncarved_cells()) / f64::from(self.grid.size().cell_count())
    }

    #[cfg(feature = "game")]
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the indices of the path being carved, up to the cell where the next step begins:
    /// Wilson's walk with its loops erased, or the backtracker's way back to the start.
    #[cfg(any(feature = "game", test))]
    pub(crate) fn working_path(&self) -> Vec<usize> {
        match &self.method {
            _ if self.is_done() => Vec::new(),
            Method::Wilson(wilson) => wilson.walk(&self.grid),
            Method::Backtracker(backtracker) => backtracker.stack(&self.grid, self.root),
        }
    }

    /// Returns a copy of the grid, with the working path carved and marked.
    #[cfg(feature = "game")]
    pub(crate) fn snapshot(&self) -> Grid {
        let mut grid = self.grid.clone();
        let path = self.working_path();
        for &index in &path {
            if grid.kind(index) == Kind::Uncarved && Some(&index) != path.last() {
                grid.carve_along_arrow(index, Kind::Marked);
            }
            grid.set_kind(index, Kind::Marked);
        }
        grid
    }

    /// Carves all that is left. It fails only if `on_progress` does.
    pub(crate) async fn finish(mut self, on_progress: OnProgress<'_>) -> io::Result<Maze> {
        while !self.is_done() {
            slices::pause().await;
            on_progress(CARVING_SHARE * self.progress())?;
            self.advance(STEPS_BETWEEN_REPORTS);
        }
        Maze::solve(self.grid, self.root, &mut |share| {
            on_progress(CARVING_SHARE + (1.0 - CARVING_SHARE) * share)
        })
        .await
    }
}

impl Maze {
    /// Carves a maze. The same arguments give the same maze on every platform.
    pub fn generate(algorithm: Algorithm, size: Size, seed: u64) -> Self {
        slices::finish(Carver::new(algorithm, size, seed, 1).finish(&mut |_| Ok(())))
            .expect("only the progress callback can stop the carving")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maze_carved_step_by_step_is_the_one_carved_at_once() {
        let size = Size::new(9, 7).unwrap();
        for algorithm in Algorithm::ALL {
            let mut carver = Carver::new(algorithm, size, 5, 1);
            for steps in (1..4).cycle().take(20_000) {
                carver.advance(steps);
            }
            assert!(carver.is_done());
            let [stepped, at_once] = [
                slices::finish_with_every_pause(carver.finish(&mut |_| Ok(())))
                    .0
                    .unwrap(),
                Maze::generate(algorithm, size, 5),
            ]
            .map(|maze| {
                let mut text = Vec::new();
                maze.write_text(&mut text, true).unwrap();
                text
            });
            assert_eq!(stepped, at_once, "{algorithm}");
        }
    }

    #[test]
    fn the_working_path_is_joined_and_never_meets_itself() {
        for algorithm in Algorithm::ALL {
            let mut carver = Carver::new(algorithm, Size::new(8, 8).unwrap(), 3, 1);
            assert_eq!(carver.working_path(), [carver.grid.index(Cell::START)]);
            while !carver.is_done() {
                let mut path = carver.working_path();
                for pair in path.windows(2) {
                    let (a, b) = (carver.grid.cell(pair[0]), carver.grid.cell(pair[1]));
                    assert_eq!(a.x.abs_diff(b.x) + a.y.abs_diff(b.y), 1);
                }
                path.sort_unstable();
                assert!(path.windows(2).all(|pair| pair[0] != pair[1]));
                carver.advance(1);
            }
        }
    }
}
