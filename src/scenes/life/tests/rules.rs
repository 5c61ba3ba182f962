//! Rules beyond B/S: their states, grids and files.

use serde_json::json;

use super::panel::enter_rule;
use super::*;

const DRIFT: &str =
    "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202\n2000\n";

#[test]
fn the_palette_and_its_keys_choose_the_state_that_is_drawn_and_erased() {
    let mut bench = Workbench::paused("x = 1, y = 1, rule = WireWorld\nA!");
    bench.play("wait:2").click_on("State 3");
    bench.drag("drag", (1, 0), (3, 0)).play("s").click((-1, 0));
    assert_eq!(
        bench.life()["states"],
        json!([[-1, 0, 2], [0, 0, 1], [1, 0, 3], [2, 0, 3], [3, 0, 3]])
    );
    bench.play("d").click((3, 0)).play("n");
    assert_eq!(
        bench.life()["states"],
        json!([[-1, 0, 3], [0, 0, 2], [1, 0, 1], [2, 0, 3]])
    );
}

#[test]
fn undo_step_back_and_a_copy_keep_every_state_in_every_example() {
    for example in [
        "brians-brain",
        "star-wars",
        "wireworld",
        "bugs",
        "tlife",
        "rule-30",
        "langtons-ant",
        "hex-life",
    ] {
        let mut bench = Workbench::paused(example);
        let mut after = |script: &str| {
            let life = bench.play(script).life();
            [life["states"].clone(), life["cells"].clone()]
        };
        let (second, third) = (after("n n"), after("n"));
        assert!(second != third && after("comma") == second, "{example}");
        assert!(
            after("c") != second && after("ctrl+z") == second,
            "{example}"
        );
        let pasted = after("ctrl+c c ctrl+v enter");
        assert_eq!(
            pasted[1].as_array().unwrap().len(),
            second[1].as_array().unwrap().len(),
            "{example}"
        );
    }
}

#[test]
fn the_rule_box_takes_any_notation_and_says_when_states_are_dropped() {
    let mut bench = Workbench::paused("x = 3, y = 1, rule = 345/2/4\nABC!");
    enter_rule(bench.play("wait:2"), "g3b2s");
    assert_eq!(
        (bench.life()["rule"].take(), bench.number("population")),
        (json!("/2/3"), 2)
    );
    assert!(bench.notices().contains("Undo brings them back"));
    bench.click_on("Open an example");
    assert!(bench.play("wait:2").number("population") > 2);
}

#[test]
fn a_click_lands_on_the_hexagon_that_is_drawn_there() {
    let mut bench = Workbench::paused("x = 1, y = 1, rule = B2/S34H\no!");
    let middle = bench.all::<Window>()[0].size() / 2.0;
    // Two rows down is one cell to the right, and one row up lies half a cell to each side.
    for cells in [vec2(0.0, 1.732), vec2(-0.5, -0.866)] {
        let pixel = middle + 22.0 * cells;
        bench.play(&format!("click:{},{}", pixel.x, pixel.y));
    }
    assert_eq!(bench.cells(), [(-1, -1), (0, 0), (1, 2)].into());
}

#[test]
fn a_table_that_was_pasted_serves_the_patterns_that_name_it() {
    let folder = tempfile::tempdir().unwrap();
    let (table, pattern) = (
        folder.path().join("table.txt"),
        folder.path().join("dot.rle"),
    );
    std::fs::write(&table, DRIFT).unwrap();
    std::fs::write(&pattern, "x = 1, y = 1, rule = Drift\nB!").unwrap();
    let mut bench = Workbench::paused(GLIDER);
    bench.play(&format!("drop:{} wait:2", pattern.display()));
    assert!(bench.notices().contains("no Drift.rule"));
    bench.play(&format!(
        "paste:{} wait:2 drop:{} wait:2 n n",
        table.display(),
        pattern.display()
    ));
    assert_eq!(bench.life()["states"], json!([[2, 0, 2]]));
}

#[test]
fn placing_a_library_pattern_keeps_the_rule_that_the_player_has_chosen() {
    for (before, typed, after, piece, rule) in [
        ("c", "HighLife", "", "glider", "B36/S23"),
        ("", "B3/S23:T40,40", "c", "replicator", "B3/S23:T40,40"),
        ("c", "Life", "", "replicator", "B3/S23"),
    ] {
        let mut bench = Workbench::paused(GLIDER);
        enter_rule(bench.play("wait:2").play(before), typed).play(after);
        bench.play(&format!("l type:{piece} shift+enter e enter"));
        assert!(bench.number("population") > 0);
        assert_eq!(bench.life()["rule"], rule);
    }
    let mut bench = Workbench::paused(GLIDER);
    bench.play("c l type:replicator shift+enter enter");
    assert_eq!(bench.life()["rule"], "B36/S23");
}
