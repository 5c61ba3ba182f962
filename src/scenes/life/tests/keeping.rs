//! The boards that are kept: across a restart, across a reload, and when another takes their place.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::shell::session::Session;
use crate::shell::storage::ConfigFolder;

/// A block that is drawn well clear of the glider.
const BLOCK: [CellPosition; 4] = [(-6, -6), (-5, -6), (-6, -5), (-5, -5)];

fn with_config(folder: &Path) -> Workbench {
    Workbench::paused_with(GLIDER, default(), |app| {
        app.insert_resource(ConfigFolder(Some(folder.into())));
    })
}

/// Starts the workbench as a browser tab would, whose address names the glider.
fn in_tab(folder: &Path, is_reload: bool) -> Workbench {
    fs::create_dir_all(folder.join("tab")).unwrap();
    let pattern = FirstPattern(GLIDER.parse().unwrap());
    Workbench(TestPlayer::start(ALL, SCENE, default(), |app| {
        app.insert_resource(pattern)
            .insert_resource(ConfigFolder(Some(folder.into())))
            .insert_resource(Session::new(Some(folder.join("tab")), is_reload));
    }))
}

fn draw_block(bench: &mut Workbench) -> &mut Workbench {
    BLOCK.into_iter().fold(bench, Workbench::click)
}

fn with_block(cells: Cells) -> Cells {
    cells.into_iter().chain(BLOCK).collect()
}

fn documents_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.join("documents")).into_iter().flatten();
    let paths = entries.map(|entry| entry.unwrap().path());
    Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "mc")))
}

#[test]
fn an_edited_board_is_kept_at_exit_and_offered_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    with_config(folder.path()).play("n*4").quit();
    assert!(documents_in(folder.path()).is_empty());

    let mut bench = with_config(folder.path());
    let edited = bench.play("n*4").click((-5, -5)).cells();
    bench.quit();
    // A session that ignores the offer to restore leaves it for the next session.
    with_config(folder.path()).quit();
    let mut bench = with_config(folder.path());
    assert_eq!(bench.cells(), glider_at(0, 0));
    assert_eq!(bench.play("enter wait:2").cells(), edited);
    assert_eq!(bench.number("generation"), 4);
}

#[test]
fn work_is_on_disk_without_quitting_and_no_number_of_runs_pushes_it_out() {
    let folder = tempfile::tempdir().unwrap();
    for x in -6..6 {
        with_config(folder.path()).click((x, -5)).play("wait:70");
    }
    let boards = documents_in(folder.path()).into_iter().map(Universe::open);
    let boards = Vec::from_iter(boards.map(Result::unwrap));
    assert!((-6..6).all(|x| boards.iter().any(|board| board.get(x, -5))));
}

#[test]
fn a_board_comes_back_paused_or_running_as_it_was_left() {
    for (keys, is_running) in [("", false), ("space", true)] {
        let folder = tempfile::tempdir().unwrap();
        with_config(folder.path()).play("r").play(keys).quit();
        for before in ["", "space"] {
            let mut bench = with_config(folder.path());
            assert_eq!(
                bench.play(before).play("enter wait:2").life()["running"],
                is_running
            );
        }
    }
}

#[test]
fn after_a_reload_a_step_back_reaches_the_last_edit_and_a_reset_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = in_tab(folder.path(), false);
    draw_block(bench.play("space n*4")).play("n*4").quit();
    let mut bench = in_tab(folder.path(), true);
    assert_eq!(bench.play("wait:9").cells(), with_block(glider_at(2, 2)));
    assert_eq!(bench.play("comma*4").cells(), with_block(glider_at(1, 1)));
    assert_eq!(bench.play("home").cells(), glider_at(0, 0));
}

#[test]
fn a_reload_shows_the_board_that_was_saved_or_opened_or_found() {
    let files = tempfile::tempdir().unwrap();
    let file = files.path().join("saved.rle").display().to_string();
    let ways: [&dyn Fn(&mut Workbench); 4] = [
        &|bench| _ = bench.play(&format!("ctrl+s type:{file} enter")),
        &|bench| _ = bench.play("l type:pulsar enter"),
        &|bench| _ = bench.play(&format!("c click:600,300 drop:{file}")),
        &|bench| {
            let search = bench.play("z wait:8 z wait:5").life()["search"].take();
            bench.click_on(&format!("beehive {}", search["census"]["xs6_696"]));
        },
    ];
    for way in ways {
        let folder = tempfile::tempdir().unwrap();
        let mut bench = in_tab(folder.path(), false);
        way(draw_block(bench.play("space")));
        let shown = bench.play("wait:2").cells();
        bench.quit();
        assert_eq!(in_tab(folder.path(), true).play("wait:9").cells(), shown);
    }
}

