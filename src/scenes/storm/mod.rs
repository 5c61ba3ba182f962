//! Plant trees and throw lightning in a fractal thunderstorm.

use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("storm");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Storm",
    blurb: "Plant trees and throw lightning in a fractal thunderstorm.",
    thumbnail: include_bytes!("../../../assets/menu/storm.png"),
    starts_with_panel: false,
    plugin: |_| {},
    picture_plugin: |_| {},
};
