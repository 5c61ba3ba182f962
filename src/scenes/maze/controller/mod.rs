//! Turns keys and the pointer into new mazes, steps and pictures.

pub(super) mod making;
pub(super) mod pictures;
pub(super) mod walking;

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use self::making::{ChangeMaze, ChangeSpeed, Skip};
use self::pictures::SavePicture;
use self::walking::{Look, Toggle, Walk};
use super::SCENE;
use super::model::Setup;
use super::model::making::{Carving, Making};
use crate::geometry::maze::Direction;
use crate::shell::clock::Tick;
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::pointer::Button;

/// The order of work within [`Tick::Act`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Act {
    Make,
    Play,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Setup>()
        .configure_sets(
            FixedUpdate,
            (Act::Make, Act::Play)
                .chain()
                .in_set(Tick::Act)
                .run_if(in_state(SCENE)),
        )
        .add_plugins((making::plugin, walking::plugin, pictures::plugin))
        .bind(
            SCENE,
            [
                Binding::key(Key::Space, "finish carving", Skip)
                    .hint()
                    .when(any::<Carving>),
                Binding::key('+', "speed", ChangeSpeed::Times(2.0))
                    .repeating()
                    .hint()
                    .when(any::<Carving>),
                Binding::key('-', "speed", ChangeSpeed::Times(0.5))
                    .repeating()
                    .hint()
                    .when(any::<Carving>),
                Binding::key(Key::Escape, "cancel a large maze", ChangeMaze::Cancel)
                    .hint()
                    .when(is_waiting),
                Binding::held(KeyCode::ArrowUp, "walk", |down| Walk(Direction::Up, down))
                    .hint()
                    .when(is_ready),
                Binding::held(KeyCode::ArrowDown, "walk", |down| {
                    Walk(Direction::Down, down)
                })
                .hint()
                .when(is_ready),
                Binding::held(KeyCode::ArrowLeft, "walk", |down| {
                    Walk(Direction::Left, down)
                })
                .hint()
                .when(is_ready),
                Binding::held(KeyCode::ArrowRight, "walk", |down| {
                    Walk(Direction::Right, down)
                })
                .hint()
                .when(is_ready),
                Binding::key('r', "new maze", ChangeMaze::NextSeed)
                    .cut()
                    .hint(),
                Binding::key(Key::Enter, "solution", Toggle::Solution).hint(),
                Binding::key('f', "flood", Toggle::Flood).cut().hint(),
                Binding::key('m', "algorithm", ChangeMaze::NextAlgorithm).hint(),
                Binding::key('s', "save a picture", SavePicture),
                Binding::wheel("zoom", |scroll| Look::Zoom(scroll.notches)),
                Binding::drag(Button::Left, "look around", |drag| {
                    Look::Pan(drag.to.world - drag.from.world)
                }),
            ],
        );
}

fn any<C: Component>(world: &World) -> bool {
    world
        .try_query::<&C>()
        .is_some_and(|mut query| query.iter(world).next().is_some())
}

fn is_waiting(world: &World) -> bool {
    any::<Making>(world) && !any::<Carving>(world)
}

fn is_ready(world: &World) -> bool {
    !any::<Making>(world) && !any::<Carving>(world)
}
