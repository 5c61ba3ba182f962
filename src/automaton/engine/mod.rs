//! Runs generations.

mod reference;

use std::num::NonZeroUsize;
use std::ops::Range;

use super::error::Result;
use super::quadtree::{Quadtree, RowBuilder};
use super::{Progress, Rect, Rule};

/// The method that runs a [`Universe`](super::Universe). All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Measures the other two as it goes, and switches between them.
    #[default]
    Auto,
    /// Computes every cell that may change, hundreds in one instruction. Best for chaos.
    Tiles,
    /// Remembers the future of every square that it meets. Best for regular patterns and long runs.
    HashLife,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Settings {
    pub engine: Engine,
    pub threads: Option<NonZeroUsize>,
    pub max_memory: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            threads: None,
            max_memory: 2 << 30,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Runner {
    pub settings: Settings,
}

impl Runner {
    /// The same settings, with engines of its own.
    pub fn unshared(&self) -> Self {
        Self {
            settings: self.settings,
        }
    }

    pub fn run(
        &self,
        cells: &Quadtree,
        rule: Rule,
        generations: Range<u64>,
        progress: &Progress,
    ) -> Result<Quadtree> {
        let mut cells = cells
            .cells_in(Rect::EVERYTHING, usize::MAX)
            .into_iter()
            .flatten()
            .collect();
        for generation in generations.clone() {
            progress.check()?;
            progress.report(generation - generations.start);
            cells = reference::step(&cells, rule, generation);
        }
        RowBuilder::from_cells(cells.into_iter().collect())
    }
}
