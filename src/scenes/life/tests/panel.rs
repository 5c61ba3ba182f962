//! The panel's buttons and its rule box, worked with the pointer in a window of 1280 by 720.

use super::*;

const STEP: &str = "click:1215,106";
const RESET: &str = "click:1065,168";
const UNDO: &str = "click:1035,215";
const CLEAR: &str = "click:1160,215";
const FLIP_Y: &str = "click:1215,267";
const RULE_BOX: &str = "click:1200,313";

fn with_panel() -> Bench {
    let mut bench = Bench::paused(GLIDER);
    bench.play("wait:2");
    bench
}

fn enter_rule<'a>(bench: &'a mut Bench, rule: &str) -> &'a mut Bench {
    bench.play(&format!("{RULE_BOX} ctrl+a type:{rule} enter wait:2"))
}

#[test]
fn buttons_do_what_their_keys_do_and_draw_nothing_under_the_panel() {
    let mut bench = with_panel();
    let mut after = |clicks: &str| bench.play(clicks).play("wait:2").cells();
    assert_eq!(after(&format!("{STEP}*4")), glider_at(1, 1));
    assert_eq!(after(RESET), glider_at(0, 0));
    assert_eq!(after(CLEAR), [].into());
    assert_eq!(after(UNDO), glider_at(0, 0));
    // With nothing selected, there is nothing to flip.
    assert_eq!(after(FLIP_Y), glider_at(0, 0));
    assert_eq!(
        after(&format!("ctrl+a {FLIP_Y}")),
        GLIDER_CELLS.map(|(x, y)| (x, 2 - y)).into()
    );
}

#[test]
fn the_rule_box_takes_the_keys_until_enter_applies_its_rule() {
    let mut bench = with_panel();
    // On the board, L would open the library and 3 another scene.
    for (typed, rule) in [("HighLife", "B36/S23"), ("23/3", "B3/S23")] {
        assert_eq!(enter_rule(&mut bench, typed).life()["rule"], rule);
    }
    assert_eq!(bench.play("ctrl+z").life()["rule"], "B36/S23");
}

#[test]
fn a_rule_that_is_none_or_does_not_fit_leaves_the_board_as_it_was() {
    let mut bench = with_panel();
    for typed in ["B9/S23", "B3/S23:T2,2"] {
        assert_eq!(enter_rule(&mut bench, typed).life()["rule"], "B3/S23");
        assert_eq!(bench.cells(), glider_at(0, 0));
    }
    assert!(bench.notices().contains("does not fit"));
}
