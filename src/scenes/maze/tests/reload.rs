//! Reloads the page in the middle of a walk.

use std::path::Path;

use super::*;
use crate::shell::session::Session;

fn open_tab(folder: &Path, is_reload: bool) -> TestPlayer {
    TestPlayer::start(ALL, SCENE, Options::default(), |app| {
        app.insert_resource(Setup(sized(4, 1)))
            .insert_resource(Session::new(Some(folder.into()), is_reload));
    })
}

#[test]
fn a_reload_keeps_the_maze_and_its_walk() {
    for choices in ["r m b", "g b", "drop:assets/icons/48.png wait:4 g"] {
        let folder = tempfile::tempdir().unwrap();
        let mut player = open_tab(folder.path(), false);
        let script = format!("{choices} space up left down right down f wait:30 p");
        let mut before = after(&mut player, &script);
        assert_ne!(before["steps"], 0);
        player.quit();

        let mut reloaded = open_tab(folder.path(), true);
        let mut now = after(&mut reloaded, "wait:1");
        let [clock, old_clock] = [&mut now, &mut before].map(|report| {
            report["view"].take();
            report["seconds"].take().as_f64().unwrap()
        });
        assert_eq!(now, before);
        assert!((clock - old_clock).abs() < 0.1);
    }
}

#[test]
fn a_reload_does_not_forget_that_the_solution_was_shown() {
    let folder = tempfile::tempdir().unwrap();
    open_tab(folder.path(), false)
        .play("enter wait:2 enter")
        .quit();
    let report = after(&mut open_tab(folder.path(), true), "wait:2 right*3 wait:2");
    assert_eq!(report["solved"], true);
    assert_eq!(report["best_seconds"], Value::Null);
}
