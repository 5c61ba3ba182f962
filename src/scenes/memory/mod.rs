//! Match fractals and Life patterns against the clock.

use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("memory");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Memory",
    blurb: "Match fractals and Life patterns against the clock.",
    thumbnail: include_bytes!("../../../assets/menu/memory.png"),
    starts_with_panel: false,
    plugin: |_| {},
    picture_plugin: |_| {},
};
