//! A figure from the fractal explorer, as a tree.

use super::{STILL, start, storm};
use crate::app::test_player::TestPlayer;
use crate::geometry::landscape::tree::HEIGHT;
use crate::scenes::storm::Snapshot;
use crate::scenes::storm::model::WORLD;
use crate::shell::options::Options;

/// Goes to the explorer, takes these keys to a figure, and plants it.
fn plant<'a>(player: &'a mut TestPlayer, keys: &str) -> &'a mut TestPlayer {
    player.play(&format!("3 wait:2 {keys} g wait:4"))
}

#[test]
fn a_planted_figure_grows_and_burns_and_falls() {
    let player = &mut storm(0, STILL);
    assert_eq!(
        plant(player, "left").report()["storm"]["trees"][0]["species"],
        "figure"
    );
    assert!(player.trees()[0].growth < 0.5);
    let tree = player.play("wait:90").trees().remove(0);
    assert_eq!(tree.growth, 1.0);
    assert_eq!(
        player.strike(&tree).report()["storm"]["trees"][0]["burning"],
        true
    );
    assert_eq!(player.strike(&tree).strike(&tree).strike(&tree).trees(), []);
}

#[test]
fn the_plant_the_fern_and_the_tree_stand_upright_and_are_saved_with_the_landscape() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("garden.toml");
    let player = &mut storm(1, STILL);
    for keys in ["left", "left", "left*7"] {
        plant(player, keys);
    }
    player.play(&format!(
        "g wait:90 ctrl+s wait:4 type:{} enter wait:4",
        path.display()
    ));
    let figures =
        |player: &mut TestPlayer| Vec::from_iter(player.trees().into_iter().map(|it| it.figure));
    let planted = figures(player);
    assert_eq!(planted.iter().flatten().count(), 4);
    for shape in planted.iter().flatten().map(|figure| &figure.shape) {
        let leaves = shape.leaves.iter().map(|leaf| leaf.at.y);
        assert!(shape.squares.len() > 100 || leaves.filter(|&y| y > HEIGHT / 2.0).count() > 100);
    }
    let opened = &mut storm(0, STILL);
    assert_eq!(
        figures(opened.play(&format!("drop:{} wait:2", path.display()))),
        planted
    );

    let text = std::fs::read_to_string(path).unwrap();
    let error = Snapshot::read_from(text.replace("figure = 2", "figure = 3").as_bytes()).err();
    assert!(
        error
            .unwrap()
            .to_string()
            .contains("figure must be the place of one")
    );
}

#[test]
fn a_figure_on_the_classic_mountain_stays_in_the_picture() {
    let options = Options {
        classic: true,
        ..Options::default()
    };
    let trees = plant(&mut start(options, 0, STILL), "left")
        .play("g*9")
        .trees();
    assert_eq!(trees.len(), 10);
    assert!(trees.iter().all(|tree| tree.top().y <= WORLD.y));
}

#[test]
fn a_figure_that_does_not_branch_is_not_planted() {
    let report = plant(&mut storm(0, STILL), "right").report();
    assert_eq!(report["scene"], "fractal");
    assert!(
        report["notices"][0]
            .as_str()
            .unwrap()
            .contains("only a figure that branches")
    );
}
