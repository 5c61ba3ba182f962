//! Each editing action, with its undo and redo.

use proptest::prelude::*;

use super::*;
use crate::scenes::life::controller::tasks::RunningTasks;
use crate::shell::options::Options;

/// Checks what `action` makes of a glider, and that one undo and one redo go back and forth.
#[track_caller]
fn check(
    action: impl FnOnce(&mut Workbench) -> &mut Workbench,
    expected: impl IntoIterator<Item = CellPosition>,
) {
    let (mut bench, expected) = (Workbench::paused(GLIDER), Cells::from_iter(expected));
    assert_eq!(action(&mut bench).cells(), expected);
    assert_eq!(bench.play("ctrl+z").cells(), glider_at(0, 0));
    assert_eq!(bench.play("ctrl+y").cells(), expected);
}

/// Plays frames until no task is running, and returns whether one was running at first.
fn waits_for_a_task(bench: &mut Workbench) -> bool {
    let is_busy = |bench: &mut Workbench| !bench.world().resource::<RunningTasks>().is_empty();
    let was_busy = is_busy(bench);
    while is_busy(bench.play("wait:1")) {}
    was_busy
}

fn select_glider(bench: &mut Workbench) -> &mut Workbench {
    bench.drag("shift+drag", (0, 0), (2, 2))
}

#[test]
fn a_click_makes_a_dead_cell_live_and_a_live_one_dead() {
    check(
        |bench| bench.click((5, 5)),
        GLIDER_CELLS.into_iter().chain([(5, 5)]),
    );
    check(
        |bench| bench.click((1, 0)),
        GLIDER_CELLS.into_iter().skip(1),
    );
}

#[test]
fn a_stroke_is_unbroken_and_keeps_its_mode_over_other_cells() {
    check(
        |bench| bench.drag("drag", (-9, 2), (9, 2)),
        (-9..=9).map(|x| (x, 2)).chain([(1, 0), (2, 1)]),
    );
    check(|bench| bench.drag("drag", (0, 2), (9, 2)), [(1, 0), (2, 1)]);
}

#[test]
fn c_clears_the_board_and_delete_the_selection() {
    check(|bench| bench.play("c"), []);
    check(
        |bench| bench.drag("shift+drag", (-3, 2), (3, 4)).play("delete"),
        [(1, 0), (2, 1)],
    );
}

#[test]
fn a_drag_inside_the_selection_moves_it() {
    check(
        |bench| select_glider(bench).drag("drag", (1, 1), (-6, 4)),
        glider_at(-7, 3),
    );
}

#[test]
fn a_selection_rotates_and_flips_about_its_middle() {
    check(
        |bench| select_glider(bench).play("]"),
        GLIDER_CELLS.map(|(x, y)| (2 - y, x)),
    );
    check(
        |bench| select_glider(bench).play("["),
        GLIDER_CELLS.map(|(x, y)| (y, 2 - x)),
    );
    check(
        |bench| select_glider(bench).play("x"),
        GLIDER_CELLS.map(|(x, y)| (2 - x, y)),
    );
    check(
        |bench| select_glider(bench).play("y"),
        GLIDER_CELLS.map(|(x, y)| (x, 2 - y)),
    );
}

#[test]
fn millions_of_cells_turn_off_the_frame_and_the_board_waits_for_them() {
    let options = Options {
        realtime: true,
        ..default()
    };
    let mut bench = Workbench::paused_with(GLIDER, options, |_| {});
    // Make a soup of 4,096 cells a side, then erase a strip on its left so that it is not square.
    waits_for_a_task(bench.play("scroll:640,360,-24 r"));
    bench.play("shift+drag:400,100,600,600 delete ctrl+a");
    let before = bench.life();
    waits_for_a_task(bench.play("space ]"));

    let after = bench.life();
    assert_ne!(before["bounds"]["width"], before["bounds"]["height"]);
    assert_eq!(after["bounds"]["width"], before["bounds"]["height"]);
    assert_eq!(after["population"], before["population"]);
    assert_eq!(after["selection"], after["bounds"]);
    assert_eq!(after["running"], false);
    assert_eq!(bench.play("ctrl+z").life()["bounds"], before["bounds"]);
}

#[test]
fn a_huge_soup_is_made_off_the_frame() {
    let options = Options {
        realtime: true,
        ..default()
    };
    let mut bench = Workbench::paused_with(GLIDER, options, |_| {});
    bench.play("scroll:640,360,-30 shift+drag:400,100,800,500");
    assert!(waits_for_a_task(bench.play("r")));
    assert!(bench.number("population") > 100_000_000);
}

