//! Lets HashLife, which knows only the endless plane, run on a torus or between walls.

use std::ops::Range;

use super::hashlife::HashLife;
use super::{Stepper, TimeBudget};
use crate::automaton::error::Result;
use crate::automaton::quadtree::{Planes, Quadtree};
use crate::automaton::{Progress, Topology};

/// The estimated time of the quadtree edits before and after a step.
const EDIT_COST_NS: f64 = 50_000.0;

/// Runs HashLife on a torus or between walls. On the endless plane it only passes calls through.
pub(super) struct OnGrid {
    pub engine: HashLife,
    topology: Topology,
    /// The cells between steps, on a bounded grid.
    cells: Planes,
    work_ns: f64,
}

impl OnGrid {
    pub fn new(engine: HashLife, topology: Topology) -> Self {
        Self {
            engine,
            topology,
            cells: Planes::default(),
            work_ns: 0.0,
        }
    }

    /// Returns the cells, with a `margin` around them that is copied from the opposite sides of the
    /// torus.
    fn wrapped(&self, margin: u64) -> Result<Planes> {
        let [width, height] = self.topology.sides().map(i64::from);
        let repeated = |plane: &Quadtree| {
            [(width, 0), (0, height)]
                .into_iter()
                .try_fold(plane.clone(), |cells, (dx, dy)| {
                    Ok(cells
                        .union(&cells.translated(dx, dy)?)
                        .union(&cells.translated(-dx, -dy)?))
                })
        };
        let cells: Planes = self
            .cells
            .planes()
            .iter()
            .map(repeated)
            .collect::<Result<_>>()?;
        Ok(cells.within(self.topology.area().widened(margin)))
    }

    pub async fn run(
        &mut self,
        generations: Range<u64>,
        budget: TimeBudget,
        progress: &Progress,
    ) -> Result<u64> {
        // A torus can run as many generations as its copied margin is wide. Beside a wall, the
        // cells beyond it are removed after each generation.
        let clearance = clearance(&self.cells, self.topology);
        let (cells, length) = match self.topology {
            Topology::Infinite => return self.engine.run(generations, budget, progress).await,
            Topology::Torus { width, height } => {
                let shorter = [width, height]
                    .into_iter()
                    .filter(|&side| side > 0)
                    .min()
                    .unwrap_or(1);
                let margin =
                    (generations.end - generations.start).min(1 << shorter.div_ceil(2).ilog2());
                if clearance >= margin {
                    (self.cells.clone(), clearance)
                } else {
                    (self.wrapped(margin)?, margin)
                }
            }
            _ => (self.cells.clone(), clearance.max(1)),
        };
        self.work_ns += EDIT_COST_NS;
        self.engine.load(&cells)?;
        let end = generations
            .end
            .min(generations.start.saturating_add(length));
        let reached = self
            .engine
            .run(generations.start..end, budget, progress)
            .await?;
        self.cells = self.engine.cells()?.within(self.topology.area());
        Ok(reached)
    }
}

impl Stepper for OnGrid {
    fn load(&mut self, cells: &Planes) -> Result<()> {
        if self.topology == Topology::Infinite {
            return self.engine.load(cells);
        }
        self.cells = cells.clone();
        Ok(())
    }

    fn cells(&mut self) -> Result<Planes> {
        match self.topology {
            Topology::Infinite => self.engine.cells(),
            _ => Ok(self.cells.clone()),
        }
    }

    fn work_ns(&self) -> f64 {
        self.work_ns + self.engine.work_ns()
    }
}

/// Returns the distance from the pattern to the nearest edge of the grid.
pub(super) fn clearance(cells: &Planes, topology: Topology) -> u64 {
    let (grid, [width, height]) = (topology.area(), topology.sides());
    let Some(bounds) = cells.bounds() else {
        return u64::MAX;
    };
    let across = (bounds.x.abs_diff(grid.x)).min(bounds.right().abs_diff(grid.right()));
    let down = (bounds.y.abs_diff(grid.y)).min(bounds.bottom().abs_diff(grid.bottom()));
    [(width, across), (height, down)]
        .into_iter()
        .filter(|&(side, _)| side > 0)
        .fold(u64::MAX, |least, (_, gap)| least.min(gap))
}
