//! The cells in view, as entities, and the trails that they leave.

use bevy::prelude::Component;

use super::Place;
use crate::automaton::Rect;

/// The age at which a cell counts as settled. One that comes into view is taken to be so old.
pub(crate) const SETTLED_AGE: u64 = 40;

/// A live cell in view.
#[derive(Component, Clone, Copy)]
pub(crate) struct Cell {
    pub place: Place,
    /// Generations since its birth.
    pub age: u64,
    /// The tick of its birth, if that was seen.
    pub born: Option<u64>,
}

/// What is left of a cell for a moment after its death.
#[derive(Component)]
pub(crate) struct Fading {
    pub cell: Cell,
    /// The tick of its death.
    pub died: u64,
}

/// How lately each place in view was alive: from 255 down to [`Trails::FAINTEST`], or 0 for never.
#[derive(Component, Default)]
pub(crate) struct Trails {
    area: Option<Rect>,
    warmth: Vec<u8>,
}

impl Trails {
    pub const FAINTEST: u8 = 24;

    /// Keeps what lies within the new area.
    pub fn cover(&mut self, area: Rect) {
        if self.area == Some(area) {
            return;
        }
        let blank = Self {
            area: Some(area),
            warmth: vec![0; (area.width * area.height) as usize],
        };
        for (place, warmth) in std::mem::replace(self, blank).marks() {
            self.set(place, warmth);
        }
    }

    pub fn mark(&mut self, place: Place) {
        self.set(place, u8::MAX);
    }

    /// Lets one step pass.
    pub fn cool(&mut self) {
        for warmth in &mut self.warmth {
            let cooler = warmth.saturating_sub(*warmth / 8);
            *warmth = cooler.max(Self::FAINTEST).min(*warmth);
        }
    }

    pub fn marks(&self) -> impl Iterator<Item = (Place, u8)> {
        let area = self.area.unwrap_or(Rect::new(0, 0, 1, 1));
        let rows = (area.y..).zip(self.warmth.chunks(area.width as usize));
        rows.flat_map(move |(y, row)| {
            let warm = (area.x..).zip(row).filter(|&(_, &warmth)| warmth > 0);
            warm.map(move |(x, &warmth)| ((x, y), warmth))
        })
    }

    fn set(&mut self, place: Place, warmth: u8) {
        if let Some(index) = self.area.and_then(|area| index_in(area, place)) {
            self.warmth[index] = warmth;
        }
    }
}

/// A place's number in reading order, if it is in `area`.
pub(crate) fn index_in(area: Rect, (x, y): Place) -> Option<usize> {
    area.contains(x, y)
        .then(|| (y.abs_diff(area.y) * area.width + x.abs_diff(area.x)) as usize)
}
