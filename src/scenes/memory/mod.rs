//! Match fractals and Life patterns against the clock.

mod controller;
mod model;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::model::Rules;
use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("memory");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Memory",
    blurb: "Match fractals and Life patterns against the clock.",
    thumbnail: include_bytes!("../../../assets/menu/memory.png"),
    starts_with_panel: false,
    plugin: |app| {
        app.add_plugins((controller::plugin, view::plugin));
    },
    picture_plugin: view::picture_plugin,
};
