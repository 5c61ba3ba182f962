//! Caches the result of a pass for windows that recur, as those of ships and of oscillators that
//! never sleep do. A window is stored only when it is met a second time, so chaos costs just a
//! hash.

use crate::automaton::engine::hashlife::mix;
use crate::automaton::engine::simd::Vector;
use crate::automaton::error::Result;
use crate::automaton::pages::Pages;

use super::MARGIN;

const SLOTS: usize = 1 << 16;
const MAX_BYTES: usize = 16 << 20;
/// One thread's memo takes at most the memory cap divided by this.
const CAP_DIVISOR: usize = 128;

pub(super) enum Recall<'a> {
    /// The result is cached: the rows between the window's margins, one pass later.
    Known(&'a [u64]),
    MetBefore,
    New,
}

pub(super) struct Memo {
    /// Each slot has part of a window's hash, and the start of its record in `words`, or 0 if it
    /// has none.
    slots: Pages<[u32; 2]>,
    /// The records, end to end. Each is a window followed by its result.
    words: Pages<u64>,
    used: usize,
}

impl Memo {
    pub fn new(max_memory: usize) -> Result<Self> {
        Ok(Self {
            slots: Pages::new(SLOTS)?,
            words: Pages::new((max_memory / CAP_DIVISOR).clamp(1 << 12, MAX_BYTES) / 8)?,
            used: MARGIN,
        })
    }

    #[inline(always)]
    pub fn recall<V: Vector>(&mut self, window: &[u64]) -> Recall<'_> {
        let (slot, tag) = slot_and_tag(window);
        let [known_tag, start] = self.slots[slot];
        if known_tag != tag {
            self.slots[slot] = [tag, 0];
            return Recall::New;
        }
        if start == 0 {
            return Recall::MetBefore;
        }
        let (known, result) = self.words[start as usize..].split_at(window.len());
        let mut difference = V::splat(0);
        for (known, rows) in known
            .chunks_exact(V::LANES)
            .zip(window.chunks_exact(V::LANES))
        {
            difference = difference | (V::load(known) ^ V::load(rows));
        }
        match difference.union_of_lanes() {
            0 => Recall::Known(&result[..window.len() - 2 * MARGIN]),
            _ => Recall::MetBefore,
        }
    }

    /// Stores the result of a window. A memo that is full is emptied first.
    #[inline(always)]
    pub fn store(&mut self, window: &[u64], result: &[u64]) {
        if self.used + window.len() + result.len() > self.words.len() {
            self.slots.fill([0; 2]);
            self.used = MARGIN;
        }
        let (slot, tag) = slot_and_tag(window);
        self.slots[slot] = [tag, self.used as u32];
        for rows in [window, result] {
            self.words[self.used..][..rows.len()].copy_from_slice(rows);
            self.used += rows.len();
        }
    }
}

/// Hashes a window. The tag's lowest byte is its height, so equal tags mean records of equal
/// length.
#[inline(always)]
fn slot_and_tag(window: &[u64]) -> (usize, u32) {
    let mut sums = [0u64; MARGIN];
    for band in window.as_chunks::<MARGIN>().0 {
        for (sum, &row) in sums.iter_mut().zip(band) {
            *sum = (*sum ^ row).wrapping_add(sum.rotate_left(23));
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    let hash = mix(mix(mix(a, b), mix(c, d)), mix(mix(e, f), mix(g, h)));
    (
        hash as usize % SLOTS,
        (hash >> 32) as u32 & !0xff | window.len() as u32,
    )
}
