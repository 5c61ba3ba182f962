//! The player's own figure, its past, and the file that it came from. They outlast the scene.

use bevy::prelude::*;

use crate::geometry::fractal::design::Collection;
use crate::geometry::fractal::exhibit::{Exhibit, Figure};

const MAX_UNDO_STEPS: usize = 200;

#[derive(Resource, Default)]
pub(crate) struct Workshop {
    pub own: Option<Exhibit>,
    /// The file last opened, if it has several entries.
    pub collection: Option<Collection>,
    past: Vec<Exhibit>,
    undone: Vec<Exhibit>,
}

impl Workshop {
    pub fn holding(collection: Option<Collection>) -> Self {
        let mut workshop = Self::default();
        workshop.hold(collection);
        workshop
    }

    pub fn hold(&mut self, collection: Option<Collection>) {
        self.collection = collection.filter(|it| it.names().len() > 1);
    }

    /// Those that the arrows go through.
    pub fn figures(&self) -> Vec<Figure> {
        let own = self.own.as_ref().map(|_| Figure::Own);
        Figure::ALL.iter().copied().chain(own).collect()
    }

    /// Makes `exhibit` the player's own. If that `goes_on` from the last change, as a drag does,
    /// one undo takes both back.
    pub fn change(&mut self, exhibit: Exhibit, goes_on: bool) {
        let is_same = self
            .own
            .as_ref()
            .is_some_and(|it| it.design == exhibit.design);
        let before = self.own.replace(exhibit);
        if !is_same {
            self.past.extend(before.filter(|_| !goes_on));
            self.past
                .drain(..self.past.len().saturating_sub(MAX_UNDO_STEPS));
            self.undone.clear();
        }
    }

    pub fn undo(&mut self) -> Option<Exhibit> {
        let earlier = self.past.pop()?;
        self.undone.extend(self.own.replace(earlier.clone()));
        Some(earlier)
    }

    pub fn redo(&mut self) -> Option<Exhibit> {
        let later = self.undone.pop()?;
        self.past.extend(self.own.replace(later.clone()));
        Some(later)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The present figure and those before it, the latest first.
    pub fn history(&self) -> impl Iterator<Item = &Exhibit> {
        self.own.iter().chain(self.past.iter().rev())
    }
}
