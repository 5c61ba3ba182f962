//! Assembling patterns: the ghost's keys, parts of the board, and the name and comments.

use super::*;

const BLOCK: [CellPosition; 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// Cuts the glider, which leaves the board empty, and holds it as a ghost exactly where it was.
fn holding_glider() -> Workbench {
    let mut bench = Workbench::paused(GLIDER);
    let over = bench.at((1, 1));
    bench.play(&format!("ctrl+a ctrl+x ctrl+v move:{over} wait:1"));
    bench
}

#[test]
fn arrows_nudge_the_ghost_and_stamps_leave_it_in_hand() {
    let mut bench = holding_glider();
    bench.play("v right*5 v down*4 left enter");
    let expected = [(0, 0), (5, 0), (4, 4)].map(|(dx, dy)| glider_at(dx, dy));
    assert_eq!(bench.cells(), expected.into_iter().flatten().collect());
    assert_eq!(bench.life()["ghost"], Value::Null);
    assert_eq!(bench.play("ctrl+z ctrl+z").cells(), glider_at(0, 0));
}

#[test]
fn a_ghost_steps_through_its_phases_and_back() {
    assert_eq!(
        holding_glider().play("e*9 w enter").cells(),
        glider_at(2, 2)
    );
    assert_eq!(
        holding_glider().play("e*3 x x w*5 enter").cells(),
        glider_at(0, 0)
    );
}

#[test]
fn xor_toggles_and_copy_clears_the_ghosts_box() {
    let (first, second) = (glider_at(0, 0), glider_at(1, 0));
    assert_eq!(
        holding_glider().play("v right enter").cells(),
        &first | &second
    );
    assert_eq!(
        holding_glider().play("v right o enter").cells(),
        &first ^ &second
    );
    let outside = Cells::from([(0, 2)]);
    assert_eq!(
        holding_glider().play("v right o o enter").cells(),
        &second | &outside
    );
}

#[test]
fn the_selection_or_the_rest_advances_alone_and_the_generation_stays() {
    let after = |keys: &str| {
        let mut bench = Workbench::paused("bo9bo$2bo9bo$3o7b3o!");
        bench.drag("shift+drag", (-1, -1), (5, 5)).play(keys);
        assert_eq!(bench.number("generation"), 0);
        bench.cells()
    };
    assert_eq!(after("j*4"), &glider_at(1, 1) | &glider_at(10, 0));
    assert_eq!(after("k*4"), &glider_at(0, 0) | &glider_at(11, 1));
    assert_eq!(after("b"), glider_at(0, 0));
}

#[test]
fn going_back_past_an_edit_says_so_and_undo_returns_to_it() {
    let mut bench = Workbench::paused("2o$2o!");
    let edited = bench.play("n*3").click((5, 5)).cells();
    assert_eq!(bench.play("home").cells(), BLOCK.into());
    assert!(bench.notices().contains("Undo brings"));
    assert_eq!(bench.play("ctrl+z").cells(), edited);
}

#[test]
fn a_name_and_comments_outlast_a_reset_and_are_copied_with_the_cells() {
    let mut bench = Workbench::paused(GLIDER);
    bench.play("n*4 ctrl+e wait:3 type:Mine");
    bench.click_on("Comments");
    bench
        .play("type:x=9,y=9,rule=B2/S enter type:3o!")
        .click_on("Apply");
    assert_eq!(bench.play("home").life()["name"], "Mine");
    assert_eq!(bench.play("ctrl+c c ctrl+v enter").life()["name"], "Mine");
    let board = bench.all::<LifeBoard>()[0].universe();
    assert_eq!(board.comments(), ["x=9,y=9,rule=B2/S", "3o!"]);
    assert_eq!((board.population(), board.rule()), (5, default()));
    assert_eq!(bench.play("ctrl+z*4").life()["name"], Value::Null);
}

fn author(bench: &mut Workbench) -> Option<String> {
    bench.all::<LifeBoard>()[0].universe().notes.author.clone()
}

#[test]
fn a_construction_is_not_credited_to_the_discoverer_of_a_library_piece() {
    for first_piece in [
        "c l type:gosper-gun shift+enter enter",
        "l type:gosper-gun enter",
    ] {
        let mut bench = Workbench::paused(GLIDER);
        bench.play(first_piece).play("l type:eater shift+enter");
        assert_eq!(bench.click((0, 9)).number("population"), 36 + 7);
        assert_eq!(
            (author(&mut bench), bench.life()["name"].take()),
            (None, Value::Null)
        );
    }
    let mut bench = Workbench::paused("gosper-gun");
    assert!(author(bench.play("n*3")).unwrap().contains("Gosper"));
    assert_eq!(author(bench.click((0, -5))), None);
    assert!(author(bench.play("ctrl+z")).is_some());
}

#[test]
fn a_pasted_piece_is_credited_as_a_part_and_an_opened_file_keeps_its_author() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "#N Square\n#O Ann\n2o$2o!").unwrap();
    let (path, add_piece) = (file.path().display(), "l type:eater shift+enter");
    let mut bench = Workbench::paused(GLIDER);
    assert_eq!(
        author(bench.play(&format!("c paste:{path} enter"))).unwrap(),
        "Ann"
    );
    assert_eq!(author(bench.play(add_piece).click((8, 8))), None);
    let comments = bench.all::<LifeBoard>()[0].universe().comments();
    assert_eq!(comments, ["Includes Square, by Ann."]);

    bench
        .play(&format!("drop:{path} {add_piece}"))
        .click((8, 8));
    assert_eq!(
        (author(&mut bench).unwrap(), bench.number("population")),
        ("Ann".into(), 11)
    );
}
