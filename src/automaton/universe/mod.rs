//! A board with its rule and generation: the one type that users of the module hold.

#[cfg(any(feature = "game", test))]
mod editing;
mod notes;
mod summary;

use std::fmt;
use std::num::NonZeroUsize;

use super::engine::{Engine, Runner};
use super::error::{Error, ErrorKind, Result};
use super::quadtree::{Planes, Quadtree};
use super::{Progress, Rect, Rule, Topology};
use crate::support::slices;
pub(crate) use notes::{Notes, PastedRule};
pub(crate) use summary::Summary;

/// A Life board: cells, a [`Rule`] and a generation count.
///
/// A clone takes constant time and shares the cells and the engines' caches, so it serves as a
/// snapshot. A method that fails changes nothing.
///
/// ```
/// use thunderhead::automaton::{Rect, Universe};
///
/// let mut blinker = Universe::default();
/// for x in -1..=1 {
///     blinker.set(x, 0, true)?;
/// }
/// blinker.advance(999_999_999_999_999_999)?;
/// assert_eq!(blinker.bounds(), Some(Rect::new(0, -1, 1, 3)));
/// # Ok::<(), thunderhead::automaton::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Universe {
    pub(super) cells: Planes,
    pub(super) rule: Rule,
    pub(super) generation: u64,
    /// The name and comments, which are saved with the cells.
    pub(crate) notes: Notes,
    pub(super) runner: Runner,
}

impl Universe {
    /// Makes an empty board at generation 0.
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            ..Self::default()
        }
    }

    /// Returns the rule, which includes the shape of the grid.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule, and drops the cells in states that it lacks. Between a History rule and
    /// another, only the live cells are kept. Fails if the cells do not fit its grid.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let cells = match (self.rule.has_history(), rule.has_history()) {
            (true, false) => self.live().clone().into(),
            (false, true) => self.cells.in_state(1).into(),
            _ if rule.states() >= self.rule.states() => self.cells.clone(),
            _ => {
                let lacking = self.cells.at_least(rule.states());
                self.cells.map(|plane| plane.difference(&lacking))
            }
        };
        check_fit(cells.bounds(), rule)?;
        (self.cells, self.rule) = (cells, rule);
        Ok(())
    }

    /// Returns the live cells: those in any state but 0 or, under a History rule, in an odd state.
    pub(super) fn live(&self) -> &Quadtree {
        if self.rule.has_history() {
            self.cells.plane(0)
        } else {
            self.cells.occupied()
        }
    }

    /// Returns the cells without a History rule's marks.
    pub(super) fn unmarked(&self) -> Planes {
        match self.rule.has_history() {
            true => self.live().clone().into(),
            false => self.cells.clone(),
        }
    }

    /// Returns the number of the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the present generation.
    #[cfg(any(feature = "game", test))]
    pub(crate) fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// Counts the live cells exactly. Under a B0 rule, it counts those that differ from the
    /// background.
    ///
    /// Every state but 0 is live, except under a History rule, where only the odd ones are.
    pub fn population(&self) -> u128 {
        self.live().population()
    }

    /// Returns the smallest rectangle around the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.live().bounds()
    }

    /// Returns the smallest rectangle around the live cells and a History rule's marks.
    pub(crate) fn extent(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    /// Returns the pattern's name, if its file gave one.
    pub fn name(&self) -> Option<&str> {
        self.notes.name.as_deref()
    }

    /// Returns the comment lines of the pattern's file.
    pub fn comments(&self) -> &[String] {
        &self.notes.comments
    }

    /// Returns the warnings from opening the file, such as that a second pattern was left out.
    pub fn warnings(&self) -> &[String] {
        &self.notes.warnings
    }

    /// Whether a cell is alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.live().has_cells_in(Rect::new(x, y, 1, 1))
    }

    /// Makes a cell alive or dead. Fails outside the rule's grid.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    /// Returns a cell's state, which is less than [`Rule::states`].
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.cells.state(x, y)
    }

    /// Gives a cell a state. Fails outside the rule's grid, and for a state that the rule lacks.
    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        check_fit(Some(Rect::new(x, y, 1, 1)), self.rule)?;
        if usize::from(state) >= self.rule.states() {
            return Err(
                ErrorKind::OutOfRange.because(format!("{} has no state {state}", self.rule))
            );
        }
        self.cells = self.cells.with_state(x, y, state);
        Ok(())
    }

    /// Lists the live cells in `area` as (x, y) in reading order, or returns `None` if there are
    /// more than `limit`.
    pub fn cells_in(&self, area: Rect, limit: usize) -> Option<Vec<(i64, i64)>> {
        self.live().cells_in(area, limit)
    }

    /// Lists every cell in `area` whose state is not 0, with that state, as
    /// [`cells_in`](Self::cells_in) does.
    pub fn states_in(&self, area: Rect, limit: usize) -> Option<Vec<((i64, i64), u8)>> {
        self.cells.states_in(area, limit)
    }

    /// Runs the given number of generations.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(generations, &Progress::default())
    }

    /// Runs the given number of generations, while another thread may watch or cancel through
    /// `progress`.
    pub fn advance_with(&mut self, generations: u64, progress: &Progress) -> Result<()> {
        slices::finish(self.advance_in_slices(generations, progress))
    }

    /// Runs generations, and pauses now and then so that a web page can draw a frame.
    pub(crate) async fn advance_in_slices(
        &mut self,
        generations: u64,
        progress: &Progress,
    ) -> Result<()> {
        let end = self.generation.checked_add(generations).ok_or_else(|| {
            ErrorKind::OutOfRange.because(format!("the generation count would pass {}", u64::MAX))
        })?;
        self.cells = self
            .runner
            .run(&self.cells, self.rule, self.generation..end, progress)
            .await?;
        self.generation = end;
        Ok(())
    }

    /// Returns a copy that has run for `generations`, which `progress` does not count.
    pub(crate) async fn after(&self, generations: u64, progress: &Progress) -> Result<Self> {
        let mut later = self.clone();
        later
            .advance_in_slices(generations, &progress.for_subtask())
            .await?;
        Ok(later)
    }

    /// Chooses the engine. All give the same cells.
    pub fn set_engine(&mut self, engine: Engine) {
        self.runner.config.engine = engine;
    }

    /// Limits the threads of the tile engine, which otherwise uses every core.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.runner.config.threads = Some(threads);
    }

    /// Caps the engines' memory, in bytes. The default is 2 GiB, or 512 MiB on a 32-bit system.
    pub fn set_max_memory(&mut self, bytes: usize) {
        self.runner.config.max_memory = bytes;
    }

    pub(super) fn replace_cells(&mut self, cells: impl Into<Planes>) -> Result<()> {
        let cells = cells.into();
        check_fit(cells.bounds(), self.rule)?;
        self.cells = cells;
        Ok(())
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.summary().fmt(f)
    }
}

fn check_fit(bounds: Option<Rect>, rule: Rule) -> Result<()> {
    let grid = rule.topology().area();
    match bounds {
        Some(bounds) if !grid.encloses(bounds) => Err(match rule.topology() {
            Topology::Infinite => Error::past_coordinate_range(),
            _ => ErrorKind::OutOfRange.because(format!(
                "the pattern, {}×{} at ({}, {}), does not fit the grid of {rule}, which is centred on (0, 0)",
                bounds.width, bounds.height, bounds.x, bounds.y
            )),
        }),
        _ => Ok(()),
    }
}
