//! What a search has found. Parts add up to the same in any order.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::SoupSearch;
use crate::automaton::census::Census;

/// Of the longest-lived soups and of the unsettled ones, so many are kept.
const SOUPS_KEPT: usize = 10;

#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub soups: u64,
    pub unsettled: u64,
    /// The lowest numbers.
    pub unsettled_soups: Vec<u64>,
    /// The longest first.
    pub longest: Vec<Lifespan>,
    objects: FxHashMap<Arc<str>, Find>,
}

#[derive(Clone, Copy)]
pub(crate) struct Find {
    pub count: u64,
    /// The lowest number of a soup that leaves one.
    pub soup: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Lifespan {
    pub soup: u64,
    /// Within a few dozen.
    pub generations: u64,
    /// A generation whose census is final.
    pub(super) settled_by: u64,
}

impl Findings {
    /// Whether no soup settles, as far as can be told.
    pub fn shows_explosion(&self) -> bool {
        self.soups >= SoupSearch::TRIAL_SOUPS && self.unsettled == self.soups
    }

    /// The rarest first.
    pub fn objects(&self) -> Vec<(&str, Find)> {
        let mut objects = Vec::from_iter(self.objects.iter().map(|(code, find)| (&**code, *find)));
        objects.sort_unstable_by_key(|&(code, find)| (find.count, Reverse((code.len(), code))));
        objects
    }

    pub(super) fn add_settled(&mut self, lifespan: Lifespan, census: &Census) {
        let soup = lifespan.soup;
        self.soups += 1;
        (census.objects()).for_each(|(code, _)| self.add_find(code, Find { count: 1, soup }));
        self.add_lifespans([lifespan]);
    }

    pub(super) fn add_unsettled(&mut self, soup: u64) {
        self.add(Self {
            soups: 1,
            unsettled: 1,
            unsettled_soups: vec![soup],
            ..Self::default()
        });
    }

    pub fn add(&mut self, more: Self) {
        self.soups += more.soups;
        self.unsettled += more.unsettled;
        self.unsettled_soups.extend(more.unsettled_soups);
        self.unsettled_soups.sort_unstable();
        self.unsettled_soups.truncate(SOUPS_KEPT);
        self.add_lifespans(more.longest);
        (more.objects.iter()).for_each(|(code, find)| self.add_find(code, *find));
    }

    fn add_find(&mut self, code: &Arc<str>, more: Find) {
        match self.objects.get_mut(code) {
            Some(find) => {
                (find.count, find.soup) = (find.count + more.count, find.soup.min(more.soup))
            }
            None => _ = self.objects.insert(code.clone(), more),
        }
    }

    fn add_lifespans(&mut self, more: impl IntoIterator<Item = Lifespan>) {
        self.longest.extend(more);
        (self.longest).sort_unstable_by_key(|it| (Reverse(it.generations), it.soup));
        self.longest.truncate(SOUPS_KEPT);
    }
}
