//! Draw, run and study Conway's Life, up to billions of cells.

use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("life");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Life",
    blurb: "Draw, run and study Conway's Life, up to billions of cells.",
    thumbnail: include_bytes!("../../../assets/menu/life.png"),
    starts_with_panel: true,
    plugin: |_| {},
    picture_plugin: |_| {},
};
