//! Watch a maze being carved, walk it, and print it.

use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("maze");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Mazes",
    blurb: "Watch a maze being carved, walk it, and print it.",
    thumbnail: include_bytes!("../../../assets/menu/maze.png"),
    starts_with_panel: true,
    plugin: |_| {},
    picture_plugin: |_| {},
};
