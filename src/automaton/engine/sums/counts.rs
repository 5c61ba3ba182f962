//! Counts the live cells around each cell of a window, from sums along its rows or diagonals.
//!
//! The count of a square or a diamond is that of the cell above, plus its lower edge, less the old
//! upper edge, so its cost does not grow with the range. A circle takes a term for each of its rows.
//! Sums wrap round in 16 bits, which leaves the difference along an edge right.

use std::ops::Range;

use super::Part;
use crate::automaton::engine::simd::{SimdTask, Vector};
use crate::automaton::rule::{RangeRule, Shape};

/// Buffers that are reused between windows.
#[derive(Default)]
pub(super) struct Scratch {
    sums: [Sums; 2],
    counts: Vec<u32>,
    lives: Vec<u8>,
}

/// A sum for each cell of the window, with a column of zeros on each side and rows of them on top.
#[derive(Default)]
struct Sums {
    values: Vec<u16>,
    pitch: usize,
}

impl Sums {
    /// Computes the sums of a window. `add` makes each row of sums from the one above it and the
    /// window's row.
    #[inline(always)]
    fn fill(&mut self, window: &[u8], width: usize, add: impl Fn(&mut [u16], &[u16], &[u8])) {
        self.pitch = width + 2;
        self.values.resize(
            self.values
                .len()
                .max((window.len() / width + 1) * self.pitch),
            0,
        );
        let mut rows = self.values.chunks_exact_mut(self.pitch);
        let Some(mut above) = rows.next() else { return };
        above.fill(0);
        for (row, states) in rows.zip(window.chunks_exact(width)) {
            (row[0], row[width + 1]) = (0, 0);
            add(&mut row[1..=width], above, states);
            above = row;
        }
    }

    /// Returns the sums from the cell (`x`, `y`) of the window rightward.
    #[inline(always)]
    fn from(&self, x: isize, y: isize) -> &[u16] {
        &self.values[(y + 1).max(0) as usize * self.pitch + (x + 1) as usize..]
    }
}

#[inline(always)]
fn along_row(sums: &mut [u16], _: &[u16], states: &[u8]) {
    let mut total = 0;
    for (sum, &state) in sums.iter_mut().zip(states) {
        total += u16::from(state == 1);
        *sum = total;
    }
}

#[inline(always)]
fn along_diagonal(sums: &mut [u16], above: &[u16], states: &[u8]) {
    for ((sum, &above), &state) in sums.iter_mut().zip(above).zip(states) {
        *sum = above.wrapping_add((state == 1).into());
    }
}

/// Adds the cells of one edge to `counts`, and subtracts those of another. An edge is given as the
/// sums at its end and before its start.
#[inline(always)]
fn add_edges(counts: &mut [u32], gained: [&[u16]; 2], lost: [&[u16]; 2]) {
    let length = counts.len();
    let (a, b, c, d) = (
        &gained[0][..length],
        &gained[1][..length],
        &lost[0][..length],
        &lost[1][..length],
    );
    for x in 0..length {
        let change = a[x]
            .wrapping_sub(b[x])
            .wrapping_sub(c[x].wrapping_sub(d[x]));
        counts[x] = counts[x].wrapping_add_signed((change as i16).into());
    }
}

/// The task of computing one generation of a window. The result lacks the margin, which is one
/// range wide.
pub(super) struct Step<'a> {
    pub rule: &'a RangeRule,
    pub window: &'a [u8],
    /// The width of `next`.
    pub width: usize,
    pub scratch: &'a mut Scratch,
    pub next: &'a mut [u8],
    pub occupied: &'a mut Option<Part>,
    pub has_changed: &'a mut bool,
}

impl SimdTask for Step<'_> {
    /// The compiler vectorises these loops by itself, once for each instruction set.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self {
            rule,
            window,
            width,
            next,
            ..
        } = self;
        let Scratch {
            sums: [a, b],
            counts,
            lives,
        } = self.scratch;
        let (r, window_width) = (rule.range as isize, width + 2 * rule.range);
        if rule.shape == Shape::Diamond {
            a.fill(window, window_width, along_diagonal);
            b.fill(
                window,
                window_width,
                #[inline(always)]
                |sums, above, states| along_diagonal(sums, &above[2..], states),
            );
        } else {
            a.fill(window, window_width, along_row);
        }
        counts.clear();
        counts.resize(width, 0);
        lives.resize(width, 0);
        let first_row = if rule.shape == Shape::Circle { r } else { -r };
        for y in first_row..r + (next.len() / width) as isize {
            match rule.shape {
                Shape::Square => add_edges(
                    counts,
                    [a.from(2 * r, y + r), a.from(-1, y + r)],
                    [a.from(2 * r, y - r - 1), a.from(-1, y - r - 1)],
                ),
                Shape::Diamond => {
                    add_edges(
                        counts,
                        [a.from(r, y + r), a.from(-1, y - 1)],
                        [a.from(2 * r, y - 1), a.from(r - 1, y - r - 2)],
                    );
                    add_edges(
                        counts,
                        [b.from(r + 1, y + r - 1), b.from(2 * r + 1, y - 1)],
                        [b.from(0, y - 1), b.from(r, y - r - 1)],
                    );
                }
                Shape::Circle => {
                    counts.fill(0);
                    for dy in 0..=r {
                        let half = rule.half_width(dy as usize) as isize;
                        let (end, before) = (r + half, r - half - 1);
                        // Taking away an edge with its ends swapped adds it. Row −1 is zeros.
                        let above = if dy == 0 { -1 } else { y - dy };
                        add_edges(
                            counts,
                            [a.from(end, y + dy), a.from(before, y + dy)],
                            [a.from(before, above), a.from(end, above)],
                        );
                    }
                }
            }
            let Ok(row) = usize::try_from(y - r) else {
                continue;
            };
            let states = &window[y as usize * window_width + rule.range..][..width];
            let next = &mut next[row * width..][..width];
            apply(rule, counts, states, lives, next);
            *self.has_changed = *self.has_changed || next != states;
            if let Some(columns) = span_of_cells(next) {
                let part = Part([columns, row..row + 1]);
                self.occupied.get_or_insert(part.clone()).extend(&part);
            }
        }
    }
}

#[inline(always)]
fn apply(rule: &RangeRule, counts: &[u32], states: &[u8], lives: &mut [u8], next: &mut [u8]) {
    lives.fill(0);
    // The counts include the cell itself.
    let itself = u32::from(!rule.counts_middle);
    for (spans, of_state, offset) in [(&rule.birth, 0, 0), (&rule.survival, 1, itself)] {
        for &(least, most) in spans {
            for ((lives, &count), &state) in lives.iter_mut().zip(counts).zip(states) {
                *lives |= u8::from(count.wrapping_sub(least + offset) <= most - least)
                    & u8::from(state == of_state);
            }
        }
    }
    let last = (rule.states - 1) as u8;
    for ((next, &lives), &state) in next.iter_mut().zip(&*lives).zip(states) {
        let aged = if state == 0 || state == last {
            0
        } else {
            state + 1
        };
        *next = if lives == 1 { 1 } else { aged };
    }
}

#[inline(always)]
fn span_of_cells(states: &[u8]) -> Option<Range<usize>> {
    let is_any = |states: &[u8]| states.iter().fold(0, |any, state| any | state) != 0;
    let first = 16 * states.chunks(16).position(is_any)?;
    let end = states.len() - 16 * states.rchunks(16).position(is_any)?;
    Some(
        first + states[first..].iter().position(|&it| it != 0)?
            ..states[..end].iter().rposition(|&it| it != 0)? + 1,
    )
}
