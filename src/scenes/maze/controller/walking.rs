//! Lets the player walk a carved maze, flood it, solve it and look around.

use bevy::prelude::*;

use super::MazeSystems;
use crate::geometry::maze::Direction;
use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::best_time::{Arrival, BestTime, RevealedMazes};
use crate::scenes::maze::model::camera::MazeCamera;
use crate::scenes::maze::model::carving::{CarvedMaze, Carving};
use crate::scenes::maze::model::walker::Walker;
use crate::scenes::maze::model::{MazeLayout, Overlays};
use crate::shell::clock::{Pause, TICK_S, Tick};
use crate::shell::input::pointer::{Drag, DragPhase};
use crate::shell::power::AtRest;
use crate::shell::seed::Seed;
use crate::shell::storage::Storage;
use crate::shell::ui::panel::FreeArea;

/// A press that moves less than this is a click.
const CLICK_PX: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RevealedMazes>()
        .add_message::<PressArrow>()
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
                    (spread_overlays, arrive).chain().in_set(Tick::Settle),
                )
                    .run_if(in_state(SCENE)),
            ),
        )
        .add_systems(Update, (move_camera, end_frame).run_if(in_state(SCENE)));
}

/// Says that an arrow was pressed (`true`) or released.
#[derive(Message)]
pub(super) struct PressArrow(pub Direction, pub bool);

#[derive(Message, Clone)]
pub(in crate::scenes::maze) enum Toggle {
    Flood,
    Solution,
}

/// Asks to zoom by this many notches of the wheel.
#[derive(Message)]
pub(super) struct Zoom(pub f32);

#[derive(Message)]
pub(super) struct Point(pub Drag);

/// Toggles the flood or the solution. Both need the whole maze, and so end the animation.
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

/// Takes a step for each arrow. During the carving, an arrow ends the animation instead.
fn walk(
    mut requests: MessageReader<PressArrow>,
    maze: Single<(
        Entity,
        &mut Walker,
        &mut MazeCamera,
        Option<&CarvedMaze>,
        Has<Carving>,
    )>,
    pause: Res<Pause>,
    mut commands: Commands,
) {
    let (entity, mut walker, mut camera, carved, is_carving) = maze.into_inner();
    for &PressArrow(direction, is_down) in requests.read() {
        match carved {
            _ if !is_down || pause.is_on() => walker.release(direction),
            Some(carved) if !is_carving => {
                walker.press(direction, &carved.maze);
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

/// Pans the view on a drag, and walks on a click.
fn point(
    mut requests: MessageReader<Point>,
    maze: Single<(
        &mut Walker,
        &mut MazeCamera,
        Option<&CarvedMaze>,
        Has<Carving>,
    )>,
    free_area: Res<FreeArea>,
    pause: Res<Pause>,
    mut moved_px: Local<f32>,
) {
    let (mut walker, mut camera, carved, is_carving) = maze.into_inner();
    for &Point(Drag { phase, from, to }) in requests.read() {
        if phase == DragPhase::Start {
            *moved_px = 0.0;
        }
        *moved_px += from.pixel.distance(to.pixel);
        camera.pan(to.world - from.world);
        let is_click = phase == DragPhase::End && *moved_px < CLICK_PX;
        if let Some(carved) = carved.filter(|_| is_click && !is_carving && !pause.is_on()) {
            let steps = walker.steps();
            walker.go_to(camera.place_at(free_area.0, to.world), &carved.maze);
            if walker.steps() > steps {
                camera.return_to_player();
            }
        }
    }
}

fn arrive(
    maze: Single<(Entity, &Walker, &mut BestTime), Without<Arrival>>,
    seed: Res<Seed>,
    mut revealed: ResMut<RevealedMazes>,
    storage: Res<Storage>,
    mut commands: Commands,
) {
    let (entity, walker, mut best) = maze.into_inner();
    if walker.has_solved() {
        let counts = walker.steps() > 0 && !revealed.contains(&best, *seed);
        // The trail now shows the solution, so a second walk of this maze sets no record.
        revealed.insert(&best, *seed);
        commands.entity(entity).insert(Arrival {
            counts,
            is_new_best: counts && best.record(walker.seconds(), &storage),
            seconds_ago: 0.0,
        });
    }
}

fn celebrate(mut arrival: Single<&mut Arrival>) {
    arrival.seconds_ago += TICK_S;
}

fn keep_walking(maze: Single<(&mut Walker, &CarvedMaze), Without<Carving>>) {
    let (mut walker, carved) = maze.into_inner();
    walker.advance(&carved.maze);
}

fn end_frame(mut walker: Single<&mut Walker>) {
    walker.end_frame();
}

fn spread_overlays(
    maze: Single<(&mut Overlays, &BestTime), (With<CarvedMaze>, Without<Carving>)>,
    seed: Res<Seed>,
    mut revealed: ResMut<RevealedMazes>,
) {
    let (mut overlays, best) = maze.into_inner();
    overlays.advance();
    if overlays.show_the_way() {
        revealed.insert(best, *seed);
    }
}

/// Moves the camera. This runs every frame and not every tick, so that it is smooth on any screen.
fn move_camera(
    maze: Single<(
        &mut MazeCamera,
        &Walker,
        &Overlays,
        &MazeLayout,
        Option<&Arrival>,
        Has<CarvedMaze>,
        Has<Carving>,
    )>,
    free_area: Res<FreeArea>,
    time: Res<Time>,
    mut at_rest: ResMut<AtRest>,
) {
    let (mut camera, walker, overlays, layout, arrival, has_maze, is_carving) = maze.into_inner();
    let is_ready = has_maze && !is_carving;
    camera.follow(
        is_ready.then(|| layout.tiling().centre(walker.cell())),
        free_area.0,
        time.delta_secs(),
    );
    at_rest.0 = is_ready
        && !walker.is_on_the_clock()
        && !overlays.are_spreading()
        && !arrival.is_some_and(Arrival::is_celebrated);
}
