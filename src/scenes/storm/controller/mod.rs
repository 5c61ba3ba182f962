//! Turns the player's input into action messages, applies them, and lets time pass.

mod aim;
mod fire;
mod forest;
mod framing;
pub(super) mod lake_board;
pub(super) mod landscape;
mod lightning;
pub(super) mod weather;

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use self::forest::PlantTree;
use self::landscape::NewLandscape;
use self::lightning::ThrowBolt;
use self::weather::ChangeWeather;
use super::SCENE;
use crate::shell::clock::Tick;
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::pointer::Button;

const WIND_STEP_M_PER_S: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    let wind = |key, change| Binding::key(key, "wind", ChangeWeather::Wind(change)).repeating();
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
        Binding::key('r', "new landscape", NewLandscape).hint(),
        wind(Key::ArrowLeft, -WIND_STEP_M_PER_S),
        wind(Key::ArrowRight, WIND_STEP_M_PER_S),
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
            landscape::plugin,
            weather::plugin,
            forest::plugin,
            lightning::plugin,
            fire::plugin,
            lake_board::plugin,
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
