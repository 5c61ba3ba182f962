//! The panel's buttons and its rule box, worked with the pointer.

use super::*;

fn with_panel() -> Workbench {
    let mut bench = Workbench::paused(GLIDER);
    bench.play("wait:2");
    bench
}

pub(super) fn enter_rule<'a>(bench: &'a mut Workbench, rule: &str) -> &'a mut Workbench {
    bench.click_on("Rule");
    bench.play(&format!("ctrl+a type:{rule} enter wait:2"))
}

#[test]
fn buttons_do_what_their_keys_do_and_draw_nothing_under_the_panel() {
    let mut bench = with_panel();
    let mut after = |keys: &str, buttons: &[&str]| {
        bench.play(keys);
        buttons.iter().for_each(|label| _ = bench.click_on(label));
        bench.cells()
    };
    assert_eq!(after("", &["Step"; 4]), glider_at(1, 1));
    assert_eq!(after("", &["Reset"]), glider_at(0, 0));
    assert_eq!(after("", &["Clear"]), [].into());
    assert_eq!(after("", &["Undo"]), glider_at(0, 0));
    // With nothing selected, there is nothing to flip.
    assert_eq!(after("", &["Flip Y"]), glider_at(0, 0));
    assert_eq!(
        after("ctrl+a", &["Flip Y"]),
        GLIDER_CELLS.map(|(x, y)| (x, 2 - y)).into()
    );
}

#[test]
fn the_panel_makes_way_for_the_help() {
    let mut bench = with_panel();
    assert!(bench.play("h").widget("Undo").is_none());
    assert!(bench.play("h").widget("Undo").is_some());
}

#[test]
fn the_rule_box_takes_the_keys_until_enter_applies_its_rule() {
    let mut bench = with_panel();
    // If these keys reached the board, L would open the library and 3 another scene.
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

#[test]
fn the_whole_panel_fits_a_window_of_800_by_600() {
    let size = Some(uvec2(800, 600));
    let options = crate::shell::options::Options { size, ..default() };
    let mut bench = Workbench::paused_with("wireworld", options, |_| {});
    let search = bench.widget("Search").unwrap();
    assert!(search.min.x > 600.0 && search.max.y < 530.0, "{search:?}");

    let mut bench = Workbench::paused_with(
        GLIDER,
        crate::shell::options::Options { size, ..default() },
        |_| {},
    );
    assert!(bench.widget("More settings").unwrap().max.y < 540.0);
}
