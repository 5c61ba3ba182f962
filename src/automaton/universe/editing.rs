//! The edits that the workbench makes to a board. None of them expands a pattern into its cells.

#![cfg_attr(
    not(feature = "game"),
    allow(dead_code, reason = "the tests use a part")
)]

use rand::{Rng, RngExt};

use super::Universe;
use crate::automaton::Rect;
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::quadtree::{Density, Planes, Turn, UnorderedBuilder, low_bits};

impl Universe {
    /// Whether both boards have the same cells. For an unedited clone this takes no time.
    pub(crate) fn has_same_cells(&self, other: &Self) -> bool {
        self.cells == other.cells
    }

    /// Measures the memory of the cells, as if no other snapshot shared them. It visits every node.
    pub(crate) fn snapshot_bytes(&self) -> usize {
        self.cells.bytes()
    }

    /// Draws the live cells of `area`, widened to whole pixels of 2^`scale_log2` cells a side.
    pub(crate) fn density(&self, area: Rect, scale_log2: u32) -> Density {
        self.live().density(area, scale_log2)
    }

    /// Draws all cells that are not 0, and also returns, for each pixel, the state of one cell in
    /// it.
    #[cfg(feature = "game")]
    pub(crate) fn density_with_states(&self, area: Rect, scale_log2: u32) -> (Density, Vec<u8>) {
        let density = self.cells.occupied().density(area, scale_log2);
        // Under a History rule, live cells are sampled first, or they would be lost among their
        // marks.
        let states = self.cells.sample(&density, self.rule.has_history());
        (density, states)
    }

    /// Kills every cell in `area`.
    pub(crate) fn clear(&mut self, area: Rect) {
        self.cells = self.cells.map(|plane| plane.without(area));
    }

    /// Kills every cell outside `area`.
    pub(crate) fn clear_outside(&mut self, area: Rect) {
        self.cells = self.cells.within(area);
    }

    /// Advances the cells to their next phase, without changing the generation count.
    pub(crate) fn advance_phase(&mut self) -> Result<()> {
        let mut later = self.clone();
        // Under a rule whose background alternates, only every other generation fits the same
        // board.
        later.advance(1 + u64::from(self.rule.alternates()))?;
        self.cells = later.cells;
        Ok(())
    }

    /// Advances only the cells inside `area`, or only those outside. They run as if alone, and any
    /// that cross the edge are dropped.
    pub(crate) fn advance_part(&mut self, area: Rect, is_inside: bool) -> Result<()> {
        let side = |universe: &Self, is_inside: bool| match is_inside {
            true => universe.cells.within(area),
            false => universe.cells.map(|plane| plane.without(area)),
        };
        let mut part = Self {
            cells: side(self, is_inside),
            ..self.clone()
        };
        part.advance_phase()?;
        self.cells = side(self, !is_inside).overlaid(&side(&part, is_inside));
        Ok(())
    }

    /// Copies the cells in `area` to the same place on an endless board at generation 0.
    pub(crate) fn copy(&self, area: Rect) -> Self {
        Self {
            cells: self.cells.within(area),
            ..Self::new(self.rule.unbounded())
        }
    }

    /// Copies the cells of `pattern` that are not 0 onto the board, moved by (`dx`, `dy`). Fails if
    /// they do not fit the grid.
    pub(crate) fn paste(&mut self, pattern: &Self, dx: i64, dy: i64) -> Result<()> {
        self.replace_cells(self.cells.overlaid(&self.converted(pattern, dx, dy)?))
    }

    /// Pastes `pattern`, but kills each cell that lands on a live one.
    pub(crate) fn toggle(&mut self, pattern: &Self, dx: i64, dy: i64) -> Result<()> {
        let cells = self.converted(pattern, dx, dy)?;
        let meeting = cells.occupied().intersection(self.live());
        self.replace_cells((self.cells.overlaid(&cells)).map(|plane| plane.difference(&meeting)))
    }

    /// Returns the cells of `pattern`, moved by (`dx`, `dy`), without the states that this rule
    /// lacks.
    fn converted(&self, pattern: &Self, dx: i64, dy: i64) -> Result<Planes> {
        let mut pattern = pattern.clone();
        pattern.set_rule(self.rule.unbounded())?;
        pattern.cells.translated(dx, dy)
    }

    /// Moves every cell. Fails if they would leave the grid.
    pub(crate) fn translate(&mut self, dx: i64, dy: i64) -> Result<()> {
        self.replace_cells(self.cells.translated(dx, dy)?)
    }

    /// Turns or flips every cell about the origin, as [`Turn::of_cell`] says. Fails if they would leave the grid.
    pub(crate) fn turn(&mut self, turn: Turn) -> Result<()> {
        self.replace_cells(self.cells.map(|plane| plane.turned(turn)))
    }

    /// Replaces the part of `area` that is on the grid with random cells, `live_share` of them alive.
    pub(crate) fn fill_soup(
        &mut self,
        area: Rect,
        live_share: f64,
        rng: &mut impl Rng,
    ) -> Result<()> {
        const MAX_SIDE: u64 = 1 << 15;
        let Some(area) = area.intersection(self.rule.topology().area()) else {
            return Ok(());
        };
        if area.width.max(area.height) > MAX_SIDE {
            return Err(ErrorKind::TooBig
                .because(format!("a random soup is at most {MAX_SIDE} cells a side")));
        }
        let mut soup = UnorderedBuilder::default();
        for y in area.y..=area.bottom() {
            for x in (area.x..=area.right()).step_by(64) {
                let columns = low_bits((area.right().abs_diff(x) + 1).min(64));
                soup.add(x, y, &[random_cells(live_share, rng) & columns]);
            }
        }
        let cleared = self.cells.map(|plane| plane.without(area));
        self.replace_cells(cleared.overlaid(&soup.finish().into()))
    }
}

/// Returns 64 cells, each alive with a chance of `live_share`, rounded to 256ths.
fn random_cells(live_share: f64, rng: &mut impl Rng) -> u64 {
    let share = (live_share * 256.0).round() as u32;
    if share >= 256 {
        return u64::MAX;
    }
    // Each binary digit of the share, lowest first, moves the chance halfway to 1 or to 0.
    (share.trailing_zeros()..8).fold(0, |cells, digit| match share >> digit & 1 {
        1 => cells | rng.random::<u64>(),
        _ => cells & rng.random::<u64>(),
    })
}
