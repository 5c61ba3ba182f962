//! Lets the player walk a finished maze, flood it, solve it and look around.

use bevy::prelude::*;

use super::MazeSystems;
use crate::geometry::maze::Direction;
use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::camera::MazeCamera;
use crate::scenes::maze::model::finish::{BestTime, Finish};
use crate::scenes::maze::model::making::{Carving, Finished};
use crate::scenes::maze::model::walker::Walker;
use crate::scenes::maze::model::{MazeLayout, Overlays};
use crate::shell::clock::{Pause, TICK_S, Tick};
use crate::shell::input::pointer::{Drag, DragPhase};
use crate::shell::power::AtRest;
use crate::shell::storage::Storage;
use crate::shell::ui::panel::FreeArea;

/// A press that moves less than this is a click.
const CLICK_PX: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Walk>()
        .add_message::<Toggle>()
        .add_message::<Zoom>()
        .add_message::<Point>()
        .add_systems(
            FixedUpdate,
            (
                (toggle, walk, zoom, point)
                    .chain()
                    .in_set(MazeSystems::Play),
                (
                    (keep_walking, celebrate).in_set(Tick::Advance),
                    (spread, finish).chain().in_set(Tick::Settle),
                )
                    .run_if(in_state(SCENE)),
            ),
        )
        .add_systems(Update, (follow, end_frame).run_if(in_state(SCENE)));
}

/// An arrow goes down, or comes up.
#[derive(Message)]
pub(super) struct Walk(pub Direction, pub bool);

#[derive(Message, Clone)]
pub(in crate::scenes::maze) enum Toggle {
    Flood,
    Solution,
}

/// In notches.
#[derive(Message)]
pub(super) struct Zoom(pub f32);

#[derive(Message)]
pub(super) struct Point(pub Drag);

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

/// An arrow during the carving ends it, for whoever wants only to walk.
fn walk(
    mut requests: MessageReader<Walk>,
    maze: Single<(
        Entity,
        &mut Walker,
        &mut MazeCamera,
        Option<&Finished>,
        Has<Carving>,
    )>,
    pause: Res<Pause>,
    mut commands: Commands,
) {
    let (entity, mut walker, mut camera, finished, is_carving) = maze.into_inner();
    for &Walk(direction, is_down) in requests.read() {
        match finished {
            _ if !is_down || pause.is_on() => walker.release(direction),
            Some(finished) if !is_carving => {
                walker.press(direction, &finished.maze);
                camera.return_to_player();
            }
            _ => _ = commands.entity(entity).remove::<Carving>(),
        }
    }
}

fn zoom(
    mut requests: MessageReader<Zoom>,
    mut camera: Single<&mut MazeCamera>,
    free_area: Res<FreeArea>,
) {
    for &Zoom(notches) in requests.read() {
        camera.zoom(notches, free_area.0);
    }
}

/// A drag looks around, and a click walks.
fn point(
    mut requests: MessageReader<Point>,
    maze: Single<(
        &mut Walker,
        &mut MazeCamera,
        Option<&Finished>,
        Has<Carving>,
    )>,
    (free_area, pause): (Res<FreeArea>, Res<Pause>),
    mut moved_px: Local<f32>,
) {
    let (mut walker, mut camera, finished, is_carving) = maze.into_inner();
    for &Point(Drag { phase, from, to }) in requests.read() {
        if phase == DragPhase::Start {
            *moved_px = 0.0;
        }
        *moved_px += from.pixel.distance(to.pixel);
        camera.pan(to.world - from.world);
        let is_click = phase == DragPhase::End && *moved_px < CLICK_PX;
        if let Some(finished) = finished.filter(|_| is_click && !is_carving && !pause.is_on()) {
            let steps = walker.steps();
            walker.go_to(camera.place_at(free_area.0, to.world), &finished.maze);
            if walker.steps() > steps {
                camera.return_to_player();
            }
        }
    }
}

fn finish(
    maze: Single<(Entity, &Walker, &Overlays, &mut BestTime), Without<Finish>>,
    storage: Res<Storage>,
    mut commands: Commands,
) {
    let (entity, walker, overlays, mut best) = maze.into_inner();
    if walker.has_solved() {
        let counts = walker.steps() > 0 && !overlays.have_helped;
        commands.entity(entity).insert(Finish {
            counts,
            is_new_best: counts && best.record(walker.seconds(), &storage),
            seconds_ago: 0.0,
        });
    }
}

fn celebrate(mut finish: Single<&mut Finish>) {
    finish.seconds_ago += TICK_S;
}

fn keep_walking(maze: Single<(&mut Walker, &Finished), Without<Carving>>) {
    let (mut walker, finished) = maze.into_inner();
    walker.advance(&finished.maze);
}

fn end_frame(mut walker: Single<&mut Walker>) {
    walker.end_frame();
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
        &MazeLayout,
        Option<&Finish>,
        Has<Finished>,
        Has<Carving>,
    )>,
    free_area: Res<FreeArea>,
    time: Res<Time>,
    mut at_rest: ResMut<AtRest>,
) {
    let (mut camera, walker, overlays, layout, finish, is_finished, is_carving) = maze.into_inner();
    let is_ready = is_finished && !is_carving;
    camera.follow(
        is_ready.then(|| layout.tiling().centre(walker.cell())),
        free_area.0,
        time.delta_secs(),
    );
    at_rest.0 = is_ready
        && !walker.is_on_the_clock()
        && !overlays.are_spreading()
        && !finish.is_some_and(Finish::is_celebrated);
}
