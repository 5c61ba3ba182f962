//! Lets the player walk a finished maze, flood it, solve it and look around.

use bevy::prelude::*;

use super::MazeSystems;
use crate::geometry::maze::Direction;
use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::Overlays;
use crate::scenes::maze::model::camera::MazeCamera;
use crate::scenes::maze::model::making::{Carving, Finished};
use crate::scenes::maze::model::walker::Walker;
use crate::shell::clock::{Pause, Tick};
use crate::shell::power::AtRest;
use crate::shell::ui::panel::FreeArea;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Walk>()
        .add_message::<Toggle>()
        .add_message::<MoveCamera>()
        .add_systems(
            FixedUpdate,
            (
                (toggle, walk, look).chain().in_set(MazeSystems::Play),
                (
                    keep_walking.in_set(Tick::Advance),
                    spread.in_set(Tick::Settle),
                )
                    .run_if(in_state(SCENE)),
            ),
        )
        .add_systems(Update, follow.run_if(in_state(SCENE)));
}

/// An arrow goes down, or comes up.
#[derive(Message)]
pub(super) struct Walk(pub Direction, pub bool);

#[derive(Message, Clone)]
pub(in crate::scenes::maze) enum Toggle {
    Flood,
    Solution,
}

#[derive(Message)]
pub(super) enum MoveCamera {
    Zoom(f32),
    Pan(Vec2),
}

/// Either needs the whole maze, and so ends the animation.
fn toggle(
    mut requests: MessageReader<Toggle>,
    maze: Single<(Entity, &mut Overlays)>,
    mut commands: Commands,
) {
    let (entity, mut overlays) = maze.into_inner();
    for request in requests.read() {
        match request {
            Toggle::Flood => overlays.flood.is_on ^= true,
            Toggle::Solution => overlays.solution.is_on ^= true,
        }
        commands.entity(entity).remove::<Carving>();
    }
}

fn walk(
    mut requests: MessageReader<Walk>,
    maze: Single<(
        &mut Walker,
        &mut MazeCamera,
        Option<&Finished>,
        Has<Carving>,
    )>,
    pause: Res<Pause>,
) {
    let (mut walker, mut camera, finished, is_carving) = maze.into_inner();
    for &Walk(direction, is_down) in requests.read() {
        match finished {
            Some(finished) if is_down && !is_carving && !pause.is_on() => {
                walker.press(direction, &finished.maze);
                camera.return_to_player();
            }
            _ => walker.release(direction),
        }
    }
}

fn look(
    mut requests: MessageReader<MoveCamera>,
    mut camera: Single<&mut MazeCamera>,
    free_area: Res<FreeArea>,
) {
    for request in requests.read() {
        match *request {
            MoveCamera::Zoom(notches) => camera.zoom(notches, free_area.0),
            MoveCamera::Pan(shift_px) => camera.pan(shift_px),
        }
    }
}

fn keep_walking(maze: Single<(&mut Walker, &Finished), Without<Carving>>) {
    let (mut walker, finished) = maze.into_inner();
    walker.advance(&finished.maze);
}

fn spread(mut overlays: Single<&mut Overlays, (With<Finished>, Without<Carving>)>) {
    overlays.advance();
}

/// Runs every frame rather than every tick, so that a fast screen shows smooth motion.
fn follow(
    maze: Single<(
        &mut MazeCamera,
        &Walker,
        &Overlays,
        Has<Finished>,
        Has<Carving>,
    )>,
    free_area: Res<FreeArea>,
    time: Res<Time>,
    mut at_rest: ResMut<AtRest>,
) {
    let (mut camera, walker, overlays, is_finished, is_carving) = maze.into_inner();
    let is_ready = is_finished && !is_carving;
    camera.follow(
        is_ready.then(|| walker.cell()),
        free_area.0,
        time.delta_secs(),
    );
    at_rest.0 = is_ready && !walker.is_on_the_clock() && !overlays.are_spreading();
}
