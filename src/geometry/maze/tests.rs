//! Checks the mazes of every grid and shape against what is known of graphs.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, uvec2};
use proptest::prelude::*;

use super::tiling::{SIDES, sides_in};
use super::*;
use crate::support::slices;

/// Makes a mask with a dark pixel for each `#`.
pub(crate) fn mask(rows: &[impl AsRef<str>]) -> Mask {
    let size = uvec2(rows[0].as_ref().len() as u32, rows.len() as u32);
    let signs = rows.iter().flat_map(|row| row.as_ref().bytes());
    Mask::new(size, signs.map(|sign| sign == b'#').collect())
}

fn layout(tiling: Tiling, (width, height): (u32, u32), mask: Option<Mask>) -> Arc<Layout> {
    let whole = Layout::whole(tiling, Size::new(width, height).unwrap());
    Arc::new(match mask {
        Some(mask) => mask.cut(whole),
        None => whole,
    })
}

fn plan(rows: &[&str]) -> Arc<Layout> {
    let size = (rows[0].len() as u32, rows.len() as u32);
    layout(Tiling::Square, size, Some(mask(rows)))
}

fn rows_of(layout: &Layout) -> Vec<String> {
    let sign = |x, y| {
        if layout.contains(Cell { x, y }) {
            '#'
        } else {
            '.'
        }
    };
    let row = |y| String::from_iter((0..layout.columns()).map(|x| sign(x, y)));
    (0..layout.rows()).map(row).collect()
}

pub(crate) fn carve(algorithm: Algorithm, layout: &Arc<Layout>, seed: u64) -> AnyMaze {
    slices::finish(AnyCarver::new(algorithm, layout, seed, 1).finish(&mut |_| Ok(()))).unwrap()
}

pub(crate) fn openings(maze: &AnyMaze) -> Vec<u8> {
    let cells = maze.layout().cells();
    cells.map(|cell| maze.cells().openings(cell)).collect()
}

/// Checks by a plain depth-first search that a maze is perfect, and its exit and solution right.
pub(crate) fn assert_perfect(maze: &AnyMaze) {
    let (layout, cells) = (maze.layout(), maze.cells());
    let mut distances = HashMap::new();
    let mut stack = vec![(layout.start(), None, 0)];
    while let Some((cell, came_by, distance)) = stack.pop() {
        assert!(distances.insert(cell, distance).is_none(), "a loop");
        for side in sides_in(cells.openings(cell)).filter(|&side| Some(side) != came_by) {
            let (next, back) = layout.beside(cell, side).expect("a gap in the rim");
            assert!(cells.openings(next) & 1 << back != 0);
            stack.push((next, Some(back), distance + 1));
        }
    }
    assert_eq!(distances.len() as u32, layout.cell_count());
    let ends = layout.cells().filter(|&cell| layout.may_end_at(cell));
    let farthest = ends.map(|cell| distances[&cell]).max().unwrap();
    let marked = (layout.cells()).filter(|&cell| cells.kind(cell) == Kind::Marked);
    assert_eq!(distances[&maze.exit()], farthest);
    assert_eq!(maze.statistics().solution_length, farthest);
    assert_eq!(marked.count() as u32, farthest + 1);
}

/// Counts spanning trees by Kirchhoff's theorem: the determinant of the Laplacian less one row and
/// column.
fn spanning_trees(layout: &Layout) -> usize {
    let cells = Vec::from_iter(layout.cells().skip(1));
    let entry = |a: Cell, b: Cell| match a == b {
        true => layout.neighbours(a).count() as f64,
        false => -(layout.neighbours(a).filter(|&it| it == b).count() as f64),
    };
    let row = |&a: &Cell| Vec::from_iter(cells.iter().map(|&b| entry(a, b)));
    let mut matrix = Vec::from_iter(cells.iter().map(row));
    let mut determinant = 1.0;
    while let Some(pivot) = matrix.pop() {
        let last = matrix.len();
        determinant *= pivot[last];
        for row in &mut matrix {
            let factor = row[last] / pivot[last];
            (row.iter_mut().zip(&pivot)).for_each(|(entry, by)| *entry -= factor * by);
        }
    }
    determinant.round() as usize
}

#[test]
fn wilson_makes_every_spanning_tree_equally_often_on_every_grid() {
    const DRAWS_PER_TREE: usize = 100;
    for (layout, trees) in [
        // The wheel with six spokes has L(12) − 2 trees, where L are the Lucas numbers.
        (layout(Tiling::Round, (4, 4), None), 320),
        // Two rows of three hexagons are a strip of four triangles, which has Fibonacci's F(10).
        (layout(Tiling::Hex, (3, 2), None), 55),
        // Two squares that share a corner, each with four trees.
        (plan(&["##.", "###", ".##"]), 16),
        // A ring of eight has a tree for each door that is left shut.
        (plan(&["###", "#.#", "###"]), 8),
    ] {
        assert_eq!(spanning_trees(&layout), trees);
        let mut counts = HashMap::<_, f64>::new();
        for seed in 0..(DRAWS_PER_TREE * trees) as u64 {
            let maze = carve(Algorithm::Wilson, &layout, seed);
            *counts.entry(openings(&maze)).or_default() += 1.0;
        }
        assert_eq!(counts.len(), trees);
        let (expected, freedom) = (DRAWS_PER_TREE as f64, trees as f64 - 1.0);
        let terms = counts.values().map(|it| (it - expected).powi(2) / expected);
        let chi_squared: f64 = terms.sum();
        let limit = freedom + 4.0 * (2.0 * freedom).sqrt();
        assert!(chi_squared < limit, "{chi_squared} for {trees} trees");
    }
}

