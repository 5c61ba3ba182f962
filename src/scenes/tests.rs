//! What holds in every scene.

use super::{ALL, start};
use crate::shell::input::bindings::Bindings;
use crate::shell::input::pointer::Pointer;
use crate::shell::test_player::TestPlayer;

fn is_on_a_panel(player: &mut TestPlayer, x: u32, y: u32) -> bool {
    let world = player.play(&format!("move:{x},{y}")).world();
    world.resource::<Pointer>().over_panel
}

#[test]
fn every_panel_keeps_clear_of_the_middle_half_of_any_window() {
    for entry in ALL {
        let mut player = start(entry.scene);
        player.play(if entry.starts_with_panel { "" } else { "tab" });
        for (width, height) in [(1920, 1080), (800, 600), (600, 1000), (400, 800)] {
            player.play(&format!("resize:{width}x{height} wait:4"));
            let case = format!("{} at {width}x{height}", entry.title);
            assert!(is_on_a_panel(&mut player, width - 20, 20), "{case}");
            assert!(
                !is_on_a_panel(&mut player, width * 3 / 4 - 1, height / 4 + 1),
                "{case}"
            );
        }
    }
}

#[test]
fn a_long_panel_uses_the_height_of_a_tall_window() {
    let mut player = start(super::maze::SCENE);
    assert!(is_on_a_panel(
        player.play("resize:600x1000 wait:4"),
        580,
        400
    ));
}

#[test]
fn every_scene_lists_the_arrows_in_the_same_order() {
    const ARROWS: [&str; 4] = ["Left", "Right", "Up", "Down"];
    let mut player = start(ALL[0].scene);
    let bindings = player.world().resource::<Bindings>();
    let mut listed = 0;
    for entry in ALL {
        let lines = bindings.help(entry.scene.into());
        let inputs = lines.iter().flat_map(|line| &line.inputs);
        let arrows = Vec::from_iter(inputs.filter(|input| ARROWS.contains(&input.as_str())));
        assert_eq!(arrows, ARROWS[..arrows.len()], "{}", entry.title);
        listed += arrows.len();
    }
    assert!(listed > ARROWS.len());
}
