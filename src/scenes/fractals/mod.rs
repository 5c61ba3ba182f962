//! See how fractals are built, and zoom in without end.

use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("fractal");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Fractals",
    blurb: "See how fractals are built, and zoom in without end.",
    thumbnail: include_bytes!("../../../assets/menu/fractal.png"),
    starts_with_panel: true,
    plugin: |_| {},
    picture_plugin: |_| {},
};
