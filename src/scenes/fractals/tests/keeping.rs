//! Checks that the player's figures survive a change of figure, a restart and a reload.

use std::path::Path;

use tempfile::tempdir;

use super::{after, rule};
use crate::app::test_player::TestPlayer;
use crate::scenes::ALL;
use crate::scenes::fractals::SCENE;
use crate::scenes::fractals::model::Explorer;
use crate::shell::options::Options;
use crate::shell::session::Session;
use crate::shell::storage::ConfigFolder;

fn run_in(folder: &Path, is_reload: bool) -> TestPlayer {
    std::fs::create_dir_all(folder.join("tab")).unwrap();
    TestPlayer::start(ALL, SCENE, Options::default(), |app| {
        app.insert_resource(ConfigFolder(Some(folder.join("config"))))
            .insert_resource(Session::new(Some(folder.join("tab")), is_reload));
    })
}

fn has_notice(player: &mut TestPlayer, words: &str) -> bool {
    player.report()["notices"].to_string().contains(words)
}

#[test]
fn a_figure_and_its_typed_comments_outlast_a_restart() {
    let folder = tempdir().unwrap();
    let player = &mut run_in(folder.path(), false);
    player
        .play("e wait:4")
        .click_on("Rules")
        .click_on("Axiom and rules");
    let made = rule(player.play("ctrl+a type:turn=60;Sharp enter type:axiom=f enter type:f=f+f-f"));
    player.click_on("Done").quit();

    let player = &mut run_in(folder.path(), false);
    assert!(has_notice(
        player.play("wait:4"),
        "Your last figure is kept"
    ));
    assert_eq!(rule(player.click_on("Mine")), made);
    let path = folder.path().join("mine.fractal");
    player.play(&format!(
        "ctrl+s wait:4 type:{} enter wait:4",
        path.display()
    ));
    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .contains("turn=60;Sharp")
    );
}

#[test]
fn whatever_takes_a_figures_place_puts_it_aside() {
    let other = tempdir().unwrap();
    let other = other.path().join("other.l");
    std::fs::write(&other, "Axiom F\nF=FGF").unwrap();
    let replacements: [&dyn Fn(&mut TestPlayer); 4] = [
        &|player| _ = player.play("right*2 e delete"),
        &|player| _ = player.play("left e"),
        &|player| _ = player.click_on("Cells"),
        &|player| _ = player.play(&format!("drop:{}", other.display())),
    ];
    for replace in replacements {
        let folder = tempdir().unwrap();
        let player = &mut run_in(folder.path(), false);
        let made = rule(player.play("e delete*2 wait:4"));
        replace(player);
        assert_ne!(rule(player), made);
        assert!(has_notice(player, "put aside"));
        player.quit();

        let player = &mut run_in(folder.path(), false);
        let count = player.kept_names().len();
        assert_eq!(
            rule(player.play(&format!(
                "o wait:4 {} enter wait:4",
                "down ".repeat(count - 1)
            ))),
            made
        );
    }
}

#[test]
fn looking_at_figures_in_the_editor_keeps_none() {
    let folder = tempdir().unwrap();
    let player = &mut run_in(folder.path(), false);
    assert!(player.play("e left e up wait:70").kept_names().is_empty());
}

#[test]
fn a_reload_shows_the_same_figure_and_view() {
    for script in [
        "right m up scroll:500,300,300",
        "right*3 r down drag:400,300,450,320",
        "left*2 m t pagedown*2",
        "e delete scroll:500,300,3",
    ] {
        let folder = tempdir().unwrap();
        let shown = |player: &mut TestPlayer| {
            let report = player.play("wait:90").report();
            let placement = player.all::<Explorer>()[0].zoom.target_placement();
            (
                report["fractal"].clone(),
                report["seed"].clone(),
                placement.offset.as_vec2(),
            )
        };
        let player = &mut run_in(folder.path(), false);
        let before = shown(player.play(script));
        player.quit();
        assert_eq!(shown(&mut run_in(folder.path(), true)), before, "{script}");
    }
}

#[test]
fn a_changed_bundled_figure_is_no_longer_credited_to_its_finder() {
    let folder = tempdir().unwrap();
    let player = &mut run_in(folder.path(), false);
    assert_eq!(after(player, "right*7 e", "name"), "Heighway dragon");
    assert_eq!(
        after(player.play("wait:4").click_on("Flip"), "wait:2", "name"),
        "My figure"
    );
}
