//! The cells in view, as entities, and the trails that they leave.

use bevy::prelude::Component;

use super::CellPosition;
use crate::automaton::Rect;

/// The age at which a cell counts as settled. An old cell that comes into view gets this age.
pub(crate) const SETTLED_AGE: u64 = 40;

/// A live cell in view. The engine holds the truth, and these entities mirror it.
#[derive(Component, Clone, Copy)]
pub(crate) struct Cell {
    pub place: CellPosition,
    pub age_generations: u64,
    /// The tick in which the cell was born, if it was in view then.
    pub birth_tick: Option<u64>,
}

/// A cell that has just died, and is fading out.
#[derive(Component)]
pub(crate) struct Fading {
    pub cell: Cell,
    pub death_tick: u64,
}

/// How recently each position in view was alive. A trail's strength falls from 255 to
/// [`Trails::FAINTEST`], and is 0 where no cell has died.
#[derive(Component, Default)]
pub(crate) struct Trails {
    area: Option<Rect>,
    strengths: Vec<u8>,
}

impl Trails {
    pub const FAINTEST: u8 = 24;

    /// Makes the trails cover `area`, keeping those that lie within it.
    pub fn cover(&mut self, area: Rect) {
        if self.area == Some(area) {
            return;
        }
        let blank = Self {
            area: Some(area),
            strengths: vec![0; (area.width * area.height) as usize],
        };
        for (place, strength) in std::mem::replace(self, blank).marks() {
            self.set(place, strength);
        }
    }

    /// Starts a trail at full strength.
    pub fn mark(&mut self, place: CellPosition) {
        self.set(place, u8::MAX);
    }

    /// Weakens every trail by one step.
    pub fn fade(&mut self) {
        for strength in &mut self.strengths {
            let weaker = strength.saturating_sub(*strength / 8);
            *strength = weaker.max(Self::FAINTEST).min(*strength);
        }
    }

    /// Lists each position that has a trail, with its strength.
    pub fn marks(&self) -> impl Iterator<Item = (CellPosition, u8)> {
        let area = self.area.unwrap_or(Rect::new(0, 0, 1, 1));
        let rows = (area.y..).zip(self.strengths.chunks(area.width as usize));
        rows.flat_map(move |(y, row)| {
            let marked = (area.x..).zip(row).filter(|&(_, &strength)| strength > 0);
            marked.map(move |(x, &strength)| ((x, y), strength))
        })
    }

    fn set(&mut self, place: CellPosition, strength: u8) {
        if let Some(index) = self.area.and_then(|area| index_in(area, place)) {
            self.strengths[index] = strength;
        }
    }
}

/// Returns a position's index in reading order, if it lies in `area`.
pub(crate) fn index_in(area: Rect, (x, y): CellPosition) -> Option<usize> {
    area.contains(x, y)
        .then(|| (y.abs_diff(area.y) * area.width + x.abs_diff(area.x)) as usize)
}
