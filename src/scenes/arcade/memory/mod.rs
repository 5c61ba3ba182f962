//! Match fractals and Life patterns against the clock.

mod controller;
mod model;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::model::{BoardSize, Rules};
use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("memory");

pub(in crate::scenes) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Memory",
    blurb: "Match fractals and Life patterns against the clock.",
    thumbnail: include_bytes!("../../../../assets/menu/memory.png"),
    starts_with_panel: false,
    is_timed: true,
    plugin: |app| {
        app.add_plugins((controller::plugin, view::plugin));
    },
    picture_plugin: view::picture_plugin,
};
