//! The fractal explorer, which shows how fractals are built and lets the player make their own.

mod controller;
mod model;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::model::{ExportOptions, OwnFigures, Presenting, StartFractal};
use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("fractal");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Fractals",
    blurb: "See how fractals are built, and zoom in without end.",
    thumbnail: include_bytes!("../../../assets/menu/fractal.png"),
    starts_with_panel: true,
    is_timed: false,
    plugin: |app| {
        app.add_plugins((controller::plugin, view::plugin));
    },
    picture_plugin: view::picture::plugin,
};
