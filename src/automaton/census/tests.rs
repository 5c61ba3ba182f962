//! Censuses of patterns whose objects are known.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::naming::common_names;
use super::stepper::ListStepper;
use super::*;
use crate::automaton::{Rule, Turn};

fn open(pattern: &str) -> Universe {
    let named = Universe::named(pattern, &Default::default());
    named.unwrap_or_else(|| pattern.parse()).unwrap()
}

fn census_at(pattern: &Universe, generation: u64) -> Census {
    let progress = Progress::default();
    let later = slices::finish(pattern.after(generation, &progress)).unwrap();
    slices::finish(later.census(&progress)).unwrap()
}

fn counts<const N: usize>(rows: [(&str, u64); N]) -> BTreeMap<String, u64> {
    rows.map(|(code, count)| (code.into(), count)).into()
}

#[test]
fn objects_that_merely_stand_close_are_told_apart() {
    for (pattern, objects) in [
        ("2ob2o$2ob2o!", ("xs4_33", 2)),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", ("xp2_7", 4)),
        // A table is no still life alone, and ships that touch are one.
        ("2o$2o2$4o$o2bo!", ("xs10_32qr", 1)),
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", ("xs12_g8o653z11", 1)),
    ] {
        for generation in 0..2 {
            let census = census_at(&open(pattern), generation);
            assert_eq!(census.counts(), counts([objects]), "{pattern}");
        }
    }
}

#[test]
fn every_named_object_is_one_object_with_its_code_in_every_phase() {
    for (code, name) in common_names() {
        for generation in [0, 1, 2, 3, 7, 11] {
            let census = census_at(&open(code), generation);
            assert_eq!(census.counts(), counts([(code, 1)]), "{name}");
            assert!(census.is_final(), "{name}");
        }
    }
}

#[test]
fn a_shuttle_is_one_object_with_its_blocks() {
    for (name, prefix) in [
        ("queen-bee-shuttle", "xp30_"),
        ("twin-bees-shuttle", "xp46_"),
    ] {
        for generation in 0..46 {
            let census = census_at(&open(name), generation);
            let codes = Vec::from_iter(census.objects().map(|(code, _)| code));
            assert!(
                matches!(codes[..], [code] if code.starts_with(prefix)),
                "{name} {generation}"
            );
        }
    }
}

/// Just Friends' oscillator of period 236, in a phase where a piece of it repeats alone.
const P236: &str = "x = 0, y = 0, rule = B2-a/S12\n6b2o$2o2$5bobo2$7bo!";

// The codes in the next two tests are lifelib's.

#[test]
fn an_oscillator_in_pieces_is_found_in_every_phase_with_a_ship_far_away() {
    let mut board = open(P236);
    board.paste(&open("b2o$o!"), -175, -147).unwrap();
    for generation in 0..236 {
        let census = census_at(&board, generation);
        assert_eq!(
            census.counts(),
            counts([("xp236_22xb1b", 1), ("xq6_15", 1)]),
            "{generation}"
        );
        assert!(census.is_final(), "{generation}");
    }
}

#[test]
fn islands_that_need_only_some_of_their_neighbours_are_told_apart() {
    let mut board = open("x = 0, y = 0, rule = B2-a/S12\n2bo$2bo$bo$bo$bo$bobo$bobo2$2ob2o$2bo!");
    for _ in 0..4 {
        assert_eq!(
            census_at(&board, 0).counts(),
            counts([("xs7_0vz3", 1), ("xs7_220r4", 1)])
        );
        board.turn(Turn::Clockwise).unwrap();
    }
}

#[test]
fn a_passing_ship_does_not_hide_an_object_in_pieces() {
    let mut board = open("twin-bees-shuttle");
    let expected = census_at(&board, 0).counts();
    for generation in 0..46 {
        let mut both = board.clone();
        both.paste(&open("bo$2bo$3o!"), 10, 20).unwrap();
        let mut found = census_at(&both, 0).counts();
        assert_eq!(found.remove("xq4_153"), Some(1), "{generation}");
        assert_eq!(found, expected, "{generation}");
        board.advance(1).unwrap();
    }
}

