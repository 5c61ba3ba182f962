//! A scene to copy from, which puts a moon on screen at each press of a key.
//!
//! `docs/architecture.md` walks through it. Only the tests compile and play it.

mod controller;
mod model;
mod tests;
mod view;

use crate::shell::scene::{Scene, SceneEntry};

const SCENE: Scene = Scene("orbit");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Orbit",
    blurb: "Launch moons.",
    thumbnail: include_bytes!("../../../assets/menu/storm.png"),
    starts_with_panel: false,
    is_timed: false,
    plugin: |app| {
        app.add_plugins((controller::plugin, view::plugin));
    },
    picture_plugin: view::picture_plugin,
};
