//! A maze is made twice from its seed: slowly, to be watched, and at once, off the frame.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bevy::prelude::*;

use super::Setup;
use crate::geometry::maze::{Algorithm, AnyCarver, AnyMaze, Layout, OnProgress, Statistics};
use crate::shell::clock::TICK_S;
use crate::shell::job::{Job, Jobs};

/// In a larger maze a cell is under two pixels, and there is nothing to watch.
const MOST_WATCHED_CELLS: u32 = 500 * 500;
/// Up to this size, the other algorithms get the same size and seed, for comparison.
const MOST_COMPARED_CELLS: u32 = 200 * 200;
/// The share of the work that goes to carving. The rest goes to measuring distances.
const CARVING_SHARE: f64 = 0.85;

/// The animation, while it lasts.
#[derive(Component)]
pub(in crate::scenes::maze) struct Carving {
    pub carver: AnyCarver,
    /// The number of ticks in which a step was taken.
    pub frames: u32,
    /// A fraction of a step, carried to the next tick.
    owed: f64,
    seconds: f64,
}

impl Carving {
    pub fn if_worth_watching(
        algorithm: Algorithm,
        layout: &Arc<Layout>,
        seed: u64,
    ) -> Option<Self> {
        let carver = (layout.cell_count() <= MOST_WATCHED_CELLS)
            .then(|| AnyCarver::new(algorithm, layout, seed, 1))?;
        Some(Self {
            carver,
            frames: 0,
            owed: 0.0,
            seconds: 0.0,
        })
    }

    /// Takes the steps of one tick, and tells whether there were any.
    pub fn advance(&mut self, setup: &Setup) -> bool {
        self.seconds += f64::from(TICK_S);
        let steps_per_s = setup.speed_after(self.seconds);
        self.owed += steps_per_s * f64::from(TICK_S);
        let steps = self.owed as u64;
        self.owed = self.owed.fract();
        self.carver.advance(steps);
        self.frames += u32::from(steps > 0);
        steps > 0
    }
}

/// The work off the frame. Dropping it stops the work.
#[derive(Component)]
pub(in crate::scenes::maze) struct Making {
    job: Job<io::Result<Finished>>,
    percent: Arc<AtomicU32>,
}

impl Making {
    pub fn start(algorithm: Algorithm, layout: &Arc<Layout>, seed: u64, jobs: &Jobs) -> Self {
        let percent = Arc::new(AtomicU32::new(0));
        let (layout, listener) = (layout.clone(), Arc::downgrade(&percent));
        let job = jobs.start(async move || {
            Finished::make(algorithm, &layout, seed, &mut |share| {
                let percent = listener.upgrade().ok_or(io::ErrorKind::Interrupted)?;
                percent.store((100.0 * share) as u32, Relaxed);
                Ok(())
            })
            .await
        });
        Self { job, percent }
    }

    pub fn percent(&self) -> u32 {
        self.percent.load(Relaxed)
    }

    pub fn poll(&mut self) -> Option<Finished> {
        self.job.poll()?.ok()
    }
}

#[derive(Component)]
pub(in crate::scenes::maze) struct Finished {
    pub maze: Arc<AnyMaze>,
    /// From the start, by index in the grid.
    pub distances: Vec<u32>,
    /// The greatest of them, which in a round maze may not be the exit's.
    pub farthest: u32,
    pub statistics: Statistics,
    /// What each algorithm makes of this size and seed. Empty for a large maze.
    pub comparison: Vec<(Algorithm, Statistics)>,
}

impl Finished {
    async fn make(
        algorithm: Algorithm,
        layout: &Arc<Layout>,
        seed: u64,
        on_progress: OnProgress<'_>,
    ) -> io::Result<Self> {
        let carver = |algorithm| AnyCarver::new(algorithm, layout, seed, 1);
        let maze = carver(algorithm)
            .finish(&mut |share| on_progress(CARVING_SHARE * share))
            .await?;
        let distances = maze
            .distances(&mut |share| on_progress(CARVING_SHARE.lerp(1.0, share)))
            .await?;
        let (statistics, mut comparison) = (maze.statistics(), Vec::new());
        if layout.cell_count() <= MOST_COMPARED_CELLS {
            for other in Algorithm::ALL {
                let other_maze = carver(other).finish(&mut |_| on_progress(1.0)).await?;
                comparison.push((other, other_maze.statistics()));
            }
        }
        Ok(Self {
            farthest: match layout.is_rectangle() {
                true => statistics.solution_length,
                false => distances.iter().copied().max().unwrap_or(0),
            },
            maze: Arc::new(maze),
            distances,
            statistics,
            comparison,
        })
    }
}
