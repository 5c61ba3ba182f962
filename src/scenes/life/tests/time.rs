//! Running, stepping, going back and going to a generation.

use super::*;
use crate::scenes::life::model::cell::Cell;
use crate::shell::options::Options;

#[test]
fn the_board_starts_running_from_the_original_29_cells() {
    let mut bench = Workbench(crate::scenes::start(SCENE));
    let square = (8..12).flat_map(|x| (8..12).map(move |y| (x, y)));
    let toad = [(6, 4), (7, 4), (8, 4), (5, 5), (6, 5), (7, 5)];
    let block_and_blinker = [
        (15, 15),
        (16, 15),
        (15, 16),
        (16, 16),
        (7, 14),
        (8, 14),
        (9, 14),
    ];
    assert_eq!(
        bench.play("wait:1").cells(),
        square.chain(toad).chain(block_and_blinker).collect()
    );
    assert_eq!(bench.play("wait:59").number("generation"), 10);
}

#[test]
fn n_steps_and_comma_steps_back() {
    let mut bench = Workbench::paused(GLIDER);
    assert_eq!(bench.play("n*8 wait:30").cells(), glider_at(2, 2));
    assert_eq!(bench.play("comma*4").cells(), glider_at(1, 1));
    assert_eq!(bench.play("comma*9").cells(), glider_at(0, 0));
    assert_eq!(bench.number("generation"), 0);
}

#[test]
fn stepping_back_across_an_edit_shows_the_board_as_it_was_and_can_be_undone() {
    let mut bench = Workbench::paused(GLIDER);
    let third = bench.play("n*3").cells();
    let edited = bench.play("n").drag("drag", (-8, 0), (-6, 0)).cells();
    assert_eq!(bench.play("n*2 comma*2").cells(), edited);
    assert_eq!(bench.play("comma").cells(), third);
    assert_eq!(bench.play("ctrl+z").cells(), edited);
}

#[test]
fn speeds_go_from_one_generation_a_second_to_powers_of_two_a_step() {
    let mut bench = Workbench::paused(GLIDER);
    assert_eq!(
        bench
            .play("minus*9 space wait:118 space")
            .number("generation"),
        2
    );
    assert_eq!(
        bench.play("home plus*26 n").cells(),
        glider_at(1 << 18, 1 << 18)
    );
    assert_eq!(
        bench.play("minus*18 comma").cells(),
        glider_at((1 << 18) - 1, (1 << 18) - 1)
    );
}

#[test]
fn g_goes_to_a_generation_either_way_and_home_resets() {
    let mut bench = Workbench::paused("gosper-gun");
    assert_eq!(
        bench.play("g type:3e9 enter").number("population"),
        500_000_036
    );
    assert_eq!(bench.play("g type:300 enter").number("population"), 86);
    assert_eq!(bench.play("g type:-270 enter").number("population"), 41);
    assert_eq!(bench.play("home").number("population"), 36);
    assert_eq!(bench.play("ctrl+z").number("generation"), 30);
}

#[test]
fn a_long_step_leaves_the_frames_running_and_escape_cancels_it() {
    let options = Options {
        realtime: true,
        ..default()
    };
    let mut bench = Workbench::paused_with("x = 2, y = 2, rule = B2/S\n2o$o!", options, |_| {});
    bench.play("r g type:1e15 enter wait:20 escape");
    assert_eq!(
        (bench.number("generation"), bench.report()["menu"].take()),
        (0, false.into())
    );
    assert_eq!(bench.play("n").number("generation"), 1);
}

#[test]
fn each_live_cell_in_view_is_an_entity_that_knows_its_age() {
    let mut bench = Workbench::paused("3o!");
    let cells = bench.play("n*5").all::<Cell>();
    let ages: BTreeSet<_> = cells
        .iter()
        .map(|cell| (cell.place, cell.age_generations))
        .collect();
    assert_eq!(ages, [((1, -1), 0), ((1, 0), 5), ((1, 1), 0)].into());
    assert_eq!(bench.play("left*20").number("cell_entities"), 0);
    assert_eq!(bench.play("f").number("cell_entities"), 3);
    assert_eq!(bench.play("scroll:640,360,-12").number("cell_entities"), 0);
    assert!(bench.play("f 3").all::<Cell>().is_empty());
}

#[test]
fn a_cleared_board_stands_at_generation_0() {
    let mut bench = Workbench::paused(GLIDER);
    assert_eq!(
        bench.play("space wait:30 c wait:60").number("generation"),
        0
    );
}

#[test]
fn a_generation_may_be_typed_with_thousands_but_a_decimal_comma_is_not_dropped() {
    for (typed, generation) in [("1,000", 1000), ("1,5e3", 1500), ("+1,5", 0), ("1,5", 0)] {
        let mut bench = Workbench::paused(GLIDER);
        bench.play(&format!("g type:{typed} enter"));
        assert_eq!(bench.number("generation"), generation);
    }
}
