//! Spares a circuit the rows of a window that are empty, still or of period 2.
//!
//! A circuit costs ten times what Life does, so it pays to pick out the other rows and pack them
//! into full vectors.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::circuit::{Circuit, Functions};
use super::kernel::{MAX_LANES, WINDOW_SIDE, Window};
use super::simd::Vector;

/// With more than this many quarters of the rows to compute, packing costs more than it saves.
const MOST_QUARTERS: usize = 3;

pub(super) struct RowCache<V> {
    /// What went into the circuit and what came out, at the last even and the last odd generation.
    steps: [[Window<V>; 2]; 2],
    /// The packed rows, with those above and below them, and what comes of them.
    packed: [Window<V>; 4],
    /// Where each of them belongs, among the words of a window.
    places: [u16; WINDOW_SIDE * MAX_LANES],
    functions: Functions,
}

impl<V: Vector> RowCache<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            steps: Zeroable::zeroed(),
            packed: Zeroable::zeroed(),
            places: Zeroable::zeroed(),
            functions: Functions::EMPTY,
        }
    }

    /// Before other windows. Empty space stays empty, so zeros are a true step.
    #[inline(always)]
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut self.steps);
    }

    /// As many columns at each side count as spoilt as there are rows above `rows`.
    #[inline(always)]
    pub fn step(
        &mut self,
        circuit: &Circuit,
        window: &mut Window<V>,
        rows: Range<usize>,
        phase: usize,
    ) {
        let [input, output] = &mut self.steps[phase];
        let Range { start, end } = rows;
        let stale = [stale_rows(input, window, rows)];
        let stale: &[u64] = cast_slice(&stale);
        let count: usize = stale.iter().map(|rows| rows.count_ones() as usize).sum();

        let inner = start + 1..end - 1;
        if 4 * count > MOST_QUARTERS * inner.len() * V::LANES {
            let around = [&input[start..], &input[start + 1..], &input[start + 2..]];
            circuit.apply(around, &mut output[inner], &mut self.functions);
        } else if count > 0 {
            let [above, middle, below, next] = &mut self.packed;
            let (words, mut index): (&[u64], _) = (cast_slice(input), 0);
            // A remainder is cheaper than a check of the bounds.
            let wrapped = |place: usize| place % (WINDOW_SIDE * V::LANES);
            for (lane, mut rows) in stale.iter().copied().enumerate() {
                while rows != 0 {
                    let place = rows.trailing_zeros() as usize * V::LANES + lane;
                    self.places[index] = place as u16;
                    cast_slice_mut(above)[index] = words[wrapped(place - V::LANES)];
                    cast_slice_mut(middle)[index] = words[wrapped(place)];
                    cast_slice_mut(below)[index] = words[wrapped(place + V::LANES)];
                    (rows, index) = (rows & (rows - 1), wrapped(index + 1));
                }
            }
            let next = &mut next[..count.div_ceil(V::LANES)];
            circuit.apply([above, middle, below], next, &mut self.functions);
            for (&place, &row) in self.places[..count].iter().zip(cast_slice::<V, u64>(next)) {
                cast_slice_mut(output)[wrapped(place.into())] = row;
            }
        }
        window[start..end].copy_from_slice(&output[start..end]);
    }
}

/// A bit for each inner row that `window` changes, or changes beside, as it takes the place of `input`.
#[inline(always)]
fn stale_rows<V: Vector>(input: &mut Window<V>, window: &Window<V>, rows: Range<usize>) -> V {
    let Range { start, end } = rows;
    let sound_columns = V::splat(u64::MAX << start & u64::MAX >> start);
    let mut changed_rows = V::splat(0);
    for (old, &new) in input[start..end].iter_mut().zip(&window[start..end]) {
        let changed = (std::mem::replace(old, new) ^ new) & sound_columns;
        // Any lower bit carries into the top one.
        let any = changed | changed.wrapping_add(V::splat(u64::MAX >> 1));
        changed_rows = changed_rows >> 1 | any & V::splat(1 << 63);
    }
    let changed_rows = changed_rows >> (WINDOW_SIDE - end);
    let inner = u64::MAX << (start + 1) & u64::MAX >> (WINDOW_SIDE - end + 1);
    (changed_rows | changed_rows << 1 | changed_rows >> 1) & V::splat(inner)
}
