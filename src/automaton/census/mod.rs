//! Takes a pattern apart into its still lifes, oscillators and spaceships.
//!
//! Cells that could meet in a neighbourhood form a cluster. The `catalogue` runs each new shape of
//! cluster by itself, and splits one that repeats into its objects.

mod catalogue;
mod cell_list;
mod clusters;
mod naming;
mod orbit;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::{ErrorKind, Result};
use super::rule::WALL;
use super::{Progress, Rect, Universe};
use crate::support::slices;
pub(super) use catalogue::Catalogue;
use catalogue::Constellation;
pub(super) use cell_list::{Cell, bounds};
use clusters::{Partition, clusters, near_boxes};
pub(crate) use naming::common_name;
pub(super) use naming::{Coder, LeastCode};
pub(super) use orbit::Motion;
use orbit::Orbit;

pub(super) const MAX_CELLS: usize = 5_000_000;
/// A cluster that does not repeat may be part of something that does, such as a shuttle between
/// two blocks. It is tried with all that lies within each of these many ranges in turn.
const GAPS: [i64; 4] = [4, 8, 16, 32];

/// The objects of a pattern at one moment.
pub(crate) struct Census {
    groups: Vec<Group>,
    /// Cells that are so far apart cannot meet in a neighbourhood.
    reach: i64,
}

/// Cells that are judged together.
struct Group {
    cells: Vec<Cell>,
    /// `None` if they do not repeat.
    found: Option<Arc<Constellation>>,
}

impl Group {
    fn of(cells: Vec<Cell>, catalogue: &mut Catalogue) -> Self {
        Self {
            found: catalogue.look_up(&cells),
            cells,
        }
    }

    fn motion(&self) -> Option<Motion> {
        Some(self.found.as_ref()?.orbit.motion)
    }

    /// Whether both repeat and keep their distance, but might come within `reach` in another phase.
    fn may_touch(&self, other: &Self, reach: i64) -> bool {
        /// With more pairs of cells than this, running the two together is quicker.
        const MAX_PAIRS: usize = 2000;
        let (Some(a), Some(b)) = (&self.found, &other.found) else {
            return false;
        };
        let (Orbit { motion, phases }, theirs) = (&a.orbit, &b.orbit);
        if motion.period * theirs.motion.period == 1
            || motion.velocity() != theirs.motion.velocity()
        {
            return false;
        }
        let (dx, dy) = (
            other.cells[0].x - self.cells[0].x,
            other.cells[0].y - self.cells[0].y,
        );
        let pairs = (phases.len() * self.cells.len())
            .saturating_mul(theirs.phases.len() * other.cells.len());
        let is_near =
            |a: &Cell, b: &Cell| (b.x + dx - a.x).abs().max((b.y + dy - a.y).abs()) <= reach;
        !motion.is_stationary()
            || pairs > MAX_PAIRS
            || (phases.iter().flatten())
                .any(|a| theirs.phases.iter().flatten().any(|b| is_near(a, b)))
    }

    fn envelope(&self) -> Rect {
        match &self.found {
            Some(found) => found.envelope.shifted(self.cells[0].x, self.cells[0].y),
            None => bounds(&self.cells),
        }
    }
}

impl Universe {
    /// Under a flashing background, that of the next even generation.
    pub(crate) async fn census(&self, progress: &Progress) -> Result<Census> {
        let cells = self.at_even_generation(progress).await?.cell_list()?;
        let mut catalogue = Catalogue::new(self.rule);
        let mut census = Census::take(&cells, &mut catalogue, progress).await?;
        census.try_as_a_whole(&mut catalogue, progress).await?;
        census.confine_to(self);
        Ok(census)
    }

    /// This generation, or the next if it is odd and that matters.
    pub(super) async fn at_even_generation(&self, progress: &Progress) -> Result<Self> {
        let wait = u64::from(self.rule.alternates()) * (self.generation % 2);
        self.after(wait, progress).await
    }

    /// Without History's marks.
    pub(super) fn cell_list(&self) -> Result<Vec<Cell>> {
        let cells = self.unmarked().states_in(Rect::EVERYTHING, MAX_CELLS);
        let cause = || format!("a census takes up to {MAX_CELLS} cells: take it of a part");
        let cells = cells.ok_or_else(|| ErrorKind::TooBig.because(cause()))?;
        Ok(Vec::from_iter(
            cells
                .into_iter()
                .map(|((x, y), state)| Cell { y, x, state }),
        ))
    }
}

impl Census {
    /// `cells` are at an even generation.
    pub(super) async fn take(
        cells: &[Cell],
        catalogue: &mut Catalogue,
        progress: &Progress,
    ) -> Result<Self> {
        let range = catalogue.rule.range() as i64;
        let mut census = Self {
            groups: Vec::new(),
            reach: 2 * range,
        };
        for cluster in clusters(cells, census.reach) {
            slices::pause().await;
            progress.check()?;
            census.groups.push(Group::of(cluster, catalogue));
        }
        for gap in GAPS {
            if census.unidentified().next().is_some() {
                let sets = census.sets(gap * range, |a, b| a.found.is_none() || b.found.is_none());
                census.regroup(sets, true, catalogue, progress).await?;
            }
        }
        // What stands apart in this phase may not in another.
        let sets = census.sets(census.reach, |a, b| a.may_touch(b, census.reach));
        census.regroup(sets, false, catalogue, progress).await?;
        Ok(census)
    }

    /// What is not final may still repeat as a whole, such as a glider between two oscillators.
    pub(super) async fn try_as_a_whole(
        &mut self,
        catalogue: &mut Catalogue,
        progress: &Progress,
    ) -> Result<()> {
        let mut all = Partition::of_singles(self.groups.len());
        if !self.is_final() {
            (1..self.groups.len()).for_each(|index| _ = all.join(0, index));
        }
        self.regroup(all, true, catalogue, progress).await
    }

