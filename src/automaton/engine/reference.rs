//! Life as its definition reads, on a set of cells: the standard that the engines are tested against.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::automaton::{Rule, Topology};

pub(super) type Cells = FxHashSet<(i64, i64)>;

/// The generation after `cells`, which are generation number `generation`.
pub(super) fn step(cells: &Cells, rule: Rule, generation: u64) -> Cells {
    let grid = rule.topology().area();
    let wrap = |position: i64, start: i64, side: u32| match side {
        0 => position,
        _ => start + (position - start).rem_euclid(side.into()),
    };
    let mut neighbours: FxHashMap<_, u32> = cells.iter().map(|&cell| (cell, 0)).collect();
    for &(x, y) in cells {
        for (dx, dy) in [
            (-1, -1),
            (0, -1),
            (1, -1),
            (-1, 0),
            (1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
        ] {
            let neighbour = match rule.topology() {
                Topology::Torus { width, height } => {
                    (wrap(x + dx, grid.x, width), wrap(y + dy, grid.y, height))
                }
                _ => (x + dx, y + dy),
            };
            *neighbours.entry(neighbour).or_default() += 1;
        }
    }
    let law = rule.transitions()[(generation % 2) as usize];
    let lives = |&(cell, count): &((i64, i64), u32)| {
        let counts = if cells.contains(&cell) {
            law.survival
        } else {
            law.birth
        };
        counts >> count & 1 != 0 && grid.contains(cell.0, cell.1)
    };
    neighbours
        .into_iter()
        .filter(lives)
        .map(|(cell, _)| cell)
        .collect()
}
