//! Checks the mazes of every grid and shape against what is known of graphs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::Vec2;
use proptest::prelude::*;

use super::tiling::{SIDES, sides_in};
use super::*;
use crate::geometry::fractal::exhibit::Figure;

/// A picture with a black pixel for each `#`.
fn shape(rows: &[impl AsRef<str>]) -> Shape {
    let signs = rows.iter().flat_map(|row| row.as_ref().bytes());
    let greys = Vec::from_iter(signs.map(|sign| if sign == b'#' { 0 } else { 255 }));
    let mut file = Vec::new();
    let encoder = png::Encoder::new(&mut file, rows[0].as_ref().len() as u32, rows.len() as u32);
    (encoder.write_header().unwrap().write_image_data(&greys)).unwrap();
    Shape::Picture(Arc::new(Mask::read_png(&*file).unwrap()))
}

fn layout(tiling: Tiling, (width, height): (u32, u32), shape: Option<Shape>) -> Arc<Layout> {
    let config = MazeConfig {
        size: Size::new(width, height).unwrap(),
        tiling,
        shape,
        ..MazeConfig::default()
    };
    config.layout()
}

fn plan(rows: &[&str]) -> Arc<Layout> {
    let size = (rows[0].len() as u32, rows.len() as u32);
    layout(Tiling::Square, size, Some(shape(rows)))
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

fn carve(algorithm: Algorithm, layout: &Arc<Layout>, seed: u64) -> AnyMaze {
    slices::finish(AnyCarver::new(algorithm, layout, seed, 1).finish(&mut |_| Ok(()))).unwrap()
}

fn openings(maze: &AnyMaze) -> Vec<u8> {
    let cells = maze.layout().cells();
    cells.map(|cell| maze.cells().openings(cell)).collect()
}

/// Also checks the exit and the solution, by a plain depth-first search.
fn assert_perfect(maze: &AnyMaze) {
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

/// Kirchhoff's theorem: the determinant of the Laplacian without its first row and column.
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

#[test]
fn a_masked_maze_starts_at_a_far_end_of_its_shape() {
    let start = plan(&["...#...", "#######"]).start();
    assert_eq!(start, Cell { x: 0, y: 1 });
}

#[test]
fn every_figure_makes_a_maze_on_every_grid_and_leaves_out_part_of_it() {
    for (&figure, tiling) in Figure::ALL
        .iter()
        .flat_map(|it| Tiling::ALL.map(|to| (it, to)))
    {
        let shape = Shape::Figure(figure);
        let size = shape.size(tiling, None, None);
        let whole = layout(tiling, size, None).cell_count();
        let cut = layout(tiling, size, Some(shape));
        let cells = cut.cell_count();
        assert!((150..whole).contains(&cells), "{figure:?}: {cells}");
        assert_perfect(&carve(Algorithm::Wilson, &cut, 1));
    }
}

#[test]
fn the_carpet_keeps_eight_ninths_at_each_step_that_fits() {
    let carpet = Figure::named("carpet").map(Shape::Figure);
    for (side, share) in [(27, 8.0 / 9.0), (54, 64.0 / 81.0), (162, 512.0 / 729.0)] {
        let cells = layout(Tiling::Square, (side, side), carpet.clone()).cell_count();
        assert_eq!(cells, (f64::from(side * side) * share).round() as u32);
    }
}

#[test]
fn every_figure_makes_some_maze_at_the_smallest_and_thinnest_sizes() {
    for (&figure, tiling) in Figure::ALL.iter().zip(Tiling::ALL.into_iter().cycle()) {
        for size in [(1, 1), (2, 3), (1, 500), (500, 1)] {
            let size = if tiling == Tiling::Round {
                (size.0 % 7, 1)
            } else {
                size
            };
            let cut = layout(tiling, size, Some(Shape::Figure(figure)));
            assert_perfect(&carve(Algorithm::Backtracker, &cut, 1));
        }
    }
}

#[test]
fn a_snowflake_takes_its_share_of_its_box() {
    // Its area is 8/5 of the first triangle's, and its box is 1 by 2/√3.
    let share = 1.6 * 3_f32.sqrt() / 4.0 / (2.0 / 3_f32.sqrt());
    let shape = Shape::Figure(Figure::Koch);
    let (width, height) = shape.size(Tiling::Square, Some(200), None);
    let cells = layout(Tiling::Square, (width, height), Some(shape)).cell_count();
    assert!((cells as f32 / (width * height) as f32 - share).abs() < 0.02);
}

fn class_set(layout: &Arc<Layout>, seed: u64, count: usize) -> io::Result<Vec<(u64, AnyMaze)>> {
    let mut set = ClassSet::new(Algorithm::Wilson, layout, seed);
    (0..count).map(|_| slices::finish(set.next())).collect()
}

#[test]
fn a_class_set_has_different_mazes_within_a_twentieth_of_the_first() {
    for (tiling, seed) in Tiling::ALL.into_iter().zip(5..) {
        let layout = layout(tiling, (20, 15), None);
        let set = class_set(&layout, seed, 30).unwrap();
        let steps = |maze: &AnyMaze| maze.statistics().solution_length;
        assert_eq!(set[0].0, seed);
        for (own_seed, maze) in &set {
            assert!(steps(maze).abs_diff(steps(&set[0].1)) <= steps(&set[0].1) / 20);
            let again = carve(Algorithm::Wilson, &layout, *own_seed);
            assert_eq!(openings(maze), openings(&again));
        }
        let different: HashSet<_> = set.iter().map(|(_, maze)| openings(maze)).collect();
        assert_eq!(different.len(), 30);
    }
}

#[test]
fn a_class_set_can_hold_all_the_mazes_that_there_are_and_no_more() {
    // The 2×3 grid has 15 spanning trees.
    let layout = layout(Tiling::Square, (3, 2), None);
    assert!(class_set(&layout, 1, 15).is_ok());
    let refusal = class_set(&layout, 1, 16).err().unwrap();
    assert!(refusal.to_string().starts_with("no more than 15 different"));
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
        let layout = layout(tiling, size, rows.as_deref().map(shape));
        let maze = carve(algorithm, &layout, seed);
        assert_perfect(&maze);

        let mut carver = AnyCarver::new(algorithm, &layout, seed, 1);
        (0..50).for_each(|steps| carver.advance(steps % 4));
        let stepped = slices::finish(carver.finish(&mut |_| Ok(()))).unwrap();
        prop_assert_eq!(openings(&stepped), openings(&maze));
    }

    #[test]
    fn a_mask_comes_back_from_its_png_and_a_damaged_png_causes_no_panic(
        rows in prop::collection::vec("#[#.]{7}", 1..8),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4),
        end: prop::sample::Index,
    ) {
        let Shape::Picture(mask) = shape(&rows) else { unreachable!() };
        let mut file = Vec::new();
        mask.write_png(&mut file).unwrap();
        prop_assert_eq!(&Mask::read_png(&*file).unwrap(), &*mask);
        for (place, byte) in damage {
            *place.get_mut(&mut file) = byte;
        }
        for file in [&file[..], &file[..end.index(file.len())]] {
            prop_assert!(Mask::read_png(file).ok().is_none_or(|read| read == *mask));
        }
    }
}