    /// Objects are run on the plane. Those that an edge or a wall of `board` is in the way of become unidentified.
    pub(super) fn confine_to(&mut self, board: &Universe) {
        let walls = board.rule.has_history().then(|| board.cells.in_state(WALL));
        for group in &mut self.groups {
            let area = group.envelope();
            let is_by_wall =
                (walls.iter()).any(|walls| walls.cells_in(area.widened(1), 0).is_none());
            if is_by_wall || !board.rule.topology().area().encloses(area) {
                group.found = None;
            }
        }
    }

    /// Joins the groups that are within `reach` and `belong` together.
    fn sets(&self, reach: i64, belong: impl Fn(&Group, &Group) -> bool) -> Partition {
        let mut sets = Partition::of_singles(self.groups.len());
        let boxes = Vec::from_iter(self.groups.iter().map(Group::envelope));
        near_boxes(&boxes, reach, |a, b| {
            if belong(&self.groups[a], &self.groups[b]) {
                sets.join(a, b);
            }
        });
        sets
    }

    async fn regroup(
        &mut self,
        sets: Partition,
        only_if_it_repeats: bool,
        catalogue: &mut Catalogue,
        progress: &Progress,
    ) -> Result<()> {
        if sets.has_only_singles() {
            return Ok(());
        }
        for mut set in sets.gather(std::mem::take(&mut self.groups)) {
            if set.len() > 1 {
                slices::pause().await;
                progress.check()?;
                let mut cells = Vec::from_iter(set.iter().flat_map(|it| it.cells.iter().copied()));
                cells.sort_unstable();
                let whole = Group::of(cells, catalogue);
                if whole.found.is_some() || !only_if_it_repeats {
                    set = vec![whole];
                }
            }
            self.groups.append(&mut set);
        }
        Ok(())
    }

    /// Each object's apgcode and box.
    pub fn objects(&self) -> impl Iterator<Item = (&Arc<str>, Rect)> {
        self.groups.iter().flat_map(|Group { cells, found }| {
            let objects = found.iter().flat_map(|found| &found.objects);
            objects.map(|(code, area)| (code, area.shifted(cells[0].x, cells[0].y)))
        })
    }

    /// How many there are of each apgcode.
    pub fn counts(&self) -> BTreeMap<String, u64> {
        let mut counts = BTreeMap::<&str, u64>::new();
        (self.objects()).for_each(|(code, _)| *counts.entry(code).or_default() += 1);
        (counts.into_iter().map(|(code, count)| (code.into(), count))).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// How many cells belong to nothing that repeats.
    pub fn unidentified_count(&self) -> usize {
        self.unidentified().count()
    }

    pub(super) fn unidentified(&self) -> impl Iterator<Item = Cell> {
        let groups = self.groups.iter().filter(|group| group.found.is_none());
        groups.flat_map(|group| group.cells.iter().copied())
    }

    pub(super) fn motions(&self) -> impl Iterator<Item = Motion> {
        self.groups.iter().filter_map(Group::motion)
    }

    /// Whether all is objects, and no two of them will ever meet.
    pub(super) fn is_final(&self) -> bool {
        let course = |group: &Group| Some((group.motion()?.velocity(), group.envelope()));
        let Some(mut courses) = self.groups.iter().map(course).collect::<Option<Vec<_>>>() else {
            return false;
        };
        courses.sort_unstable_by_key(|(velocity, _)| velocity.map(f64::to_bits));
        let mut passed = 0;
        courses.chunk_by(|a, b| a.0 == b.0).all(|convoy| {
            passed += convoy.len();
            let around = convoy.iter().fold(convoy[0].1, |all, it| all.union(it.1));
            let meets = |course, other| will_meet(course, other, self.reach);
            let mut near =
                (courses[passed..].iter()).filter(|&&it| meets((convoy[0].0, around), it));
            !near.any(|&other| convoy.iter().any(|&course| meets(course, other)))
        })
    }

    /// The cells that the objects would have had `generations` ago, with nothing in their way.
    pub(super) fn rewound(&self, generations: u64) -> Vec<Cell> {
        let mut cells = Vec::new();
        for group in &self.groups {
            let Some(found) = &group.found else { continue };
            let Motion { period, dx, dy } = found.orbit.motion;
            let rounds = generations.div_ceil(period);
            let phase = &found.orbit.phases[(rounds * period - generations) as usize];
            let Cell { x, y, .. } = group.cells[0];
            let (x, y) = (x - dx * rounds as i64, y - dy * rounds as i64);
            cells.extend(phase.iter().map(|cell| cell.shifted(x, y)));
        }
        cells.sort_unstable();
        cells
    }
}

/// Whether two boxes, each at its velocity, are ever within `reach`.
pub(super) fn will_meet((v, a): ([f64; 2], Rect), (w, b): ([f64; 2], Rect), reach: i64) -> bool {
    let across = (w[0] - v[0], [a.x, b.right(), a.right(), b.x]);
    let down = (w[1] - v[1], [a.y, b.bottom(), a.bottom(), b.y]);
    let (mut first, mut last) = (0.0f64, f64::INFINITY);
    for (speed, [a_start, b_end, a_end, b_start]) in [across, down] {
        // They are within reach while `b` has gained from `least` to `most`. Half a cell covers rounding.
        let least = a_start.saturating_sub(b_end) as f64 - reach as f64 - 0.5;
        let most = a_end.saturating_sub(b_start) as f64 + reach as f64 + 0.5;
        let (one, other) = (least / speed, most / speed);
        (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
    }
    first <= last && first.is_finite()
}
