//! Watch a maze being carved, walk it, and print it.

mod controller;
mod model;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::model::{PrintSetup, Setup};
use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("maze");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Mazes",
    blurb: "Watch a maze being carved, walk it, and print it.",
    thumbnail: include_bytes!("../../../assets/menu/maze.png"),
    starts_with_panel: true,
    is_timed: true,
    plugin: |app| {
        app.add_plugins((controller::plugin, view::plugin));
    },
    picture_plugin: view::picture::plugin,
};
