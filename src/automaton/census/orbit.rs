//! Runs a small pattern until it repeats, and keeps its phases.

use super::stepper::ListStepper;
use crate::automaton::Rect;
use crate::automaton::cell::{Cell, bounds, displacement};

const MAX_PERIOD: u64 = 1024;
/// Limits the visits to cells for one pattern, to some tens of milliseconds. A big pattern gets
/// `MAX_VISITS_PER_CELL` more for each cell, which is enough for a still life.
const MAX_VISITS: u64 = 4_000_000;
const MAX_VISITS_PER_CELL: u64 = 100;
/// A pattern is given up once it has grown by this many times the rule's range.
const MAX_SPREAD: u64 = 48;

/// The period after which a pattern has its shape again, and how far it has moved by then.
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

    /// Returns the velocity in cells a generation. Equal fractions give equal floats, so it can be
    /// compared exactly.
    pub fn velocity(self) -> [f64; 2] {
        [self.dx, self.dy].map(|distance| distance as f64 / self.period as f64)
    }
}

/// All the phases of a pattern that repeats.
pub(super) struct Orbit {
    pub motion: Motion,
    /// The cells at each generation of one period, starting at an even generation.
    pub phases: Vec<Vec<Cell>>,
}

impl Orbit {
    /// Runs `start` until it has its shape again, or returns `None` if that does not happen soon.
    pub fn of(start: &[Cell], stepper: &ListStepper, range: u64, alternates: bool) -> Option<Self> {
        let side = |cells: &[Cell]| {
            let Rect { width, height, .. } = bounds(cells);
            width.max(height)
        };
        let max_side = side(start) + MAX_SPREAD * range;
        let mut visits_left = MAX_VISITS + MAX_VISITS_PER_CELL * start.len() as u64;
        let mut phases = vec![start.to_vec()];
        for period in 1..=MAX_PERIOD {
            let last = &phases[phases.len() - 1];
            visits_left = visits_left.checked_sub(last.len() as u64 * stepper.visits_per_cell())?;
            let mut next = stepper.step(last, period - 1);
            if next.is_empty() || side(&next) > max_side {
                return None;
            }
            if period % 2 == 0 || !alternates {
                if let Some((dx, dy)) = displacement(start, &next) {
                    let motion = Motion { period, dx, dy };
                    return Some(Self { motion, phases });
                }
                // Brent's method detects a cycle that `start` is not part of.
                let checkpoint = (period.next_power_of_two() as usize / 2) & !1;
                if displacement(&phases[checkpoint], &next).is_some() {
                    return None;
                }
            }
            next.shrink_to_fit();
            phases.push(next);
        }
        None
    }

    /// Returns a box that holds every phase, provided that it moves at the pattern's velocity.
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
}
