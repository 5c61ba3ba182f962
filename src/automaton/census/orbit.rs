//! The phases of a small pattern that repeats, and the objects that it consists of.

use super::cell_list::{Cell, ListStepper, bounds, displacement};
use super::clusters::{Partition, near_cells};
use crate::automaton::Rect;

const MAX_PERIOD: u64 = 1024;
/// Looks at a cell, for one pattern: some tens of milliseconds, and more for a big still life.
const MAX_LOOKS: u64 = 4_000_000;
const MAX_LOOKS_PER_CELL: u64 = 100;
/// No phase is more than so many ranges wider or higher than another.
const MAX_SPREAD: u64 = 48;
/// The periods that the objects of a pattern get to come apart in. A ship's smoke may last for several.
const MAX_ROUNDS: usize = 32;

/// How a pattern comes back to its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::automaton) struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Motion {
    pub fn is_stationary(self) -> bool {
        (self.dx, self.dy) == (0, 0)
    }

    /// In cells a generation. Division rounds exactly, so equal fractions give equal numbers.
    pub fn velocity(self) -> [f64; 2] {
        [self.dx, self.dy].map(|distance| distance as f64 / self.period as f64)
    }
}

pub(super) struct Orbit {
    pub motion: Motion,
    /// The first is at an even generation.
    pub phases: Vec<Vec<Cell>>,
}

impl Orbit {
    /// `None` if `start` does not come back to its shape soon.
    pub fn of(start: &[Cell], stepper: &ListStepper, range: u64, alternates: bool) -> Option<Self> {
        let side = |cells: &[Cell]| {
            let Rect { width, height, .. } = bounds(cells);
            width.max(height)
        };
        let max_side = side(start) + MAX_SPREAD * range;
        let mut looks_left = MAX_LOOKS + MAX_LOOKS_PER_CELL * start.len() as u64;
        let mut phases = vec![start.to_vec()];
        for period in 1..=MAX_PERIOD {
            let last = &phases[phases.len() - 1];
            looks_left = looks_left.checked_sub(last.len() as u64 * stepper.looks_per_cell())?;
            let mut next = stepper.step(last, period - 1);
            if next.is_empty() || side(&next) > max_side {
                return None;
            }
            if period % 2 == 0 || !alternates {
                if let Some((dx, dy)) = displacement(start, &next) {
                    let motion = Motion { period, dx, dy };
                    return Some(Self { motion, phases });
                }
                // Brent's method finds a cycle that leaves the start out.
                let landmark = (period.next_power_of_two() as usize / 2) & !1;
                if displacement(&phases[landmark], &next).is_some() {
                    return None;
                }
            }
            next.shrink_to_fit();
            phases.push(next);
        }
        None
    }

    /// A box that holds every phase, if it moves along at the pattern's velocity.
    pub fn envelope(&self) -> Rect {
        let Motion { period, dx, dy } = self.motion;
        let (mut first, mut last) = ((i64::MAX, i64::MAX), (i64::MIN, i64::MIN));
        for (age, phase) in (0..).zip(&self.phases) {
            let area = bounds(phase);
            let floor = |distance: i64| (distance * age).div_euclid(period as i64);
            first.0 = first.0.min(area.x + floor(-dx));
            first.1 = first.1.min(area.y + floor(-dy));
            last.0 = last.0.max(area.right() - floor(dx));
            last.1 = last.1.max(area.bottom() - floor(dy));
        }
        Rect::spanning(first, last)
    }

    /// The first phase, in parts that never touch and that each evolve alone as they do together.
    ///
    /// Each cell has a label, which its offspring inherit, so a spark belongs to the ship that made
    /// it. Labels are joined wherever they meet, until a whole period changes nothing.
    pub fn parts(&self, stepper: &ListStepper) -> Vec<Vec<Cell>> {
        let start = &self.phases[0];
        let mut joined = Partition::of_singles(start.len());
        near_cells(start, 1, |a, b| _ = joined.join(a, b));
        let mut labels = Vec::from_iter((0..start.len()).map(|cell| joined.find(cell)));
        for _ in 0..MAX_ROUNDS {
            if labels.iter().all(|&label| label == labels[0]) {
                break;
            }
            let (before, mut has_joined) = (labels.clone(), false);
            for (generation, cells) in (0..).zip(&self.phases) {
                near_cells(cells, 1, |a, b| {
                    has_joined |= joined.join(labels[a], labels[b]);
                });
                labels = inherit(
                    cells,
                    &labels,
                    generation,
                    stepper,
                    &mut joined,
                    &mut has_joined,
                );
            }
            labels = Vec::from_iter(labels.into_iter().map(|label| joined.find(label)));
            if !has_joined && labels == before {
                let mut cells = Vec::from_iter(labels.into_iter().zip(start));
                cells.sort_unstable();
                let parts = cells.chunk_by(|a, b| a.0 == b.0);
                return Vec::from_iter(parts.map(|part| part.iter().map(|it| *it.1).collect()));
            }
        }
        vec![start.clone()]
    }
}

/// The labels of the next generation. Those that decide a cell's state together are joined.
fn inherit(
    cells: &[Cell],
    labels: &[usize],
    generation: u64,
    stepper: &ListStepper,
    joined: &mut Partition,
    has_joined: &mut bool,
) -> Vec<usize> {
    let (mut next, mut seen) = (Vec::new(), Vec::new());
    stepper.each_neighbourhood(cells, |x, y, indices| {
        let label = labels[indices[0]];
        if indices.iter().all(|&index| labels[index] == label) {
            let state = stepper.outcome((x, y), indices.iter().map(|&it| cells[it]), generation);
            return next.extend((state != 0).then_some(label));
        }
        seen.clear();
        seen.extend(
            indices
                .iter()
                .map(|&it| (joined.find(labels[it]), cells[it])),
        );
        seen.sort_unstable_by_key(|&(label, _)| label);
        let outcome = |seen: &[(usize, Cell)]| {
            stepper.outcome((x, y), seen.iter().map(|&(_, cell)| cell), generation)
        };
        let parts = seen.chunk_by(|a, b| a.0 == b.0);
        let alone = parts.map(|part| (part[0].0, outcome(part)));
        let mut parents = alone.filter(|&(_, state)| state != 0);
        match (outcome(&seen), parents.next(), parents.next()) {
            (0, None, _) => {}
            (state, Some((label, alone)), None) if state == alone => next.push(label),
            (state, ..) => {
                (seen.iter()).for_each(|&(label, _)| *has_joined |= joined.join(label, seen[0].0));
                next.extend((state != 0).then_some(seen[0].0));
            }
        }
    });
    next
}