#[test]
fn what_is_cut_or_copied_can_be_pasted() {
    check(|bench| select_glider(bench).play("ctrl+x"), []);
    check(
        |bench| select_glider(bench).play("ctrl+c ctrl+v").click((8, 1)),
        &glider_at(0, 0) | &glider_at(7, 0),
    );
    let mut bench = Workbench::paused(GLIDER);
    assert_eq!(
        select_glider(&mut bench)
            .play("ctrl+x ctrl+v")
            .click((-4, -4))
            .cells(),
        glider_at(-5, -5)
    );
}

#[test]
fn a_ghost_turns_in_hand_and_changes_nothing_until_it_is_placed() {
    let mut bench = Workbench::paused(GLIDER);
    assert_eq!(
        bench.play("ctrl+c ctrl+v move:500,200 x").life()["ghost"]["width"],
        3
    );
    assert_eq!(bench.play("escape").cells(), glider_at(0, 0));
    assert_eq!(
        (bench.life()["ghost"].take(), bench.report()["menu"].take()),
        (Value::Null, false.into())
    );

    let mirrored = GLIDER_CELLS.map(|(x, y)| (9 - x, y));
    check(
        |bench| bench.play("ctrl+c ctrl+v x").click((8, 1)),
        GLIDER_CELLS.into_iter().chain(mirrored),
    );
}

#[test]
fn a_click_outside_the_selection_only_drops_it() {
    let mut bench = Workbench::paused(GLIDER);
    assert_eq!(
        select_glider(&mut bench).click((7, 7)).cells(),
        glider_at(0, 0)
    );
    assert_eq!(bench.life()["selection"], Value::Null);
}

#[test]
fn a_soup_fills_half_of_the_selection_or_of_the_view() {
    let mut bench = Workbench::paused(GLIDER);
    let soup = bench
        .drag("shift+drag", (-9, -9), (10, 10))
        .play("r")
        .cells();
    assert!(
        soup.iter()
            .all(|(x, y)| (-9..=10).contains(x) && (-9..=10).contains(y))
    );
    // Each of 400 cells is a fair coin, so expect 200, give or take five standard deviations of 10.
    assert!((150..250).contains(&soup.len()));
    assert!(bench.play("escape r").cells().len() > 800);
    assert_eq!(bench.play("ctrl+z ctrl+z").cells(), glider_at(0, 0));
}

#[test]
fn an_undo_takes_back_the_generations_run_since_the_edit() {
    let mut bench = Workbench::paused(GLIDER);
    bench.play("n*4").click((3, 0)).play("n*9 ctrl+z");
    assert_eq!(
        (bench.number("generation"), bench.cells()),
        (4, glider_at(1, 1))
    );
    assert_eq!(bench.play("ctrl+shift+z").number("generation"), 13);
}

#[test]
fn a_stroke_stops_at_the_wall_of_a_bounded_grid() {
    let mut bench = Workbench::paused("x = 0, y = 0, rule = B3/S23:P6,6\n!");
    assert_eq!(
        bench.drag("drag", (-9, 0), (9, 0)).cells(),
        (-3..3).map(|x| (x, 0)).collect()
    );
}

#[test]
fn the_library_opens_a_pattern_or_hands_it_over_as_a_ghost() {
    let mut bench = Workbench::paused(GLIDER);
    assert_eq!(
        bench
            .play("l type:eater shift+enter")
            .click((9, 9))
            .number("population"),
        5 + 7
    );
    assert_eq!(
        bench.play("l type:Queen escape").number("population"),
        5 + 7
    );
    assert!(!bench.has_quit());
    assert_eq!(
        bench.play("l type:gosper-gun enter").number("population"),
        36
    );
    assert_eq!(bench.play("ctrl+z ctrl+z").cells(), glider_at(0, 0));
}

#[test]
fn i_identifies_the_selection_or_else_the_pattern() {
    let mut bench = Workbench::paused("bo$2bo$3o5$3o!");
    assert_eq!(
        select_glider(&mut bench).play("i").life()["identity"]["apgcode"],
        "xq4_153"
    );
    assert!(bench.notices().contains("c/4"));
    assert_eq!(
        bench.play("delete escape i").life()["identity"]["apgcode"],
        "xp2_7"
    );
}

proptest! {
    #![proptest_config(crate::seeded_cases(12))]

    #[test]
    fn undoing_everything_gives_the_start_and_redoing_it_the_end(
        steps in prop::collection::vec(
            "c|r|x|\\]|delete|ctrl\\+[axcv]|(shift\\+)?drag:[5-7][0-9]0,[2-4][0-9]0,[5-7][0-9]0,[2-4][0-9]0",
            1..16,
        ),
    ) {
        let mut bench = Workbench::paused(GLIDER);
        let end = bench.play(&steps.join(" ")).cells();
        prop_assert_eq!(bench.play("ctrl+z*16").cells(), glider_at(0, 0));
        prop_assert_eq!(bench.play("ctrl+y*16").cells(), end);
    }
}
