//! Runs any rule on any grid: picks the engine for its family, joins twisted edges, and skips cycles.

use std::ops::Range;

use super::bounded::{OnGrid, clearance};
use super::engines::Engines;
use super::hashlife::HashLife;
use super::sums::RunningSums;
use super::{Effort, EngineConfig, Stepper};
use crate::automaton::error::Result;
use crate::automaton::quadtree::Planes;
use crate::automaton::rule::Law;
use crate::automaton::{Progress, Rect, Rule};
use crate::support::slices;

/// On a bounded grid, a run longer than this looks for a cycle to skip.
const LONG_RUN: u64 = 1 << 17;
/// The generations between its looks: a multiple of the common periods, and even.
const CYCLE_SAMPLE: u64 = 960;
/// Bigger grids seldom repeat in time, and the looks would cut HashLife's steps short.
const MAX_CYCLING_SIDE: u32 = 1 << 14;

pub(super) struct Driver {
    rule: Rule,
    config: EngineConfig,
    family: Family,
    /// What a lone engine last returned. If the next run starts from there, nothing needs loading.
    last_result: Option<Planes>,
}

/// Each runs on the plane, a torus or between walls.
enum Family {
    LifeLike(Box<Engines>),
    Table(Box<OnGrid>),
    Range(Box<RunningSums>),
}

impl Driver {
    pub fn new(rule: Rule, config: EngineConfig) -> Result<Self> {
        let flat = if rule.topology().is_twisted() {
            rule.unbounded()
        } else {
            rule
        };
        let family = match rule.law {
            Law::LifeLike(law) => Family::LifeLike(Engines::new(flat, law, config)?.into()),
            Law::Table(_) => {
                Family::Table(OnGrid::new(HashLife::new(flat, config)?, flat.topology()).into())
            }
            Law::Range(law) => Family::Range(RunningSums::new(law, flat.topology(), config).into()),
        };
        Ok(Self {
            rule,
            config,
            family,
            last_result: None,
        })
    }

    pub fn suits(&self, rule: Rule, config: EngineConfig) -> bool {
        (self.rule, self.config) == (rule, config)
    }

    /// A bounded grid must repeat itself. This finds the cycle by Brent's method and skips its whole rounds.
    pub async fn run(
        &mut self,
        cells: &Planes,
        generations: Range<u64>,
        progress: &Progress,
    ) -> Result<Planes> {
        let Range { start, end } = generations;
        let sides = self.rule.topology().sides();
        let may_cycle = sides
            .iter()
            .all(|side| (1..=MAX_CYCLING_SIDE).contains(side));
        let (mut cells, mut now, mut landmark) = (cells.clone(), start, None);
        while now < end {
            let looks = may_cycle && end - now > LONG_RUN;
            let next = if looks { now + CYCLE_SAMPLE } else { end };
            cells = self
                .run_across_edges(cells, now..next, start, progress)
                .await?;
            now = next;
            match &landmark {
                _ if !looks => {}
                Some((then, earlier)) if cells == *earlier => {
                    (now, landmark) = (end - (end - now) % (now - then), None);
                    progress.report(now - start);
                }
                Some((then, _)) if now - then < then - start => {}
                _ => landmark = Some((now, cells.clone())),
            }
        }
        Ok(cells)
    }

    /// Twisted edges are joined by hand, for each generation in which a cell is near one.
    async fn run_across_edges(
        &mut self,
        mut cells: Planes,
        generations: Range<u64>,
        first: u64,
        progress: &Progress,
    ) -> Result<Planes> {
        let (topology, mut now) = (self.rule.topology(), generations.start);
        if !topology.is_twisted() {
            return self.run_flat(&cells, generations, first, progress).await;
        }
        while now < generations.end {
            let free = (clearance(&cells, topology) / self.rule.range()).min(generations.end - now);
            cells = match free {
                0 => {
                    let next = self
                        .run_flat(&self.with_margin(&cells), now..now + 1, first, progress)
                        .await?;
                    next.within(topology.area())
                }
                _ => {
                    self.run_flat(&cells, now..now + free, first, progress)
                        .await?
                }
            };
            now += free.max(1);
        }
        Ok(cells)
    }

    /// The cells, and around the grid those that its edge cells see.
    fn with_margin(&self, cells: &Planes) -> Planes {
        let (topology, range) = (self.rule.topology(), self.rule.range());
        let (grid, reach) = (topology.area(), range as i64);
        let with_margin = grid.widened(range);
        let strips = [
            Rect {
                width: range,
                ..grid
            },
            Rect {
                height: range,
                ..grid
            },
            Rect {
                x: grid.right() + 1 - reach,
                width: range,
                ..grid
            },
            Rect {
                y: grid.bottom() + 1 - reach,
                height: range,
                ..grid
            },
        ];
        let at_edges = strips
            .into_iter()
            .filter_map(|strip| cells.states_in(strip, usize::MAX))
            .flatten();
        let copies = [
            (-1, -1),
            (0, -1),
            (1, -1),
            (-1, 0),
            (1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
        ];
        let images = at_edges
            .flat_map(|(cell, state)| copies.map(|copy| (topology.image(cell, copy), state)));
        cells.overlaid(&Planes::from_cells(
            images.filter(|&((x, y), _)| with_margin.contains(x, y)),
        ))
    }

    /// Progress is counted from generation `first`.
    async fn run_flat(
        &mut self,
        cells: &Planes,
        generations: Range<u64>,
        first: u64,
        progress: &Progress,
    ) -> Result<Planes> {
        let is_loaded = self
            .last_result
            .take()
            .is_some_and(|last| last.is_clone_of(cells));
        let mut now = generations.start;
        let result = match &mut self.family {
            Family::LifeLike(engines) => {
                return engines.run(cells, generations, first, progress).await;
            }
            Family::Table(hashlife) => {
                if !is_loaded {
                    hashlife.load(cells)?;
                }
                while now < generations.end {
                    slices::pause().await;
                    progress.check()?;
                    let before_ns = hashlife.work_ns();
                    now = hashlife
                        .run(now..generations.end, Effort::ALONE, progress)
                        .await?;
                    progress.spend(hashlife.work_ns() - before_ns);
                    progress.report(now - first);
                }
                hashlife.cells()?
            }
            Family::Range(sums) => {
                if !is_loaded {
                    sums.load(cells)?;
                }
                while now < generations.end {
                    now = if sums.step(progress).await? {
                        now + 1
                    } else {
                        generations.end
                    };
                    progress.report(now - first);
                }
                sums.cells()?
            }
        };
        Ok(self.last_result.insert(result).clone())
    }
}
