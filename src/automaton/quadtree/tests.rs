//! Checks the edits and pictures of a quadtree against the same operations on a plain set of cells.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Quadtree, RowBuilder, Turn};
use crate::automaton::{ErrorKind, Rect, Universe};

type Cells = BTreeSet<(i64, i64)>;

fn tree_of(cells: &Cells) -> Quadtree {
    RowBuilder::from_cells(cells.iter().copied().collect()).unwrap()
}

fn any_cells() -> impl Strategy<Value = Cells> {
    prop::collection::btree_set(
        prop_oneof![(-150..150i64, -150..150i64), (-9..9i64, 55..72i64)],
        0..400,
    )
}

fn any_rect() -> impl Strategy<Value = Rect> {
    (-200..100i64, -200..100i64, 0..300u64, 0..300u64).prop_map(|(x, y, width, height)| Rect {
        x,
        y,
        width,
        height,
    })
}

#[track_caller]
fn assert_holds(tree: &Quadtree, cells: impl IntoIterator<Item = (i64, i64)>) {
    let cells: Cells = cells.into_iter().collect();
    assert_eq!(
        tree.cells_in(Rect::EVERYTHING, cells.len())
            .unwrap()
            .into_iter()
            .collect::<Cells>(),
        cells
    );
    assert_eq!(tree.population(), cells.len() as u128);
    let corner = |pick: fn(i64, i64) -> i64| {
        cells
            .iter()
            .copied()
            .reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
    };
    assert_eq!(
        tree.bounds(),
        corner(i64::min)
            .zip(corner(i64::max))
            .map(|(first, last)| Rect::spanning(first, last))
    );
    assert!(*tree == tree_of(&cells));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1984), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn cutting_and_joining_match_the_set(cells in any_cells(), others in any_cells(), area in any_rect()) {
        let tree = tree_of(&cells);
        let (inside, outside): (Cells, Cells) = cells.iter().partition(|&&(x, y)| area.contains(x, y));
        prop_assert_eq!(tree.cells_in(area, inside.len()).map(|cells| cells.len()), Some(inside.len()));
        prop_assert!(inside.is_empty() || tree.cells_in(area, inside.len() - 1).is_none());
        prop_assert_eq!(tree.within(area) == tree, outside.is_empty());
        assert_holds(&tree.within(area), inside);
        assert_holds(&tree.without(area), outside);
        assert_holds(&tree.union(&tree_of(&others)), &cells | &others);
        assert_holds(&others.iter().fold(tree, |tree, &(x, y)| tree.with_cell(x, y, !cells.contains(&(x, y)))), &cells ^ &others);
    }

    #[test]
    fn moving_and_turning_match_the_set(
        cells in any_cells(),
        [dx, dy] in [(); 2].map(|()| prop_oneof![-130..130i64, (-4..4i64).prop_map(|tiles| tiles * 64), -1i64 << 61..1 << 61]),
    ) {
        let tree = tree_of(&cells);
        assert_holds(&tree.translated(dx, dy).unwrap(), cells.iter().map(|&(x, y)| (x + dx, y + dy)));
        for turn in [Turn::Clockwise, Turn::Anticlockwise, Turn::FlipLeftRight, Turn::FlipTopBottom] {
            assert_holds(&tree.turned(turn), cells.iter().map(|&cell| turn.of_cell(cell)));
            prop_assert_eq!(tree.turned(turn).bounds(), tree.bounds().map(|bounds| turn.of_rect(bounds)));
        }
    }

    #[test]
    fn a_pixel_shows_the_share_of_its_cells_that_live(cells in any_cells(), area in any_rect(), scale in 0..9u32) {
        let picture = tree_of(&cells).density(area, scale);
        let mut counts = vec![0u32; picture.width * picture.height];
        let covered = Rect::new(picture.origin.0, picture.origin.1, (picture.width as u64) << scale, (picture.height as u64) << scale);
        for &(x, y) in cells.iter().filter(|&&(x, y)| covered.contains(x, y)) {
            counts[((y - covered.y) >> scale) as usize * picture.width + ((x - covered.x) >> scale) as usize] += 1;
        }
        prop_assert!(area.width * area.height == 0 || covered.encloses(area));
        prop_assert!(counts.iter().map(|count| (count * 255).div_ceil(1 << (2 * scale)) as u8).eq(picture.pixels));
    }
}

#[test]
fn clockwise_takes_right_to_down() {
    assert_eq!(Turn::Clockwise.of_cell((5, 0)), (-1, 5));
}

#[test]
fn a_solid_square_of_2_to_the_100_cells_is_edited_and_drawn_without_expanding() {
    let nodes: String = (1..=47)
        .map(|n| format!("{} {n} {n} {n} {n}\n", n + 3))
        .collect();
    let mut square: Universe = format!("[M2]\n{}\n{nodes}", "********$".repeat(8))
        .parse()
        .unwrap();
    assert_eq!(square.population(), 1 << 100);
    square.clear(Rect::new(-12_345, -678, 1 << 40, 1 << 45));
    let mut board = Universe::default();
    board
        .paste(&square.copy(Rect::EVERYTHING), 987_654_321, -7)
        .and_then(|()| board.turn(Turn::Clockwise))
        .unwrap();
    assert_eq!(board.population(), (1 << 100) - (1 << 85));
    assert!(board.snapshot_bytes() < 1 << 20);
    for scale in [0, 3, 5, 6, 30] {
        assert_eq!(
            board
                .density(Rect::new(1 << 47, 0, 4 << scale, 4 << scale), scale)
                .pixels,
            [255; 16]
        );
    }
    assert_eq!(
        board.translate(i64::MAX, 0).unwrap_err().kind(),
        ErrorKind::OutOfRange
    );
}

#[test]
fn a_soup_fills_its_rectangle_to_the_share_asked_for() {
    let area = Rect::new(-70, 5, 333, 300);
    for share in [0.1, 0.5, 1.0] {
        let mut universe = Universe::default();
        universe
            .fill_soup(area, share, &mut Xoshiro256PlusPlus::seed_from_u64(1))
            .unwrap();
        assert_eq!(universe.bounds(), Some(area));
        assert!((universe.population() as f64 / 99_900.0 - share).abs() < 0.01);
    }
}
