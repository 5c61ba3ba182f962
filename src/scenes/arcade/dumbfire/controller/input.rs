//! The keys, the pointer and the sticks, gathered into what the player wants of the next tick.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::NewRound;
use super::sticks::Sticks;
use crate::scenes::arcade::dumbfire::SCENE;
use crate::scenes::arcade::dumbfire::model::{Body, Phase, Player, Round};
use crate::shell::clock::{Pause, Tick, TogglePause};
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::keys::Arrow;
use crate::shell::input::pointer::{Button, Pointer};
use crate::shell::input::touch::{Fingers, UsesTouch};
use crate::shell::viewport::Viewport;

pub(super) fn plugin(app: &mut App) {
    let is_live =
        |world: &World| !world.resource::<Pause>().is_on() && !world.resource::<Round>().is_over();
    let is_waiting = |world: &World| world.resource::<Round>().phase != Phase::Playing;
    let letters = [
        Binding::held(KeyCode::KeyW, "move", |down| Steer(Arrow::Up, down)),
        Binding::held(KeyCode::KeyA, "move", |down| Steer(Arrow::Left, down)),
        Binding::held(KeyCode::KeyS, "move", |down| Steer(Arrow::Down, down)),
        Binding::held(KeyCode::KeyD, "move", |down| Steer(Arrow::Right, down)),
    ];
    let arrows = Binding::held_arrows("move too", Steer);
    let triggers = [
        Binding::held(KeyCode::Space, "fire", Fire::Key),
        Binding::click(Button::Left, "fire", |_| Fire::Button),
    ];
    let start = Binding::key(Key::Enter, "start", NewRound(None));
    let taps = [
        Binding::click(Button::Left, "", |_| TogglePause)
            .when(|world| world.resource::<UsesTouch>().0 && world.resource::<Pause>().by_player),
        Binding::click(Button::Left, "", |_| NewRound(None)).when(|world| {
            world.resource::<UsesTouch>().0 && world.resource::<Round>().phase == Phase::StartScreen
        }),
    ];
    // Q lies beside W and A, so it must not quit in the thick of it.
    let guard = Binding::key('q', "", Ignore);
    app.add_message::<Steer>()
        .add_message::<Fire>()
        .add_message::<Ignore>()
        .bind(SCENE, [start.hint().when(is_waiting)])
        .bind(SCENE, taps)
        .bind(SCENE, letters.map(|row| row.hint().when(is_live)))
        .bind(SCENE, arrows.map(|row| row.when(is_live)))
        .bind(SCENE, triggers.map(|row| row.hint().when(is_live)))
        .bind(SCENE, [guard.when(is_live)])
        .add_systems(OnEnter(SCENE), |mut commands: Commands| {
            commands.insert_resource(Controls::default())
        })
        .add_systems(
            FixedUpdate,
            (
                steer,
                aim,
                pull_trigger,
                follow_sticks.run_if(resource_equals(UsesTouch(true))),
            )
                .chain()
                .in_set(Tick::Act)
                .run_if(in_state(SCENE)),
        );
}

/// A key for this direction goes down, or comes up.
#[derive(Message)]
struct Steer(Arrow, bool);

#[derive(Message)]
enum Fire {
    /// It goes down, or comes up.
    Key(bool),
    Button,
}

/// Sent by a key that must do nothing for now.
#[derive(Message, Clone)]
struct Ignore;

#[derive(Resource, Default)]
pub(super) struct Controls {
    /// The sum of the directions asked for.
    pub direction: Vec2,
    /// The pointer's place in the arena.
    pub target: Option<Vec2>,
    /// Fire was pressed since the last tick.
    pub pulled: bool,
    /// By [`Arrow`].
    ways_held: [bool; 4],
    key_held: bool,
    button_held: bool,
    stick_held: bool,
}

impl Controls {
    pub fn holds_fire(&self) -> bool {
        self.key_held || self.button_held || self.stick_held
    }
}

fn steer(mut keys: MessageReader<Steer>, mut controls: ResMut<Controls>) {
    // A key that went down and up within one frame still counts for a tick.
    let mut tapped = [false; 4];
    for &Steer(way, is_down) in keys.read() {
        controls.ways_held[way as usize] = is_down;
        tapped[way as usize] |= is_down;
    }
    let is_wanted = |&way: &Arrow| tapped[way as usize] || controls.ways_held[way as usize];
    let step: IVec2 = Arrow::ALL
        .into_iter()
        .filter(is_wanted)
        .map(Arrow::step)
        .sum();
    // The arena's y is up.
    controls.direction = step.with_y(-step.y).as_vec2();
}

fn aim(pointer: Res<Pointer>, viewport: Res<Viewport>, mut controls: ResMut<Controls>) {
    controls.target = pointer.pixel.map(|pixel| viewport.to_world(pixel));
}

fn pull_trigger(
    mut triggers: MessageReader<Fire>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut controls: ResMut<Controls>,
) {
    controls.pulled = false;
    for trigger in triggers.read() {
        match *trigger {
            Fire::Key(is_down) => {
                controls.key_held = is_down;
                controls.pulled |= is_down;
            }
            Fire::Button => (controls.button_held, controls.pulled) = (true, true),
        }
    }
    controls.button_held &= buttons.pressed(MouseButton::Left);
}

fn follow_sticks(
    (fingers, viewport): (Res<Fingers>, Res<Viewport>),
    player: Single<&Body, With<Player>>,
    mut controls: ResMut<Controls>,
) {
    let sticks = Sticks::of(&fingers, viewport.window());
    controls.direction = sticks.direction().unwrap_or(controls.direction);
    controls.target = sticks.aim().map(|aim| player.at + aim);
    let was_held = std::mem::replace(&mut controls.stick_held, sticks.aim().is_some());
    controls.pulled |= controls.stick_held && !was_held;
}
