//! Lets the player launch moons.

use bevy::prelude::*;

use super::SCENE;
use super::model::Moon;
use crate::shell::clock::{Tick, Ticks};
use crate::shell::input::{Action, AddBindings, Binding, Input};

const ORBIT_RADIUS: f32 = 200.0;

pub(super) const LAUNCH: Action = Action::new("launch", "launch a moon", &[Input::Char('l')]);

pub(super) fn plugin(app: &mut App) {
    let launch = launch_moons.in_set(Tick::Act).run_if(in_state(SCENE));
    app.add_message::<LaunchMoon>()
        .bind(SCENE, [Binding::new(LAUNCH, LaunchMoon).hint()])
        .add_systems(FixedUpdate, launch);
}

#[derive(Message, Clone)]
struct LaunchMoon;

fn launch_moons(mut asked: MessageReader<LaunchMoon>, ticks: Res<Ticks>, mut commands: Commands) {
    for _ in asked.read() {
        let at = Vec2::from_angle(ticks.0 as f32) * ORBIT_RADIUS;
        commands.spawn((Moon(at), DespawnOnExit(SCENE)));
    }
}
