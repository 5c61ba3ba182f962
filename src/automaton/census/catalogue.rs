//! Remembers what each shape of cells has turned out to be.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cell_list::{Cell, ListStepper, bounds};
use super::naming::{Coder, LeastCode};
use super::orbit::{Motion, Orbit};
use crate::automaton::{Rect, Rule};

/// It forgets everything rather than hold more cells than this, at 24 bytes each.
const MAX_CELLS: usize = 1 << 20;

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
    cells_held: usize,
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
            cells_held: 0,
            shape: Vec::new(),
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
        self.cells_held += shape.len() + phases.map(Vec::len).sum::<usize>();
        if self.cells_held > MAX_CELLS {
            (self.known, self.cells_held) = Default::default();
        } else {
            self.known.insert(shape, found.clone());
        }
        found
    }

    fn analyse(&mut self, shape: &[Cell]) -> Option<Constellation> {
        let (range, alternates) = (self.rule.range(), self.rule.alternates());
        let orbit = Orbit::of(shape, &self.stepper, range, alternates)?;
        let parts = orbit.parts(&self.stepper);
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
