//! Holds the tile engine and HashLife between runs, and passes the pattern from one to the other.

use std::ops::Range;

use super::bounded::OnGrid;
use super::hashlife::HashLife;
use super::selector::{EngineKind, EngineSelector, TileForecast};
use super::tiles::Tiles;
use super::{Effort, Engine, EngineConfig, Stepper};
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::quadtree::{Planes, Tile};
use crate::automaton::rule::LifeLike;
use crate::automaton::{Progress, Rule};
use crate::support::slices;

/// How often an engine reports its progress, in nominal time.
const REPORT_EVERY_NS: f64 = 20e6;

pub(super) struct Engines {
    rule: Rule,
    config: EngineConfig,
    tiles: Tiles,
    hashlife: Option<OnGrid>,
    /// The engine that has the pattern.
    side: EngineKind,
    /// What the last run returned. If the next starts from there, nothing needs loading.
    last_result: Option<Planes>,
    selector: Option<EngineSelector>,
    /// The number of generations that the selector was called for.
    selected_length: u64,
}

impl Engines {
    pub fn new(rule: Rule, law: LifeLike, config: EngineConfig) -> Result<Self> {
        let tiles = Tiles::new(rule, law, config)?;
        Ok(Self {
            rule,
            config,
            tiles,
            hashlife: None,
            side: EngineKind::Tiles,
            last_result: None,
            selector: None,
            selected_length: 0,
        })
    }

    /// Progress is counted from generation `first`.
    pub async fn run(
        &mut self,
        cells: &Planes,
        generations: Range<u64>,
        first: u64,
        progress: &Progress,
    ) -> Result<Planes> {
        let last_result = self.last_result.take();
        let side = match self.config.engine {
            Engine::Auto => self
                .selector_for(
                    cells,
                    last_result.as_ref(),
                    generations.end - generations.start,
                )
                .side(),
            Engine::Tiles => EngineKind::Tiles,
            Engine::HashLife => EngineKind::HashLife,
        };
        if side != self.side || !last_result.is_some_and(|last| last.is_clone_of(cells)) {
            self.load(side, cells)?;
        }
        self.run_to_end(generations, first, progress).await?;

        let before_ns = self.engine().work_ns();
        let result = self.engine().cells()?;
        let spent_ns = self.engine().work_ns() - before_ns;
        progress.spend(spent_ns);
        self.selector
            .iter_mut()
            .for_each(|selector| selector.record(spent_ns, 0));
        self.last_result = Some(result.clone());
        Ok(result)
    }

    /// The selector of the last run, if this one is much like it. So a game that takes one
    /// generation at a time is judged as one long run.
    fn selector_for(
        &mut self,
        cells: &Planes,
        last_result: Option<&Planes>,
        length: u64,
    ) -> &EngineSelector {
        let is_like = |a: u64, b: u64| a / 4 <= b && b / 4 <= a;
        if !is_like(length, self.selected_length)
            || !last_result.is_some_and(|last| is_like(last.tile_count(), cells.tile_count()))
        {
            (self.selector, self.selected_length) = (None, length);
        }
        let forecast = self.forecast(cells);
        let is_repetitive = || {
            cells.tile_count() > 1000
                && (cells.bytes() / size_of::<Tile>()) as u64 <= cells.tile_count() / 8
        };
        self.selector
            .get_or_insert_with(|| EngineSelector::new(forecast, is_repetitive(), length))
    }

    fn forecast(&self, cells: &Planes) -> TileForecast {
        let fits = self.tiles.bytes_for(cells) <= self.config.max_memory;
        TileForecast {
            switch_ns: if fits {
                self.tiles.round_trip_cost_ns(cells)
            } else {
                f64::INFINITY
            },
            generation_ns: self.tiles.generation_cost_ns(cells),
        }
    }

    fn engine(&mut self) -> &mut dyn Stepper {
        match (self.side, &mut self.hashlife) {
            (EngineKind::HashLife, Some(hashlife)) => hashlife,
            _ => &mut self.tiles,
        }
    }

