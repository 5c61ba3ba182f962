//! The player's own figure, its undo history, and the file last opened. They outlast the scene.

use bevy::prelude::*;

use crate::geometry::fractal::file::Collection;
use crate::geometry::fractal::{Figure, Fractal};
use crate::shell::documents::DocumentId;
use crate::shell::history::History;

const MAX_UNDO_STEPS: usize = 200;

/// One state of a figure that the player has made or opened.
#[derive(Clone)]
pub(in crate::scenes::fractals) struct OwnFigure {
    /// The document that changes to this figure are kept in.
    pub id: DocumentId,
    pub fractal: Fractal,
}

#[derive(Resource)]
pub(crate) struct OwnFigures {
    pub(in crate::scenes::fractals) current: Option<OwnFigure>,
    pub(in crate::scenes::fractals) history: History<OwnFigure>,
    /// The file last opened, if it has several entries.
    pub(in crate::scenes::fractals) collection: Option<Collection>,
}

impl Default for OwnFigures {
    fn default() -> Self {
        Self {
            current: None,
            history: History::new(MAX_UNDO_STEPS),
            collection: None,
        }
    }
}

impl OwnFigures {
    pub fn with_collection(collection: Option<Collection>) -> Self {
        let mut figures = Self::default();
        figures.set_collection(collection);
        figures
    }

    pub fn set_collection(&mut self, collection: Option<Collection>) {
        self.collection = collection.filter(|it| it.names().len() > 1);
    }

    /// Returns the figures that the player can choose among. `None` stands for their own.
    pub fn choices(&self) -> Vec<Option<Figure>> {
        let named = Figure::ALL.iter().copied().map(Some);
        named.chain(self.current.as_ref().map(|_| None)).collect()
    }

    /// Makes `figure` the current one, as a step that undo takes back.
    pub(in crate::scenes::fractals) fn push(&mut self, figure: OwnFigure) {
        if let Some(before) = self.current.replace(figure) {
            self.history.record(before);
        }
    }

    /// Returns the most recently used document whose latest state `is_wanted`.
    pub(in crate::scenes::fractals) fn latest(
        &self,
        is_wanted: impl Fn(&Fractal) -> bool,
    ) -> Option<OwnFigure> {
        let mut visited = std::collections::BTreeSet::new();
        let mut states = self.current.iter().chain(self.history.past());
        states
            .find(|it| visited.insert(it.id) && is_wanted(&it.fractal))
            .cloned()
    }
}
