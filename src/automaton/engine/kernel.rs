//! The bit-sliced step that both engines run.
//!
//! A window is 64 cells wide, a bit for each, and every lane of a vector works on a different
//! window. Each generation spoils one more cell around a window's rim, so a window needs nothing
//! from outside for as many generations as it has margin.

use std::ops::Range;

use super::circuit::Circuit;
use super::row_cache::RowCache;
use super::simd::Vector;
use super::trails;
use crate::automaton::rule::{LifeLike, Neighbourhood, Trail, TruthTable, place};

pub(super) const WINDOW_SIDE: usize = 64;
pub(super) const MAX_LANES: usize = 8;

/// One plane of a window in each lane.
pub(super) type Window<V> = [V; WINDOW_SIDE];

/// A rule, prepared for the kernel.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    law: LifeLike,
    method: Method,
}

/// The fastest that fits the law. A pair is for even and odd generations.
#[derive(Clone, Copy)]
enum Method {
    Life,
    Counting([Polynomial; 2]),
    Circuit([Circuit; 2]),
}

/// A law as an exclusive-or of products of its inputs, the algebraic normal form. Term i is the
/// product of the inputs in the bits of i: the cell, then the count's ones, twos, fours and eights.
#[derive(Clone, Copy)]
struct Polynomial([u64; 18]);

impl Polynomial {
    fn new(table: &TruthTable) -> Self {
        let mut terms = std::array::from_fn(|inputs| {
            let neighbours = (1 << (inputs / 2)) - 1;
            let block =
                (neighbours & 0xf) | ((neighbours & 0xf0) << 1) | (inputs % 2 * place::MIDDLE);
            u64::from(table.lives(block)).wrapping_neg()
        });
        // The Möbius transform turns a truth table into these terms.
        for input in [1, 2, 4, 8, 16] {
            for term in (0..terms.len()).filter(|term| term & input != 0) {
                terms[term] ^= terms[term ^ input];
            }
        }
        Self(terms)
    }
}

impl Kernel {
    pub fn new(law: LifeLike) -> Self {
        let tables = law.table.without_b0();
        let method = if tables == [TruthTable::LIFE; 2] {
            Method::Life
        } else if law.table.is_totalistic(Neighbourhood::Moore) {
            Method::Counting(tables.each_ref().map(Polynomial::new))
        } else {
            Method::Circuit(tables.map(|table| Circuit::new(&table, law.neighbourhood)))
        };
        Self { law, method }
    }

    /// The nominal time of one row of one window for one generation.
    pub fn row_cost_ns(&self) -> f64 {
        let live_cells_ns = match &self.method {
            Method::Life => 0.5,
            Method::Counting(_) => 1.2,
            Method::Circuit([circuit, _]) => circuit.row_cost_ns(),
        };
        live_cells_ns + 0.6 * f64::from((self.law.states() - 1).ilog2())
    }

    /// Whether a window takes so long that looking it up first pays.
    pub fn is_slow(&self) -> bool {
        matches!(self.method, Method::Circuit(_))
    }

    /// Call this before the first step of each window.
    #[inline(always)]
    pub fn begin<V: Vector>(&self, cache: &mut Option<RowCache<V>>) {
        match cache {
            Some(cache) => cache.clear(),
            None if matches!(self.method, Method::Circuit(_)) => *cache = Some(RowCache::new()),
            None => {}
        }
    }

    /// Takes `rows` of two states from `generation` to the next. It spoils the first and last, and all outside them.
    #[inline(always)]
    pub fn step<V: Vector>(
        &self,
        window: &mut Window<V>,
        rows: Range<usize>,
        generation: u64,
        cache: &mut Option<RowCache<V>>,
    ) {
        let phase = (generation % 2) as usize;
        match &self.method {
            Method::Life => step(&mut window[rows], &Life),
            Method::Counting(polynomials) => step(&mut window[rows], &polynomials[phase]),
            Method::Circuit(circuits) => {
                let cache = cache.as_mut().expect("`begin` made it");
                cache.step(&circuits[phase], window, rows, phase);
            }
        }
    }

    /// The same for Generations and History. `lives` is room to work in.
    #[inline(always)]
    pub fn step_planes<V: Vector>(
        &self,
        planes: &mut [Window<V>],
        rows: Range<usize>,
        generation: u64,
        lives: &mut Window<V>,
        cache: &mut Option<RowCache<V>>,
    ) {
        match self.law.trail {
            Trail::Decay { .. } => trails::alive_in_generations(planes, rows.clone(), lives),
            _ => lives[rows.clone()].copy_from_slice(&planes[0][rows.clone()]),
        }
        self.step(lives, rows.clone(), generation, cache);
        match self.law.trail {
            Trail::Decay { last } => trails::decay(planes, rows, lives, last),
            _ => trails::remember(planes, rows, lives, self.law.neighbourhood),
        }
    }
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

impl<V: Vector> Sum<V> {
    #[inline(always)]
    fn of(a: V, b: V) -> Self {
        Self {
            ones: a ^ b,
            twos: a & b,
        }
    }

    /// Completes a full adder.
    #[inline(always)]
    fn plus(self, c: V) -> Self {
        Self {
            ones: self.ones ^ c,
            twos: self.twos | (self.ones & c),
        }
    }
}

/// A row with the sum of each cell and the two beside it, which serves the rows above and below too.
#[derive(Clone, Copy)]
struct Row<V> {
    cells: V,
    all_three: Sum<V>,
}

impl<V: Vector> Row<V> {
    /// A cell differs from its right neighbour if that differs from its left, which saves a gate.
    #[inline(always)]
    fn new(cells: V) -> Self {
        let left = cells << 1;
        let unlike_left = cells ^ left;
        let unlike_right = unlike_left >> 1;
        let ones = left ^ unlike_right;
        let twos = (unlike_left | unlike_right) ^ ones;
        Self {
            cells,
            all_three: Sum { ones, twos },
        }
    }

