//! Runs any rule by its definition, cell by cell, as the standard that the engines are tested
//! against.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::automaton::rule::{Law, LifeLike, RangeRule};
use crate::automaton::{Rule, Topology};

/// The state of each cell that is not 0.
pub(super) type Cells = FxHashMap<(i64, i64), u8>;

fn square(range: i64) -> impl Iterator<Item = (i64, i64)> + Clone {
    (-range..=range).flat_map(move |dy| (-range..=range).map(move |dx| (dx, dy)))
}

/// Returns the generation after `cells`, which are at generation number `generation`.
pub(super) fn step(cells: &Cells, mut rule: Rule, generation: u64) -> Cells {
    if let Law::LifeLike(law) = rule.law {
        let table = law.table.without_b0()[(generation % 2) as usize];
        rule.law = Law::LifeLike(LifeLike { table, ..law });
    }
    let (topology, range) = (rule.topology(), rule.range() as i64);
    let mut seen = cells.clone();
    for (&(x, y), &state) in cells {
        let image = |(across, down): (i64, i64)| match topology {
            Topology::Infinite | Topology::Walled { .. } => (x, y),
            Topology::Torus { width, height } => {
                (x + across * i64::from(width), y + down * i64::from(height))
            }
            _ => topology.image((x, y), (across, down)),
        };
        seen.extend(square(1).map(|copy| (image(copy), state)));
    }
    let near = |&(x, y): &(i64, i64)| square(range).map(move |(dx, dy)| (x + dx, y + dy));
    let grid = topology.area();
    let is_in_reach = |&&(x, y): &&(i64, i64)| {
        (grid.x - range..=grid.right() + range).contains(&x)
            && (grid.y - range..=grid.bottom() + range).contains(&y)
    };
    let candidates: FxHashSet<_> = seen.keys().filter(is_in_reach).flat_map(near).collect();
    let next = |(x, y): (i64, i64)| {
        let state = |(dx, dy): (i64, i64)| seen.get(&(x + dx, y + dy)).copied().unwrap_or(0);
        match rule.law {
            Law::Range(law) => in_range(law, state),
            _ => rule.next_state(&std::array::from_fn(|at| {
                state((at as i64 % 3 - 1, at as i64 / 3 - 1))
            })),
        }
    };
    let on_grid = candidates.into_iter().filter(|&(x, y)| grid.contains(x, y));
    on_grid
        .map(|cell| (cell, next(cell)))
        .filter(|it| it.1 != 0)
        .collect()
}

fn in_range(law: &RangeRule, state: impl Fn((i64, i64)) -> u8) -> u8 {
    let is_counted = |&(dx, dy): &(i64, i64)| {
        dx.unsigned_abs() as usize <= law.half_width(dy.unsigned_abs() as usize)
            && (law.counts_middle || (dx, dy) != (0, 0))
    };
    let neighbours = square(law.range as i64).filter(is_counted);
    let count = neighbours.filter(|&offset| state(offset) == 1).count() as u32;
    let is_among =
        |spans: &[(u32, u32)]| spans.iter().any(|span| (span.0..=span.1).contains(&count));
    match state((0, 0)) {
        0 => is_among(&law.birth).into(),
        1 if is_among(&law.survival) => 1,
        state => ((usize::from(state) + 1) % law.states) as u8,
    }
}
