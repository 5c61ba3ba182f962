//! Reaches the exit.

use super::*;
use crate::shell::storage::ConfigFolder;

/// Walks a corridor of four cells, with a rest on the way.
fn walk(player: &mut TestPlayer, rest: u32) -> Value {
    after(
        player,
        &format!("space right wait:{rest} right right wait:2"),
    )
}

#[test]
fn the_exit_is_celebrated_for_a_while_and_a_bigger_maze_is_offered() {
    let player = &mut start(4, 1);
    assert_eq!(walk(player, 1)["celebrating"], true);
    assert_eq!(after(player, "wait:250")["celebrating"], false);
    let next = after(player.click_on("A bigger one  ·  B"), "");
    assert_eq!(
        [&next["width"], &next["height"], &next["solved"]],
        [&json!(6), &json!(3), &json!(false)]
    );
    assert_eq!(after(player, "b")["width"], 8);
}

#[test]
fn the_best_time_of_each_kind_of_maze_is_kept_for_the_next_run() {
    let folder = tempfile::tempdir().unwrap();
    let launch = || {
        TestPlayer::start(ALL, SCENE, Options::default(), |app| {
            app.insert_resource(Setup(sized(4, 1)))
                .insert_resource(ConfigFolder(Some(folder.path().into())));
        })
    };
    let player = &mut launch();
    assert_eq!(after(player, "")["best_seconds"], Value::Null);
    let new_bests = [60, 120, 30].map(|rest| walk(player.play("r"), rest)["new_best"].clone());
    assert_eq!(new_bests, [true, false, true]);
    player.quit();

    let player = &mut launch();
    // Half a second of rest, and two keys of two ticks each.
    let best = after(player, "")["best_seconds"].as_f64().unwrap();
    assert!((best - 34.0 / 60.0).abs() < 0.02, "{best}");
    assert_eq!(after(player, "b")["best_seconds"], Value::Null);
}

#[test]
fn a_walk_sets_no_record_once_the_way_has_been_shown() {
    for help in ["enter wait:2 enter", "f"] {
        for detour in ["", "2 wait:3 4 wait:3", "m m m", "g g g"] {
            let report = walk(start(4, 1).play(help).play(detour), 1);
            assert_eq!(report["celebrating"], true, "{detour}");
            assert_eq!(report["best_seconds"], Value::Null, "{detour}");
        }
    }
}

#[test]
fn the_clock_stops_behind_the_help_and_the_walk_waits_in_another_scene() {
    let player = &mut start(6, 1);
    let seconds = after(player, "space right h")["seconds"].clone();
    assert_eq!(after(player, "wait:120")["seconds"], seconds);
    // A new deal in Memory takes the next seed.
    let back = after(player, "h 6 r wait:120 4 wait:1");
    assert_eq!(back["player"], json!([1, 0]));
    assert!(back["seconds"].as_f64().unwrap() < 0.3);
    assert_eq!(player.report()["seed"], SEED);
}