    /// Gives the cells to one engine or, if `auto` finds that they do not fit there, to the other.
    fn load(&mut self, side: EngineKind, cells: &Planes) -> Result<()> {
        let loaded = self.load_into(side, cells);
        let (Err(_), Some(selector)) = (&loaded, &mut self.selector) else {
            return loaded;
        };
        selector.disqualify();
        let other = selector.side();
        self.load_into(other, cells).or(loaded)
    }

    fn load_into(&mut self, side: EngineKind, cells: &Planes) -> Result<()> {
        self.side = side;
        match side {
            EngineKind::Tiles => {
                // HashLife keeps what it has learnt, as long as that leaves the tiles room to grow.
                let spare = |hashlife: &OnGrid| {
                    self.config
                        .max_memory
                        .saturating_sub(hashlife.engine.bytes())
                };
                self.hashlife
                    .take_if(|hashlife| spare(hashlife) / 2 < self.tiles.bytes_for(cells));
                self.tiles.max_bytes = self.hashlife.as_ref().map_or(self.config.max_memory, spare);
            }
            EngineKind::HashLife => {
                self.tiles.clear()?;
                if self.hashlife.is_none() {
                    self.hashlife = Some(OnGrid::new(
                        HashLife::new(self.rule, self.config)?,
                        self.rule.topology(),
                    ));
                }
            }
        }
        self.engine().load(cells)
    }

    async fn run_to_end(
        &mut self,
        generations: Range<u64>,
        first: u64,
        progress: &Progress,
    ) -> Result<()> {
        let mut now = generations.start;
        // The generation at which an engine last ran out of memory.
        let mut stuck_at = None;
        while now < generations.end {
            slices::pause().await;
            progress.check()?;
            self.change_turns(generations.end - now)?;
            let mut effort = self
                .selector
                .as_ref()
                .map_or(Effort::ALONE, EngineSelector::effort);
            if self.side == EngineKind::Tiles {
                effort.enough_ns = effort.enough_ns.min(REPORT_EVERY_NS);
            }
            let before_ns = self.engine().work_ns();
            let left = now..generations.end;
            let outcome = match (self.side, &mut self.hashlife) {
                (EngineKind::HashLife, Some(hashlife)) => {
                    hashlife.run(left, effort, progress).await
                }
                _ => self.tiles.run(left, effort, progress),
            };
            let spent_ns = self.engine().work_ns() - before_ns;
            progress.spend(spent_ns);
            match (outcome, &mut self.selector) {
                (Ok(reached), selector) => {
                    selector
                        .iter_mut()
                        .for_each(|selector| selector.record(spent_ns, reached - now));
                    now = reached;
                    progress.report(now - first);
                }
                (Err(error), Some(selector))
                    if error.kind() == ErrorKind::OutOfMemory
                        && stuck_at.replace(now) != Some(now) =>
                {
                    selector.disqualify();
                    let other = selector.side();
                    let cells = self.engine().cells()?;
                    self.hashlife.take_if(|_| other == EngineKind::Tiles);
                    self.load_into(other, &cells).map_err(|_| error)?;
                }
                (Err(error), _) => return Err(error),
            }
        }
        Ok(())
    }

    fn change_turns(&mut self, generations_left: u64) -> Result<()> {
        let Some(mut selector) = self.selector.take_if(|selector| selector.is_turn_over()) else {
            return Ok(());
        };
        let mut cells = selector
            .wants_forecast()
            .then(|| self.engine().cells())
            .transpose()?;
        if let Some(cells) = &cells {
            selector.update_forecast(self.forecast(cells));
        }
        selector.next_turn(generations_left);
        let side = selector.side();
        if side != self.side && cells.is_none() {
            let handed_over = cells.insert(self.engine().cells()?);
            selector.set_forecast(self.forecast(handed_over));
        }
        self.selector = Some(selector);
        cells
            .filter(|_| side != self.side)
            .map_or(Ok(()), |cells| self.load(side, &cells))
    }
}
