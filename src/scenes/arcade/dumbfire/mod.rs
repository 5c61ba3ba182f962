//! Dodge and shoot, wave after wave.

mod controller;
mod model;
#[cfg(test)]
mod tests;
mod view;

use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("dumbfire");

pub(in crate::scenes) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "DumbFire",
    blurb: "Dodge and shoot, wave after wave.",
    thumbnail: include_bytes!("../../../../assets/menu/dumbfire.png"),
    starts_with_panel: false,
    is_timed: true,
    plugin: |app| {
        app.add_plugins((controller::plugin, view::plugin));
    },
    picture_plugin: view::picture_plugin,
};
