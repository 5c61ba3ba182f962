//! Plays the scene through scripts, as a player would.

#![cfg(test)]

use super::{ENTRY, SCENE};
use crate::app::test_player::TestPlayer;

#[test]
fn the_key_and_the_button_each_launch_a_moon() {
    let mut player = TestPlayer::start(&[ENTRY], SCENE, Default::default(), |_| {});
    player.play("l*5 tab").click_on("Launch a moon");
    assert_eq!(player.report()["orbit"]["moons"], 6);
}

#[test]
fn the_tutorial_shows_the_controller_as_it_is() {
    let tutorial = include_str!("../../../docs/architecture.md");
    assert!(tutorial.contains(include_str!("controller.rs")));
}
