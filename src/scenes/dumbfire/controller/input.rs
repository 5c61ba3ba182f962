//! The keys and the pointer, gathered into what the player wants of the next tick.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::super::SCENE;
use super::super::model::{Phase, Round};
use super::NewRound;
use crate::shell::clock::{Pause, Tick};
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::pointer::{Button, Pointer};
use crate::shell::viewport::Viewport;

const DIRECTIONS: [Vec2; 4] = [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];

pub(super) fn plugin(app: &mut App) {
    let is_live =
        |world: &World| !world.resource::<Pause>().is_on() && !world.resource::<Round>().is_over();
    let is_waiting = |world: &World| world.resource::<Round>().phase != Phase::Playing;
    let controls = [
        Binding::held(KeyCode::KeyW, "move", |down| Act::Steer(Way::Up, down)).hint(),
        Binding::held(KeyCode::KeyA, "move", |down| Act::Steer(Way::Left, down)).hint(),
        Binding::held(KeyCode::KeyS, "move", |down| Act::Steer(Way::Down, down)).hint(),
        Binding::held(KeyCode::KeyD, "move", |down| Act::Steer(Way::Right, down)).hint(),
        Binding::held(KeyCode::ArrowUp, "move too", |down| {
            Act::Steer(Way::Up, down)
        }),
        Binding::held(KeyCode::ArrowLeft, "move too", |down| {
            Act::Steer(Way::Left, down)
        }),
        Binding::held(KeyCode::ArrowDown, "move too", |down| {
            Act::Steer(Way::Down, down)
        }),
        Binding::held(KeyCode::ArrowRight, "move too", |down| {
            Act::Steer(Way::Right, down)
        }),
        Binding::held(KeyCode::Space, "fire", Act::FireKey).hint(),
        Binding::click(Button::Left, "fire", |_| Act::FireButton).hint(),
        // Q lies beside W and A, so it must not quit in the thick of it.
        Binding::key('q', "", Act::Nothing),
    ];
    app.add_message::<Act>()
        .bind(
            SCENE,
            [Binding::key(Key::Enter, "start", NewRound(None))
                .hint()
                .when(is_waiting)],
        )
        .bind(SCENE, controls.map(|row| row.when(is_live)))
        .add_systems(OnEnter(SCENE), |mut commands: Commands| {
            commands.insert_resource(Controls::default())
        })
        .add_systems(
            FixedUpdate,
            gather.in_set(Tick::Act).run_if(in_state(SCENE)),
        );
}

/// In the order of [`DIRECTIONS`].
#[derive(Clone, Copy)]
enum Way {
    Up,
    Left,
    Down,
    Right,
}

#[derive(Message, Clone)]
enum Act {
    Steer(Way, bool),
    FireKey(bool),
    FireButton,
    Nothing,
}

#[derive(Resource, Default)]
pub(super) struct Controls {
    /// The sum of the directions asked for.
    pub direction: Vec2,
    /// The pointer's place in the arena.
    pub target: Option<Vec2>,
    /// Fire was pressed since the last tick.
    pub pulled: bool,
    ways_held: [bool; 4],
    key_held: bool,
    button_held: bool,
}

impl Controls {
    pub fn holds_fire(&self) -> bool {
        self.key_held || self.button_held
    }
}

fn gather(
    mut acts: MessageReader<Act>,
    (pointer, viewport, buttons): (Res<Pointer>, Res<Viewport>, Res<ButtonInput<MouseButton>>),
    mut controls: ResMut<Controls>,
) {
    // A key that went down and up within one frame still counts for a tick.
    let mut tapped = [false; 4];
    controls.pulled = false;
    for act in acts.read() {
        match *act {
            Act::Steer(way, down) => {
                controls.ways_held[way as usize] = down;
                tapped[way as usize] |= down;
            }
            Act::FireKey(down) => {
                controls.key_held = down;
                controls.pulled |= down;
            }
            Act::FireButton => (controls.button_held, controls.pulled) = (true, true),
            Act::Nothing => {}
        }
    }
    controls.button_held &= buttons.pressed(MouseButton::Left);
    let ways = (0..DIRECTIONS.len()).filter(|&way| tapped[way] || controls.ways_held[way]);
    controls.direction = ways.map(|way| DIRECTIONS[way]).sum();
    controls.target = pointer.pixel.map(|pixel| viewport.to_world(pixel));
}
