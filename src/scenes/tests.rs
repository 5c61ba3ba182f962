//! What holds in every scene.

use super::{ALL, start};
use crate::shell::input::bindings::Bindings;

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
