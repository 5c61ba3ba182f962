//! Starts each maze, and carves it at the chosen speed.

use bevy::prelude::*;

use super::MazeSystems;
use super::pictures::save_frame;
use crate::export::maze::{MazeConfig, Shape};
use crate::geometry::maze::{Algorithm, Size, Tiling};
use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::camera::MazeCamera;
use crate::scenes::maze::model::finish::BestTime;
use crate::scenes::maze::model::making::{Carving, Making};
use crate::scenes::maze::model::walker::Walker;
use crate::scenes::maze::model::{MazeLayout, Overlays, Setup};
use crate::shell::clock::Tick;
use crate::shell::job::Jobs;
use crate::shell::notice::Notice;
use crate::shell::seed::Seed;
use crate::shell::storage::Storage;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChangeMaze>()
        .add_message::<ChangeSpeed>()
        .add_message::<Skip>()
        .add_systems(OnEnter(SCENE), spawn_maze)
        .add_systems(
            FixedUpdate,
            (
                (change_speed, skip, change_maze, collect)
                    .chain()
                    .in_set(MazeSystems::Make),
                carve.in_set(Tick::Advance).run_if(in_state(SCENE)),
            ),
        );
}

#[derive(Message, Clone)]
pub(in crate::scenes::maze) enum ChangeMaze {
    NextSeed,
    NextAlgorithm,
    Algorithm(Algorithm),
    Size(Size),
    NextTiling,
    Tiling(Tiling),
    /// With a size that suits it.
    Shape(Option<Shape>),
    /// With the next seed.
    Bigger,
    /// Gives up on a large maze, for one of the usual size.
    Cancel,
}

#[derive(Message, Clone)]
pub(in crate::scenes::maze) enum ChangeSpeed {
    Times(f64),
    StepsPerSecond(f64),
}

/// Ends the animation.
#[derive(Message, Clone)]
pub(in crate::scenes::maze) struct Skip;

fn spawn_maze(
    (setup, seed, storage): (Res<Setup>, Res<Seed>, Res<Storage>),
    jobs: Res<Jobs>,
    mut commands: Commands,
) {
    let layout = setup.layout();
    let mut overlays = Overlays::default();
    overlays.solution.is_on = setup.show_solution;
    let mut maze = commands.spawn((
        Name::new("Maze"),
        Making::start(setup.algorithm, &layout, seed.0, &jobs),
        Walker::new(layout.start()),
        MazeCamera::new(&layout),
        BestTime::read(&setup, layout.cell_count(), &storage),
        MazeLayout(layout.clone()),
        overlays,
        DespawnOnExit(SCENE),
    ));
    if let Some(carving) = Carving::if_worth_watching(setup.algorithm, &layout, seed.0) {
        maze.insert(carving);
    }
}

fn change_maze(
    mut requests: MessageReader<ChangeMaze>,
    maze: Single<Entity, With<Walker>>,
    mut setup: ResMut<Setup>,
    mut seed: ResMut<Seed>,
    mut commands: Commands,
) {
    if requests.is_empty() {
        return;
    }
    for request in requests.read() {
        match *request {
            ChangeMaze::NextSeed => *seed = seed.next(),
            ChangeMaze::NextAlgorithm => setup.algorithm = after(setup.algorithm, Algorithm::ALL),
            ChangeMaze::NextTiling => {
                let next = after(setup.tiling, Tiling::ALL);
                setup.set_tiling(next);
            }
            ChangeMaze::Tiling(tiling) => setup.set_tiling(tiling),
            ChangeMaze::Shape(ref shape) => setup.set_shape(shape.clone()),
            ChangeMaze::Bigger => {
                setup.size = setup.bigger_size().unwrap_or(setup.size);
                *seed = seed.next();
            }
            ChangeMaze::Algorithm(algorithm) => setup.algorithm = algorithm,
            ChangeMaze::Size(size) => setup.set_size(size),
            ChangeMaze::Cancel => setup.size = MazeConfig::default().size,
        }
    }
    setup.keep_within_limit();
    commands.entity(*maze).despawn();
    commands.run_system_cached(spawn_maze);
}

fn after<T: Copy + PartialEq, const N: usize>(this: T, all: [T; N]) -> T {
    let mut rest = all.into_iter().skip_while(|&one| one != this);
    rest.nth(1).unwrap_or(all[0])
}

fn change_speed(mut requests: MessageReader<ChangeSpeed>, mut setup: ResMut<Setup>) {
    for request in requests.read() {
        let speed = match *request {
            ChangeSpeed::Times(factor) => setup.speed() * factor,
            ChangeSpeed::StepsPerSecond(speed) => speed,
        };
        setup.set_speed(speed);
    }
}

fn skip(
    mut requests: MessageReader<Skip>,
    maze: Single<Entity, With<Walker>>,
    mut commands: Commands,
) {
    if requests.read().count() > 0 {
        commands.entity(*maze).remove::<Carving>();
    }
}

fn collect(maze: Single<(Entity, &mut Making)>, mut commands: Commands) {
    let (entity, mut making) = maze.into_inner();
    if let Some(finished) = making.poll() {
        commands.entity(entity).remove::<Making>().insert(finished);
    }
}

fn carve(
    maze: Single<(Entity, &mut Carving)>,
    mut setup: ResMut<Setup>,
    seed: Res<Seed>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let (entity, mut carving) = maze.into_inner();
    if carving.advance(&setup)
        && setup.save_frames
        && let Err(error) = save_frame(&carving, &setup, seed.0)
    {
        setup.save_frames = false;
        notices.write(Notice::problem(format!(
            "No more frames are saved: {error:#}"
        )));
    }
    if carving.carver.is_done() {
        commands.entity(entity).remove::<Carving>();
    }
}
