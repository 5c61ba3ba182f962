//! Turns keys and the pointer into new mazes, steps and pictures.

pub(super) mod making;
pub(super) mod masks;
pub(super) mod pictures;
pub(super) mod printing;
pub(super) mod walking;

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use self::making::{ChangeMaze, ChangeSpeed, Skip};
use self::masks::ChooseMask;
use self::pictures::SavePicture;
use self::printing::SavePdf;
use self::walking::{Point, Toggle, Walk, Zoom};
use super::SCENE;
use super::model::Setup;
use super::model::making::{Carving, Making};
use crate::geometry::maze::Direction;
use crate::shell::clock::Tick;
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::keys::{Arrow, Shortcut};
use crate::shell::input::pointer::Button;

/// The order of work within [`Tick::Act`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum MazeSystems {
    Make,
    Play,
}

pub(super) fn plugin(app: &mut App) {
    let while_carving = [
        Binding::key(Key::Space, "finish carving", Skip),
        Binding::key('+', "speed", ChangeSpeed::Times(2.0)).repeating(),
        Binding::key('-', "speed", ChangeSpeed::Times(0.5)).repeating(),
    ];
    let cancel = Binding::key(Key::Escape, "cancel a large maze", ChangeMaze::Cancel);
    let walk = |arrow, is_down| Walk(direction(arrow), is_down);
    let walks = Binding::held_arrows("walk", walk);
    let always = [
        Binding::key('r', "new maze", ChangeMaze::NextSeed).hint(),
        Binding::key(Key::Enter, "solution", Toggle::Solution).hint(),
        Binding::key('f', "flood", Toggle::Flood).hint(),
        Binding::key('m', "algorithm", ChangeMaze::NextAlgorithm).hint(),
        Binding::key('g', "grid", ChangeMaze::NextTiling).hint(),
        Binding::key('b', "a bigger maze", ChangeMaze::Bigger),
        Binding::key('s', "save a picture", SavePicture),
        Binding::key(Shortcut::Command('s'), "save a PDF", SavePdf),
        Binding::key(Shortcut::Command('o'), "shape of a picture", ChooseMask),
        Binding::wheel("zoom", |scroll| Zoom(scroll.notches)),
        Binding::drag(Button::Left, "look around, or click to walk", Point),
    ];
    app.init_resource::<Setup>()
        .configure_sets(
            FixedUpdate,
            (MazeSystems::Make, MazeSystems::Play)
                .chain()
                .in_set(Tick::Act)
                .run_if(in_state(SCENE)),
        )
        .add_plugins((
            making::plugin,
            walking::plugin,
            masks::plugin,
            pictures::plugin,
            printing::plugin,
        ))
        .bind(
            SCENE,
            while_carving.map(|row| row.hint().when(any::<Carving>)),
        )
        .bind(SCENE, [cancel.hint().when(is_waiting)])
        .bind(SCENE, walks.map(|row| row.hint().when(can_walk)))
        .bind(SCENE, [Binding::swipe("walk", walk).when(can_walk)])
        .bind(SCENE, always);
}

fn direction(arrow: Arrow) -> Direction {
    match arrow {
        Arrow::Left => Direction::Left,
        Arrow::Right => Direction::Right,
        Arrow::Up => Direction::Up,
        Arrow::Down => Direction::Down,
    }
}

fn any<C: Component>(world: &World) -> bool {
    world
        .try_query::<&C>()
        .is_some_and(|mut query| query.iter(world).next().is_some())
}

fn is_waiting(world: &World) -> bool {
    any::<Making>(world) && !any::<Carving>(world)
}

fn can_walk(world: &World) -> bool {
    !is_waiting(world)
}
