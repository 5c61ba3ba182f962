//! Turns the player's input into action messages, applies them, and lets time pass.

mod aim;
pub(super) mod files;
mod fire;
pub(super) mod forest;
mod framing;
mod grass_fire;
mod kept;
pub(super) mod lake_board;
pub(super) mod landscape;
mod lightning;
mod screensaver;
mod sprouting;
pub(super) mod weather;
pub(super) mod wishes;

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use self::files::FileDialog;
use self::forest::{PlantFigure, PlantTree};
use self::landscape::NewLandscape;
use self::lightning::ThrowBolt;
use self::weather::ChangeWeather;
use super::SCENE;
use super::model::land::Landscape;
use crate::shell::clock::Tick;
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::keys::Shortcut;
use crate::shell::input::pointer::Button;

const WIND_STEP_M_PER_S: f32 = 2.5;
const HOURS_SKIPPED: f64 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let wind = |key, change| Binding::key(key, "wind", ChangeWeather::Wind(change)).repeating();
    let has_weather = |world: &World| world.resource::<Landscape>().climate.is_some();
    let weather = |key, words, change| Binding::key(key, words, change).when(has_weather);
    let bindings = [
        Binding::key('a', "add a tree", PlantTree { x: None })
            .repeating()
            .hint(),
        Binding::key(Key::Space, "one bolt", ThrowBolt::One)
            .repeating()
            .hint(),
        Binding::key('m', "many bolts", ThrowBolt::Many).hint(),
        Binding::click(Button::Left, "strike there", |at| ThrowBolt::At(at.world)),
        Binding::click(Button::Right, "plant there", |at| PlantTree {
            x: Some(at.world.x),
        }),
        Binding::key('g', "grow your figure", PlantFigure).repeating(),
        Binding::key('r', "another land", NewLandscape::AnotherLand).hint(),
        Binding::key('v', "another view of this land", NewLandscape::AnotherSeed),
        weather(
            't',
            "three hours on",
            ChangeWeather::SkipHours(HOURS_SKIPPED),
        )
        .hint(),
        weather('w', "next weather", ChangeWeather::NextPhase).hint(),
        wind(Key::ArrowLeft, -WIND_STEP_M_PER_S),
        wind(Key::ArrowRight, WIND_STEP_M_PER_S),
        Binding::key(
            Shortcut::Command('s'),
            "save the landscape",
            FileDialog::Save,
        ),
        Binding::key(Shortcut::Command('o'), "open one", FileDialog::Open),
    ];
    app.bind(SCENE, bindings)
        .configure_sets(
            FixedUpdate,
            (
                (StormSystems::Reshape, StormSystems::Act)
                    .chain()
                    .in_set(Tick::Act),
                (StormSystems::Advance, StormSystems::React)
                    .chain()
                    .in_set(Tick::Advance),
            )
                .distributive_run_if(in_state(SCENE)),
        )
        .add_plugins((
            framing::plugin,
            (
                wishes::plugin,
                landscape::plugin,
                kept::plugin,
                files::plugin,
            ),
            weather::plugin,
            forest::plugin,
            lightning::plugin,
            (fire::plugin, grass_fire::plugin),
            (lake_board::plugin, sprouting::plugin),
            screensaver::plugin,
        ));
}

/// The order of the storm's work within a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum StormSystems {
    /// Changes the land, before anything is put on it.
    Reshape,
    Act,
    Advance,
    /// What follows from this tick's strikes.
    React,
}
