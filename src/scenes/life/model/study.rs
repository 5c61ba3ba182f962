//! What the player has asked about the board.

use bevy::prelude::Resource;
use rustc_hash::FxHashMap;

use super::board::Stamp;
use crate::automaton::{Census, Rect, common_name};

/// Which answers are on show.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Study {
    #[default]
    None,
    Identity,
    Census,
    Search,
}

/// A census of the board, or of a part of it.
pub(crate) struct Tally {
    pub of: Stamp,
    pub generation: u64,
    /// Each apgcode with the boxes of its objects, the commonest first.
    pub rows: Vec<(String, Vec<Rect>)>,
    pub unidentified: usize,
}

impl Tally {
    pub fn new(census: &Census, of: Stamp, generation: u64) -> Self {
        let mut rows = FxHashMap::<&str, Vec<Rect>>::default();
        (census.objects()).for_each(|(code, area)| rows.entry(code).or_default().push(area));
        let mut rows = Vec::from_iter(rows.into_iter().map(|(code, all)| (code.to_owned(), all)));
        rows.sort_unstable_by(|a, b| (b.1.len(), &a.0).cmp(&(a.1.len(), &b.0)));
        Self {
            of,
            generation,
            rows,
            unidentified: census.unidentified_count(),
        }
    }

    pub fn places_of(&self, code: &str) -> &[Rect] {
        let row = self.rows.iter().find(|row| row.0 == code);
        row.map_or(&[], |row| &row.1)
    }
}

/// An object's common name, or else its apgcode.
pub(crate) fn name_of(code: &str) -> &str {
    common_name(code).unwrap_or(code)
}