#[test]
fn whatever_replaces_a_changed_board_puts_it_aside() {
    for replacement in [
        "c",
        "r",
        "l type:pulsar enter",
        "ctrl+a delete l type:pulsar shift+enter enter",
        "home click:600,300",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut bench = with_config(folder.path());
        draw_block(bench.play("n*4")).play(replacement);
        assert!(
            bench.play("wait:2").notices().contains("kept"),
            "{replacement}"
        );
        bench.quit();
        let built = Vec::from_iter(with_block(glider_at(1, 1)));
        let is_built = |path| {
            let board = Universe::open(path).unwrap();
            board.population() == 9 && built.iter().all(|&(x, y)| board.get(x, y))
        };
        assert!(
            documents_in(folder.path()).into_iter().any(is_built),
            "{replacement}"
        );
    }
}

#[test]
fn drawing_on_a_board_that_has_died_out_leaves_what_was_built_in_the_list() {
    let mut bench = Workbench::paused("x = 0, y = 0\n!");
    bench.click((0, 0)).click((1, 0)).play("n").click((5, 5));
    assert_eq!(bench.kept_names(), ["Board, 1 cell", "Board, 2 cells"]);
    let reopened = bench.play("o wait:2 down enter wait:2 home").cells();
    assert_eq!(reopened, [(0, 0), (1, 0)].into());
}

#[test]
fn undo_goes_back_to_the_earlier_document_and_soups_do_not_pile_up() {
    let mut bench = Workbench::paused(GLIDER);
    bench.click((-5, -5)).play("c ctrl+z").click((-6, -6));
    assert_eq!(bench.kept_names(), ["Board, 7 cells"]);
    assert_eq!(bench.play("r r r").kept_names().len(), 2);
}

#[test]
fn a_document_that_is_opened_as_a_file_has_its_start() {
    let folder = tempfile::tempdir().unwrap();
    draw_block(&mut with_config(folder.path()))
        .play("n*8")
        .quit();
    let mut bench = Workbench::paused("3o!");
    bench.play(&format!(
        "drop:{}",
        documents_in(folder.path())[0].display()
    ));
    assert_eq!(bench.cells(), with_block(glider_at(2, 2)));
    assert_eq!(bench.play("home").cells(), with_block(glider_at(0, 0)));
    assert!(bench.all::<LifeBoard>()[0].universe().comments().is_empty());
}

#[test]
fn a_kept_board_that_is_cut_off_anywhere_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    draw_block(&mut with_config(folder.path())).play("n").quit();
    let path = documents_in(folder.path()).remove(0);
    let name = path.file_name().unwrap().to_str().unwrap();
    let whole = fs::read_to_string(&path).unwrap();
    let line_ends = whole.match_indices('\n').map(|(at, _)| at + 1);
    for length in line_ends.chain([3, 35]).filter(|&at| at < whole.len()) {
        fs::write(&path, &whole[..length]).unwrap();
        let mut bench = with_config(folder.path());
        assert_eq!(bench.play("enter wait:2").cells(), glider_at(0, 0));
        assert!(bench.notices().contains(name), "{}", &whole[..length]);
    }
}

#[test]
fn the_boards_of_earlier_releases_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let head = "[M2] (thunderhead 0.1.0)\n#R B36/S23\n#G 7\n#N Mine\n#C A note\n";
    let summary = "#C Thunderhead autosave 1: 4 cells, paused\n";
    for (name, summary) in [("board.mc", summary), ("board-9.mc", "")] {
        let path = folder.path().join(name);
        fs::write(&path, format!("{head}{summary}**$**$\n4 0 0 0 1\n")).unwrap();
        let mut bench = with_config(folder.path());
        let life = bench.play("o wait:2 enter wait:2").life();
        assert_eq!(
            (&life["name"], &life["rule"]),
            (&"Mine".into(), &"B36/S23".into())
        );
        assert_eq!(
            (&life["generation"], &life["population"]),
            (&7.into(), &4.into())
        );
        assert_eq!(life["running"], summary.is_empty());
        assert_eq!(
            bench.all::<LifeBoard>()[0].universe().comments(),
            ["A note"]
        );
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn going_back_in_a_reopened_board_never_shows_another_board() {
    let mut bench = Workbench::paused(GLIDER);
    draw_block(bench.play("n*8"))
        .play("l type:pulsar enter n*2")
        .click((-3, -3));
    bench.play("o wait:2 down enter wait:2");
    assert_eq!(bench.play("comma*4").cells(), glider_at(1, 1));
}
