//! Saves a zoom and restores it.

use serde::{Deserialize, Serialize};

use super::{Level, Zoom};

/// The state of a [`Zoom`] that a page keeps across a reload.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedZoom {
    digits: Vec<[i64; 2]>,
    fraction: [f64; 2],
    notches: f64,
    steps_in: Vec<([f64; 2], f64)>,
}

impl Zoom {
    pub(crate) fn saved(&self) -> SavedZoom {
        SavedZoom {
            digits: self.levels.iter().map(|it| it.digit.into()).collect(),
            fraction: self.fraction.into(),
            notches: self.notches,
            steps_in: self
                .steps_in
                .iter()
                .map(|&(pivot, step)| (pivot.into(), step))
                .collect(),
        }
    }

    /// Goes to a view that was saved from a zoom on the same figure.
    pub(crate) fn restore(&mut self, saved: SavedZoom) {
        if !saved.digits.is_empty() {
            let level = |digit: [i64; 2]| Level {
                digit: digit.into(),
                ..Level::default()
            };
            self.levels = saved.digits.into_iter().map(level).collect();
            (self.fraction, self.notches) = (saved.fraction.into(), saved.notches);
            self.steps_in = saved
                .steps_in
                .into_iter()
                .map(|(pivot, step)| (pivot.into(), step))
                .collect();
            self.find_near_pieces(0);
        }
    }
}
