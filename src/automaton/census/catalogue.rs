//! Remembers what each shape of cells has turned out to be.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::naming::{Coder, LeastCode};
use super::orbit::{Motion, Orbit};
use super::separation;
use super::stepper::ListStepper;
use crate::automaton::cell::{Cell, bounds};
use crate::automaton::{Rect, Rule};

/// It forgets everything rather than hold more, or more than a search's memory cap.
const MAX_BYTES: usize = 32 << 20;
/// About what an entry takes beside its cells.
const ENTRY_BYTES: usize = 400;

/// One object, or several that stand close. Places count from its first cell.
pub(super) struct Constellation {
    pub orbit: Orbit,
    pub envelope: Rect,
    /// Each one's apgcode and box.
    pub objects: Vec<(Arc<str>, Rect)>,
}

pub(in crate::automaton) struct Catalogue {
    pub(super) rule: Rule,
    stepper: ListStepper,
    coder: Coder,
    known: FxHashMap<Box<[Cell]>, Option<Arc<Constellation>>>,
    bytes: usize,
    max_bytes: usize,
    /// Kept to spare the allocator.
    shape: Vec<Cell>,
}

impl Catalogue {
    pub fn new(rule: Rule) -> Self {
        let rule = rule.without_history();
        Self {
            rule,
            stepper: ListStepper::new(rule),
            coder: Coder::new(rule),
            known: FxHashMap::default(),
            bytes: 0,
            max_bytes: MAX_BYTES,
            shape: Vec::new(),
        }
    }

    pub fn limited_to(self, max_bytes: usize) -> Self {
        Self {
            max_bytes: max_bytes.min(MAX_BYTES),
            ..self
        }
    }

    /// The motion of `cells` and their envelope, if they repeat by themselves.
    pub fn course_of(&mut self, cells: &[Cell]) -> Option<(Motion, Rect)> {
        let found = self.look_up(cells)?;
        Some((
            found.orbit.motion,
            found.envelope.shifted(cells[0].x, cells[0].y),
        ))
    }

    /// What `cells` are at an even generation, if they repeat by themselves.
    pub(super) fn look_up(&mut self, cells: &[Cell]) -> Option<Arc<Constellation>> {
        let Cell { x, y, .. } = cells[0];
        self.shape.clear();
        (self.shape).extend(cells.iter().map(|cell| cell.shifted(-x, -y)));
        if let Some(known) = self.known.get(&*self.shape) {
            return known.clone();
        }
        let shape = Box::from(&*self.shape);
        let found = self.analyse(&shape).map(Arc::new);
        let phases = found.iter().flat_map(|found| &found.orbit.phases);
        let cells = shape.len() + phases.map(|phase| phase.len() + 2).sum::<usize>();
        self.bytes += ENTRY_BYTES + cells * size_of::<Cell>();
        if self.bytes > self.max_bytes {
            (self.known, self.bytes) = Default::default();
        } else {
            self.known.insert(shape, found.clone());
        }
        found
    }

    fn analyse(&mut self, shape: &[Cell]) -> Option<Constellation> {
        let (range, alternates) = (self.rule.range(), self.rule.alternates());
        let orbit = Orbit::of(shape, &self.stepper, range, alternates)?;
        let parts = separation::parts(&orbit, &self.stepper);
        let apart = (parts.len() > 1).then(|| self.objects_in(&parts));
        let objects = (apart.flatten()).unwrap_or_else(|| vec![(self.code(&orbit), bounds(shape))]);
        Some(Constellation {
            envelope: orbit.envelope(),
            orbit,
            objects,
        })
    }

    fn objects_in(&mut self, parts: &[Vec<Cell>]) -> Option<Vec<(Arc<str>, Rect)>> {
        let mut objects = Vec::new();
        for part in parts {
            let found = self.look_up(part)?;
            let placed = |(code, area): &(Arc<str>, Rect)| {
                (code.clone(), area.shifted(part[0].x, part[0].y))
            };
            objects.extend(found.objects.iter().map(placed));
        }
        Some(objects)
    }

    fn code(&self, Orbit { motion, phases }: &Orbit) -> Arc<str> {
        let mut least = LeastCode::default();
        for (generation, phase) in (0..).zip(phases) {
            self.coder.offer(phase, generation, &mut least);
        }
        least.finish(*motion, phases[0].len() as u128).into()
    }
}