    #[inline(always)]
    fn left_and_right(self) -> Sum<V> {
        let ones = self.all_three.ones ^ self.cells;
        Sum {
            ones,
            twos: self.all_three.twos & !ones,
        }
    }
}

trait Law {
    /// The next states of two rows, between the sums along the rows `above` and `below` them.
    fn apply<V: Vector>(&self, above: Sum<V>, rows: [Row<V>; 2], below: Sum<V>) -> [V; 2];
}

struct Life;

impl Law for Life {
    /// A cell lives if its 3×3 block holds three cells, or four with itself. The two rows' blocks
    /// overlap, so four of these 24 gates serve both. A search found them.
    #[inline(always)]
    fn apply<V: Vector>(&self, above: Sum<V>, rows: [Row<V>; 2], below: Sum<V>) -> [V; 2] {
        let (upper, lower) = (rows[0].all_three, rows[1].all_three);
        let twos = Sum::of(upper.twos, lower.twos);
        let mut next = [rows[0].cells, rows[1].cells];
        for (cells, outer) in next.iter_mut().zip([above, below]) {
            let is_odd = upper.ones ^ (lower.ones ^ outer.ones);
            let ones_differ = (upper.ones ^ lower.ones) | (lower.ones ^ outer.ones);
            // The count is 3 or 4, modulo 4, unless this is set.
            let is_off = twos.ones ^ outer.twos ^ ones_differ;
            // Of the counts that are left, this tells 3 and 4 from 7 and 8.
            let is_middling = ((twos.ones ^ upper.ones) | ones_differ) ^ twos.twos;
            *cells = (is_odd | *cells) & is_middling & !is_off;
        }
        next
    }
}

impl Law for Polynomial {
    #[inline(always)]
    fn apply<V: Vector>(
        &self,
        above: Sum<V>,
        [upper, lower]: [Row<V>; 2],
        below: Sum<V>,
    ) -> [V; 2] {
        [
            self.evaluate(above, upper, lower.all_three),
            self.evaluate(upper.all_three, lower, below),
        ]
    }
}

impl Polynomial {
    #[inline(always)]
    fn evaluate<V: Vector>(&self, above: Sum<V>, row: Row<V>, below: Sum<V>) -> V {
        let Sum { ones, twos: carry } =
            Sum::of(above.ones, below.ones).plus(row.left_and_right().ones);
        let cells = row.cells;
        let three = Sum::of(above.twos, below.twos).plus(row.left_and_right().twos);
        let low = Sum::of(three.ones, carry);
        let high = Sum::of(three.twos, low.twos);
        let (twos, fours, eights) = (low.ones, high.ones, high.twos);
        // Horner's scheme, one input at a time.
        macro_rules! terms {
            ($first:expr) => {
                V::splat(self.0[$first]) ^ (cells & V::splat(self.0[$first + 1]))
            };
            ($first:expr, ones) => {
                terms!($first) ^ (ones & terms!($first + 2))
            };
            ($first:expr, twos) => {
                terms!($first, ones) ^ (twos & terms!($first + 4, ones))
            };
        }
        terms!(0, twos) ^ (fours & terms!(8, twos)) ^ (eights & terms!(16))
    }
}

#[inline(always)]
fn step<V: Vector>(rows: &mut [V], law: &impl Law) {
    let (mut above, mut middle) = (Row::new(rows[0]).all_three, Row::new(rows[1]));
    // Two rows a round, so that the sums can stay in their registers. The count is always even.
    let mut rest = &mut rows[1..];
    while let [upper, lower, following, ..] = rest {
        let (next, below) = (Row::new(*lower), Row::new(*following));
        [*upper, *lower] = law.apply(above, [middle, next], below.all_three);
        (above, middle, rest) = (next.all_three, below, &mut rest[2..]);
    }
}

/// Gives each window a lane: row y of window i becomes lane i of `rows[y]`. Their count is a multiple of 8.
#[inline(always)]
pub(super) fn interleave<V: Vector>(windows: &[[u64; WINDOW_SIDE]; MAX_LANES], rows: &mut [V]) {
    for (index, rows) in (0..WINDOW_SIDE / V::LANES).zip(rows.chunks_exact_mut(V::LANES)) {
        let mut block = [V::splat(0); MAX_LANES];
        for lane in 0..V::LANES {
            block[lane] = V::load(&windows[lane][index * V::LANES..]);
        }
        rows.copy_from_slice(&transposed(block)[..V::LANES]);
    }
}

/// The reverse of [`interleave`].
#[inline(always)]
pub(super) fn separate<V: Vector>(rows: &[V], windows: &mut [[u64; WINDOW_SIDE]; MAX_LANES]) {
    for (index, rows) in (0..WINDOW_SIDE / V::LANES).zip(rows.chunks_exact(V::LANES)) {
        let mut block = [V::splat(0); MAX_LANES];
        block[..V::LANES].copy_from_slice(rows);
        let block = transposed(block);
        for lane in 0..V::LANES {
            block[lane].store(&mut windows[lane][index * V::LANES..]);
        }
    }
}

/// Transposes the first vectors, as many as each has lanes, by perfect shuffles.
#[inline(always)]
fn transposed<V: Vector>(mut block: [V; MAX_LANES]) -> [V; MAX_LANES] {
    let half = V::LANES / 2;
    for _ in 0..V::LANES.ilog2() {
        let old = block;
        for index in 0..half {
            [block[2 * index], block[2 * index + 1]] = old[index].zip(old[index + half]);
        }
    }
    block
}
