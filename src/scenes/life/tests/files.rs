//! Opening, saving, pasting, and the board that is kept for next time.

use std::fs;
use std::path::Path;

use super::*;
use crate::shell::storage::ConfigFolder;

fn with_config(folder: &Path) -> Bench {
    Bench::paused_with(GLIDER, default(), |app| {
        app.insert_resource(ConfigFolder(Some(folder.into())));
    })
}

fn quit(bench: &mut Bench) {
    bench.play("q");
    while bench.app.should_exit().is_none() {
        bench.app.update();
    }
}

#[test]
fn a_saved_board_opens_with_its_place_and_generation() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("flight").display().to_string();
    let mut bench = Bench::paused(GLIDER);
    bench.play(&format!(
        "n*4 ctrl+s type:{name} enter n*4 ctrl+s type:{name}.mc enter"
    ));
    assert_eq!(
        bench.play(&format!("drop:{name}.rle")).cells(),
        glider_at(1, 1)
    );
    assert_eq!(
        bench.play(&format!("ctrl+o type:{name}.mc enter")).cells(),
        glider_at(2, 2)
    );
    assert_eq!(bench.number("generation"), 8);
}

#[test]
fn saving_replaces_no_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("precious.rle");
    fs::write(&path, "precious").unwrap();
    for typed in [path.clone(), path.with_extension("")] {
        Bench::paused(GLIDER).play(&format!("ctrl+s type:{} enter wait:9", typed.display()));
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    }
}

#[test]
fn a_bad_file_or_paste_shows_its_message_and_leaves_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.rle");
    fs::write(&path, "x = 1, y = 1, rule = WireWorld\no!").unwrap();
    for step in ["drop", "paste"] {
        let mut bench = Bench::paused(GLIDER);
        assert_eq!(
            bench
                .play(&format!("{step}:{} enter", path.display()))
                .cells(),
            glider_at(0, 0)
        );
        assert!(bench.notices().contains("WireWorld"));
    }
}

#[test]
fn paste_takes_other_formats_and_an_empty_board_takes_the_rule() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("copied");
    for (text, rule) in [
        ("!Glider\r\n.O\r\n..O\r\nOOO\r\n", "B3/S23"),
        ("  x = 3, y = 3, rule = b36/s23\n  bo$2bo$3o!", "B36/S23"),
    ] {
        fs::write(&path, text).unwrap();
        let mut bench = Bench::paused(GLIDER);
        assert_eq!(
            bench
                .play(&format!("c paste:{}", path.display()))
                .click((4, 4))
                .cells(),
            glider_at(3, 3)
        );
        assert_eq!(bench.life()["rule"], rule);
    }
}

#[test]
fn an_edited_board_is_kept_at_exit_and_offered_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    quit(with_config(folder.path()).play("n*4"));
    assert!(!folder.path().join("board.mc").exists());

    let mut bench = with_config(folder.path());
    let edited = bench.play("n*4").click((-5, -5)).cells();
    quit(&mut bench);
    // A run that ignores the offer leaves it standing.
    quit(&mut with_config(folder.path()));
    let mut bench = with_config(folder.path());
    assert_eq!(bench.cells(), glider_at(0, 0));
    assert_eq!(
        (bench.play("enter").cells(), bench.number("generation")),
        (edited, 4)
    );
}

#[test]
fn work_is_kept_every_half_minute_without_losing_an_earlier_runs() {
    let folder = tempfile::tempdir().unwrap();
    quit(with_config(folder.path()).click((-5, -5)));
    with_config(folder.path()).click((-6, -6)).play("wait:1800");
    assert!(
        Universe::open(folder.path().join("board.mc"))
            .unwrap()
            .get(-6, -6)
    );
    assert!(
        Universe::open(folder.path().join("board-1.mc"))
            .unwrap()
            .get(-5, -5)
    );
}
