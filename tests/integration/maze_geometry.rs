//! Checks the maze generators against what is known of spanning trees.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thunderhead::geometry::maze::{Algorithm, Cell, Direction, Maze, Size};

const ALGORITHMS: [Algorithm; 3] = [
    Algorithm::Wilson,
    Algorithm::Backtracker,
    Algorithm::BacktrackerJagged,
];

fn generate(algorithm: Algorithm, width: u32, height: u32, seed: u64) -> Maze {
    Maze::generate(algorithm, Size::new(width, height).unwrap(), seed)
}

fn cells(maze: &Maze) -> impl Iterator<Item = Cell> {
    let size = maze.size();
    (0..size.height()).flat_map(move |y| (0..size.width()).map(move |x| Cell { x, y }))
}

fn neighbours(maze: &Maze, cell: Cell) -> Vec<Cell> {
    let steps = Direction::ALL.map(|direction| maze.step(cell, direction));
    steps.into_iter().flatten().collect()
}

/// Checks the maze, its exit, its solution and its statistics by a plain breadth-first search.
fn assert_perfect(maze: &Maze) {
    let mut distances = HashMap::from([(maze.start(), 0)]);
    let mut queue = VecDeque::from([maze.start()]);
    while let Some(cell) = queue.pop_front() {
        for next in neighbours(maze, cell) {
            assert!(neighbours(maze, next).contains(&cell));
            if !distances.contains_key(&next) {
                distances.insert(next, distances[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    let openings: Vec<_> = cells(maze)
        .map(|cell| neighbours(maze, cell).len())
        .collect();
    assert_eq!(distances.len(), openings.len(), "a cell is out of reach");
    assert_eq!(
        openings.iter().sum::<usize>(),
        2 * (openings.len() - 1),
        "there is a loop"
    );

    let farthest = *distances.values().max().unwrap();
    let solution = maze.solution();
    assert_eq!(distances[&maze.exit()], farthest);
    assert_eq!(
        (solution[0], solution[farthest as usize]),
        (maze.start(), maze.exit())
    );
    assert!(
        solution
            .windows(2)
            .all(|pair| neighbours(maze, pair[0]).contains(&pair[1]))
    );

    let statistics = maze.statistics();
    let having = |wanted: &[usize]| openings.iter().filter(|n| wanted.contains(n)).count() as u32;
    let forks = (solution.iter()).filter(|&&cell| {
        let onward = neighbours(maze, cell).into_iter();
        onward
            .filter(|next| distances[next] > distances[&cell])
            .count()
            > 1
    });
    assert_eq!(statistics.solution_length, farthest);
    assert_eq!(statistics.dead_ends, having(&[1]));
    assert_eq!(statistics.junctions, having(&[3, 4]));
    assert_eq!(statistics.choices, forks.count() as u32);
}

#[test]
fn the_smallest_and_thinnest_mazes_are_perfect() {
    for algorithm in ALGORITHMS {
        for (width, height) in [(1, 1), (1, 2), (2, 1), (2, 2), (1, 300), (300, 1), (2, 150)] {
            (0..5).for_each(|seed| assert_perfect(&generate(algorithm, width, height, seed)));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_maze_is_perfect(width in 1..30_u32, height in 1..30_u32, seed: u64) {
        for algorithm in ALGORITHMS {
            assert_perfect(&generate(algorithm, width, height, seed));
        }
    }
}

/// Computes Pearson's statistic against equal odds for each of the 192 spanning trees of a 3×3 grid.
fn chi_square(algorithm: Algorithm) -> f64 {
    const MAZES: usize = 192;
    const EACH: f64 = 100.0;
    let mut counts = HashMap::new();
    for seed in 0..MAZES as u64 * EACH as u64 {
        let maze = generate(algorithm, 3, 3, seed);
        let layout: Vec<_> = cells(&maze).map(|cell| neighbours(&maze, cell)).collect();
        *counts.entry(layout).or_insert(0.0) += 1.0;
    }
    let never_made = (MAZES - counts.len()) as f64;
    let made = counts
        .values()
        .map(|count: &f64| (count - EACH).powi(2) / EACH);
    made.sum::<f64>() + never_made * EACH
}

/// With 191 degrees of freedom, fair odds pass this value once in a thousand trials.
const CHI_SQUARE_LIMIT: f64 = 257.1;

#[test]
fn wilson_makes_all_192_mazes_of_a_3_by_3_grid_equally_often() {
    let statistic = chi_square(Algorithm::Wilson);
    assert!(statistic < CHI_SQUARE_LIMIT, "{statistic}");
}

#[test]
fn the_backtrackers_fail_the_same_test() {
    assert!(chi_square(Algorithm::Backtracker) > CHI_SQUARE_LIMIT);
    assert!(chi_square(Algorithm::BacktrackerJagged) > CHI_SQUARE_LIMIT);
}

#[test]
fn dead_ends_have_their_known_shares() {
    let share =
        |algorithm| f64::from(generate(algorithm, 400, 400, 1).statistics().dead_ends) / 160_000.0;
    // The share of leaves in a uniform spanning tree of the square lattice.
    let pi = std::f64::consts::PI;
    let uniform = 8.0 / (pi * pi) * (1.0 - 2.0 / pi);
    assert!((share(Algorithm::Wilson) - uniform).abs() < 0.003);
    assert!((share(Algorithm::Backtracker) - 0.10).abs() < 0.005);
}

#[test]
fn the_jagged_backtracker_goes_straight_less_than_half_as_often() {
    let straight_cells = |algorithm| {
        let maze = generate(algorithm, 100, 100, 1);
        let is_straight = |cell: &Cell| matches!(neighbours(&maze, *cell)[..], [a, b] if a.x == b.x || a.y == b.y);
        cells(&maze).filter(is_straight).count()
    };
    let jagged = straight_cells(Algorithm::BacktrackerJagged);
    assert!(2 * jagged < straight_cells(Algorithm::Backtracker));
}
