//! Draw, run and study Conway's Life, up to billions of cells.
//!
//! There is one board, an entity that outlasts the scene. This scene, the workbench, shows it over
//! the whole window, and the storm shows it on its lake. A scene shows it with [`ShowBoard`],
//! changes it by sending a [`BoardRequest`], and draws it from a [`CellPicture`].

mod controller;
mod model;
#[cfg(test)]
mod tests;
mod view;

use bevy::prelude::*;

pub(crate) use self::controller::camera::ShowBoard;
pub(crate) use self::controller::edit::Edit;
pub(crate) use self::controller::files::read_pattern;
pub(crate) use self::controller::new_board::ReplaceBoard;
pub(crate) use self::controller::playback::Playback;
pub(crate) use self::controller::request::BoardRequest;
pub(crate) use self::model::board::{LifeBoard, Shown, original_start};
pub(crate) use self::model::camera::BoardCamera;
pub(crate) use self::model::cell::Cell;
use self::model::pace::Pace;
pub(crate) use self::model::rule_search::{RuleSearch, rules_folder};
pub(crate) use self::view::cell_picture::{CellPicture, PaintCells, Placement};
pub(crate) use self::view::report::report;
use crate::automaton::Universe;
use crate::shell::scene::{Scene, SceneEntry};

pub(crate) const SCENE: Scene = Scene("life");

pub(super) const ENTRY: SceneEntry = SceneEntry {
    scene: SCENE,
    title: "Life",
    blurb: "Draw, run and study Conway's Life, up to billions of cells.",
    thumbnail: include_bytes!("../../../assets/menu/life.png"),
    starts_with_panel: true,
    is_timed: false,
    plugin: |app| {
        app.add_plugins((controller::plugin, view::plugin));
    },
    picture_plugin: view::picture_plugin,
};

/// The pattern that the command line puts on the board. The default is [`original_start`].
#[derive(Resource)]
pub(crate) struct FirstPattern(pub Universe);