#[test]
fn neighbours_share_a_wall_and_the_walls_of_a_cell_close_around_it() {
    for tiling in Tiling::ALL {
        let layout = layout(tiling, (30, 5), None);
        for cell in layout.cells() {
            let walls = (0..SIDES).filter_map(|side| tiling.wall(cell, side));
            let ends = Vec::from_iter(walls.flat_map(|wall| [wall.at(0.0), wall.at(1.0)]));
            let meeting = |at: &Vec2| ends.iter().filter(|it| it.distance(*at) < 1e-3).count();
            assert!(ends.iter().all(|end| meeting(end) == 2), "{cell:?}");
            for side in 0..SIDES {
                if let Some((next, back)) = layout.beside(cell, side) {
                    assert_eq!(layout.beside(next, back), Some((cell, side)));
                    let door = |cell, side| tiling.wall(cell, side).unwrap().at(0.5);
                    assert!(door(cell, side).distance(door(next, back)) < 1e-3);
                }
            }
        }
    }
}

#[test]
fn a_jagged_backtracker_goes_straight_on_less_often() {
    for tiling in [Tiling::Hex, Tiling::Round] {
        let layout = layout(tiling, (60, 60), None);
        let straight_cells = |algorithm| {
            let is_straight = |set: &&u8| {
                let first = set.trailing_zeros() as u8;
                set.count_ones() == 2 && **set & tiling.straight_on(first) != 0
            };
            let openings = openings(&carve(algorithm, &layout, 1));
            openings.iter().filter(is_straight).count()
        };
        let plain = straight_cells(Algorithm::Backtracker);
        assert!(3 * straight_cells(Algorithm::BacktrackerJagged) < 2 * plain);
    }
}

#[test]
fn pieces_are_joined_by_the_shortest_corridors_and_specks_are_dropped() {
    assert_eq!(rows_of(&plan(&["##...#..##"])), ["##########"]);
    assert_eq!(plan(&["##..", "##..", "..##", "..##"]).cell_count(), 9);
    let mut rows = ["######..."; 6];
    rows[2] = "######..#";
    assert_eq!(rows_of(&plan(&rows)), ["######..."; 6]);
}

/// Makes a square of `side` cells, with a dot of 2 by 2 in every 4 by 4.
fn dots(tiling: Tiling, side: u32) -> Arc<Layout> {
    let sign = |x, y| if x % 4 < 2 && y % 4 < 2 { '#' } else { '.' };
    let rows = Vec::from_iter((0..side).map(|y| String::from_iter((0..side).map(|x| sign(x, y)))));
    layout(tiling, (side, side), Some(mask(&rows)))
}

#[test]
fn a_mask_of_many_dots_is_carved_in_a_few_steps_for_each_cell() {
    for (tiling, side) in [
        (Tiling::Square, 104),
        (Tiling::Square, 300),
        (Tiling::Hex, 150),
    ] {
        let layout = dots(tiling, side);
        let mut carver = AnyCarver::new(Algorithm::Wilson, &layout, 1, 1);
        carver.advance(10 * u64::from(layout.cell_count()));
        assert!(carver.is_done(), "{tiling:?} {side}");
        assert_perfect(&slices::finish(carver.finish(&mut |_| Ok(()))).unwrap());
    }
}

#[test]
fn each_of_many_dots_keeps_each_of_its_four_inner_walls_equally_often() {
    let maze = carve(Algorithm::Wilson, &dots(Tiling::Square, 200), 1);
    // Going clockwise round a dot, each cell's side toward the next is right, down, left and up.
    for (x, y, side) in [(0, 0, 1), (1, 0, 2), (1, 1, 3), (0, 1, 0)] {
        let cells = (0..2500).map(|dot| Cell {
            x: dot % 50 * 4 + x,
            y: dot / 50 * 4 + y,
        });
        let walls = cells.filter(|&cell| maze.cells().openings(cell) & 1 << side == 0);
        // The standard deviation is √(2500 · 1/4 · 3/4), which is under 22.
        assert!(walls.count().abs_diff(625) < 4 * 22);
    }
}

#[test]
fn a_masked_maze_starts_at_a_far_end_of_its_shape() {
    let start = plan(&["...#...", "#######"]).start();
    assert_eq!(start, Cell { x: 0, y: 1 });
}

proptest! {
    #![proptest_config(crate::seeded_cases(200))]

    #[test]
    fn any_grid_under_any_picture_gives_a_perfect_maze(
        tiling in prop::sample::select(&Tiling::ALL[..]),
        algorithm in prop::sample::select(&Algorithm::ALL[..]),
        size in (1..24_u32, 1..24_u32),
        rows in prop::option::of(prop::collection::vec("#[#.]{7}", 1..8)),
        seed: u64,
    ) {
        let layout = layout(tiling, size, rows.as_deref().map(mask));
        let maze = carve(algorithm, &layout, seed);
        assert_perfect(&maze);

        let mut carver = AnyCarver::new(algorithm, &layout, seed, 1);
        (0..50).for_each(|steps| carver.advance(steps % 4));
        let stepped = slices::finish(carver.finish(&mut |_| Ok(()))).unwrap();
        prop_assert_eq!(openings(&stepped), openings(&maze));
    }

}
