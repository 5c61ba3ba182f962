//! The thunderstorm: mountains, trees, clouds and lightning, all fractals.

mod controller;
pub(crate) mod lands;
pub(crate) mod model;
mod snapshot;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::controller::lake_board::LakeBoard;
pub(crate) use self::controller::start_options::StartOptions;
pub(crate) use self::snapshot::Snapshot;
pub(crate) use self::view::picture::cloud_shapes::bake_clouds_ahead;
use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("storm");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Storm",
    blurb: "Plant trees and throw lightning in a fractal thunderstorm.",
    thumbnail: include_bytes!("../../../assets/menu/storm.png"),
    starts_with_panel: false,
    is_timed: false,
    plugin: |app| _ = app.add_plugins((controller::plugin, view::plugin)),
    picture_plugin: view::picture::plugin,
};