#[test]
fn what_is_still_at_work_is_left_unidentified() {
    let census = census_at(&open("gosper-gun"), 300);
    assert_eq!(census.counts()["xq4_153"], 10);
    assert!(census.unidentified_count() > 0 && !census.is_final());
}

#[test]
fn a_census_is_final_unless_a_ship_is_on_its_way_to_something() {
    for (block, is_final) in [
        ((500, 500), false),
        ((500, 520), true),
        ((-500, -500), true),
    ] {
        let mut board = open("bo$2bo$3o!");
        board.paste(&open("block"), block.0, block.1).unwrap();
        let census = census_at(&board, 0);
        assert_eq!(census.counts(), counts([("xq4_153", 1), ("xs4_33", 1)]));
        assert_eq!(census.is_final(), is_final);
    }
}

#[test]
fn what_a_wall_will_destroy_is_no_object() {
    for pattern in [
        "#CXRLE Pos=-10,-10\nx=20,y=2,rule=B3/S23:P20,20\n3b3o!",
        "x=3,y=2,rule=LifeHistory\n2A$2AF!",
    ] {
        assert_eq!(
            census_at(&open(pattern), 0).counts(),
            counts([]),
            "{pattern}"
        );
    }
}

#[test]
fn a_hexagonal_object_has_one_code_in_all_six_directions() {
    let object = open("hex-life");
    let mut cells = object.cell_list().unwrap();
    let expected = census_at(&object, 0).counts();
    assert!(expected.keys().any(|code| code.starts_with("xp48_")));
    for _ in 0..5 {
        let mut turned = Universe::new(object.rule());
        for cell in &mut cells {
            (cell.x, cell.y) = (cell.x - cell.y, cell.x);
            turned.set(cell.x, cell.y, true).unwrap();
        }
        assert_eq!(census_at(&turned, 0).counts(), expected);
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(48))]

    #[test]
    fn lists_of_cells_run_as_the_engines_do(
        rule in prop::sample::select(vec![
            "Life", "tlife", "B03/S23", "B2/S34H", "345/2/4", "WireWorld", "Bugs", "R2,C3,M0,S3..6,B4..5,NC",
        ]),
        seed: u64,
    ) {
        let rule: Rule = rule.parse().unwrap();
        let mut board = open(&format!("soup_{seed}_0_{rule}"));
        let mut cells = board.cell_list().unwrap();
        for generation in 0..5 {
            cells = ListStepper::new(rule).step(&cells, generation);
            board.advance(1).unwrap();
            prop_assert_eq!(&cells, &board.cell_list().unwrap());
        }
    }

    #[test]
    fn scattered_objects_are_counted_in_any_phase_and_orientation(
        picks in prop::collection::vec((0..50usize, 0..4usize, 0..30u64, -9..9i64), 1..12),
    ) {
        let (mut board, mut expected) = (Universe::default(), BTreeMap::new());
        for (column, (pick, turns, phase, dy)) in (0..).zip(picks) {
            let (code, _) = common_names().nth(pick).unwrap();
            let mut object = open(code);
            object.advance(phase).unwrap();
            (0..turns).for_each(|_| object.turn(Turn::Clockwise).unwrap());
            board.paste(&object, 40 * column, dy).unwrap();
            *expected.entry(code.to_owned()).or_default() += 1;
        }
        prop_assert_eq!(census_at(&board, 0).counts(), expected);
    }

    #[test]
    fn the_objects_of_a_final_census_go_on_as_if_each_were_alone(seed: u64) {
        let mut board = open(&format!("soup_{seed}_0"));
        board.advance(3000).unwrap();
        let (now, later) = (census_at(&board, 0), census_at(&board, 1001));
        if now.is_final() {
            prop_assert_eq!(now.counts(), later.counts());
            prop_assert_eq!(later.rewound(1001), board.cell_list().unwrap());
        }
    }
}
