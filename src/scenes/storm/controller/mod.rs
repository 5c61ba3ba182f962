//! Turns the player's input into action messages, applies them, and lets time pass.

pub(super) mod actions;
mod aim;
mod autosave;
pub(super) mod files;
mod fire;
pub(super) mod forest;
mod framing;
mod grass_fire;
pub(super) mod lake_board;
pub(super) mod landscape;
mod lightning;
mod screensaver;
mod sprouting;
pub(super) mod start_options;
pub(super) mod weather;

use bevy::prelude::*;

use self::files::FileDialog;
use self::forest::{PlantFigure, PlantTree};
use self::landscape::NewLandscape;
use self::lightning::ThrowBolt;
use self::weather::ChangeWeather;
use super::SCENE;
use super::model::land::Landscape;
use crate::shell::clock::Tick;
use crate::shell::input::{AddBindings, Binding};

const WIND_STEP_M_PER_S: f32 = 2.5;
const HOURS_SKIPPED: f64 = 3.0;

pub(super) fn plugin(app: &mut App) {
    use actions::*;
    let has_weather = |world: &World| world.resource::<Landscape>().climate.is_some();
    let weather = |action, change| Binding::new(action, change).hint().when(has_weather);
    let bindings = [
        Binding::new(ADD_TREE, PlantTree { x: None })
            .repeating()
            .hint(),
        Binding::new(ONE_BOLT, ThrowBolt::One).repeating().hint(),
        Binding::new(MANY_BOLTS, ThrowBolt::Many).hint(),
        Binding::click(STRIKE, |at| ThrowBolt::At(at.world)),
        Binding::click(PLANT, |at| PlantTree {
            x: Some(at.world.x),
        }),
        Binding::new(PLANT_FIGURE, PlantFigure).repeating(),
        Binding::new(ANOTHER_LAND, NewLandscape::AnotherLand).hint(),
        Binding::new(ANOTHER_VIEW, NewLandscape::AnotherSeed),
        weather(SKIP_HOURS, ChangeWeather::SkipHours(HOURS_SKIPPED)),
        weather(NEXT_WEATHER, ChangeWeather::NextPhase),
        Binding::new(WIND_LEFT, ChangeWeather::Wind(-WIND_STEP_M_PER_S)).repeating(),
        Binding::new(WIND_RIGHT, ChangeWeather::Wind(WIND_STEP_M_PER_S)).repeating(),
        Binding::new(SAVE, FileDialog::Save),
        Binding::new(OPEN, FileDialog::Open),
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
                start_options::plugin,
                landscape::plugin,
                autosave::plugin,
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
