//! Lets a circuit skip the rows of a window that are empty, still or of period 2.
//!
//! A circuit costs ten times what Life does, so it pays to pick out the other rows and pack them
//! into full vectors.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::circuit::{Circuit, Functions};
use super::simd::Vector;
use super::window::{MAX_LANES, WINDOW_SIDE, Window};

/// If more than this many quarters of a window's rows need computing, packing them costs more than
/// it saves.
const MOST_QUARTERS: usize = 3;

pub(super) struct RowCache<V> {
    /// The input and the output of the circuit, at the last even and the last odd generation.
    steps: [[Window<V>; 2]; 2],
    /// The rows above the packed rows, those rows themselves, the rows below, and the results.
    packed: [Window<V>; 4],
    /// The index of each packed row among the words of a window.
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

    /// Forgets the last windows. Zeros are a valid entry, since empty space stays empty.
    #[inline(always)]
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut self.steps);
    }

    /// Advances `rows` by one generation. The invalid border is as wide at the sides as it is above
    /// `rows`.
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
            // Taking the index modulo the length is cheaper than a bounds check.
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

/// Copies `window` into `input`, and returns a bit for each inner row that changed or lies next to
/// one that did.
#[inline(always)]
fn stale_rows<V: Vector>(input: &mut Window<V>, window: &Window<V>, rows: Range<usize>) -> V {
    let Range { start, end } = rows;
    let valid_columns = V::splat(u64::MAX << start & u64::MAX >> start);
    let mut changed_rows = V::splat(0);
    for (old, &new) in input[start..end].iter_mut().zip(&window[start..end]) {
        let changed = (std::mem::replace(old, new) ^ new) & valid_columns;
        // Any lower bit carries into the top one.
        let any = changed | changed.wrapping_add(V::splat(u64::MAX >> 1));
        changed_rows = changed_rows >> 1 | any & V::splat(1 << 63);
    }
    let changed_rows = changed_rows >> (WINDOW_SIDE - end);
    let inner = u64::MAX << (start + 1) & u64::MAX >> (WINDOW_SIDE - end + 1);
    (changed_rows | changed_rows << 1 | changed_rows >> 1) & V::splat(inner)
}
