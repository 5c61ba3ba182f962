//! The results of studying the board, and which of them the player is shown.

use bevy::prelude::Resource;
use rustc_hash::FxHashMap;

use super::changes::ChangeCounts;
use crate::automaton::{Census, Rect, common_name};

/// Which card of results is open.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum OpenCard {
    #[default]
    None,
    Identity,
    Census,
    Search,
}

/// A census of the board, or of a part of it.
pub(crate) struct CensusResult {
    /// The state of the board that was counted.
    pub board_changes: ChangeCounts,
    pub generation: u64,
    /// Each apgcode with the bounding boxes of its objects, the commonest first.
    pub rows: Vec<(String, Vec<Rect>)>,
    pub unidentified_cells: usize,
}

impl CensusResult {
    pub fn new(census: &Census, board_changes: ChangeCounts, generation: u64) -> Self {
        let mut rows = FxHashMap::<&str, Vec<Rect>>::default();
        (census.objects()).for_each(|(code, area)| rows.entry(code).or_default().push(area));
        let mut rows = Vec::from_iter(rows.into_iter().map(|(code, all)| (code.to_owned(), all)));
        rows.sort_unstable_by(|a, b| (b.1.len(), &a.0).cmp(&(a.1.len(), &b.0)));
        Self {
            board_changes,
            generation,
            rows,
            unidentified_cells: census.unidentified_count(),
        }
    }

    pub fn boxes_of(&self, code: &str) -> &[Rect] {
        let row = self.rows.iter().find(|row| row.0 == code);
        row.map_or(&[], |row| &row.1)
    }
}

/// Returns an object's common name, or else its apgcode.
pub(crate) fn name_of(code: &str) -> &str {
    common_name(code).unwrap_or(code)
}
