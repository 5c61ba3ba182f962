//! Starts each maze, and carves it at the chosen speed.

use bevy::prelude::*;

use super::MazeSystems;
use super::pictures::save_frame;
use crate::export::maze::{MazeConfig, Shape};
use crate::geometry::maze::{Algorithm, Size, Tiling};
use crate::scenes::maze::SCENE;
use crate::scenes::maze::model::best_time::BestTime;
use crate::scenes::maze::model::camera::MazeCamera;
use crate::scenes::maze::model::carving::{Carving, CarvingJob};
use crate::scenes::maze::model::suspended::{MazeToSuspend, SuspendedMaze};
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
        .add_systems(OnExit(SCENE), suspend_maze)
        .add_systems(
            FixedUpdate,
            (
                (change_speed, skip, change_maze, poll_carving_job)
                    .chain()
                    .in_set(MazeSystems::Make),
                carve.in_set(Tick::Advance).run_if(in_state(SCENE)),
            ),
        );
}

/// Asks for another maze. Choosing what is already chosen keeps the maze and the walk.
#[derive(Message, Clone)]
pub(in crate::scenes::maze) enum ChangeMaze {
    NextSeed,
    NextAlgorithm,
    Algorithm(Algorithm),
    Size(Size),
    NextTiling,
    Tiling(Tiling),
    /// Changes the shape, and takes a size that suits it.
    Shape(Option<Shape>),
    /// Takes a larger size and the next seed.
    Bigger,
}

#[derive(Message, Clone)]
pub(in crate::scenes::maze) enum ChangeSpeed {
    Times(f64),
    StepsPerSecond(f64),
}

/// Asks to end the animation of the carving.
#[derive(Message, Clone)]
pub(in crate::scenes::maze) struct Skip;

/// Starts a new maze, or brings back the suspended one.
fn spawn_maze(
    setup: Res<Setup>,
    suspended: Option<Res<SuspendedMaze>>,
    storage: Res<Storage>,
    jobs: Res<Jobs>,
    mut seed: ResMut<Seed>,
    mut commands: Commands,
) {
    commands.remove_resource::<SuspendedMaze>();
    if let Some(suspended) = &suspended {
        *seed = Seed(suspended.seed);
    }
    let layout = setup.layout();
    let mut overlays = Overlays::default();
    overlays.solution.is_on = setup.show_solution;
    let mut maze = commands.spawn((
        Name::new("Maze"),
        CarvingJob::start(setup.algorithm, &layout, seed.0, &jobs),
        Walker::new(layout.start()),
        MazeCamera::new(&layout),
        BestTime::read(&setup, layout.cell_count(), &storage),
        MazeLayout(layout.clone()),
        overlays,
        DespawnOnExit(SCENE),
    ));
    if let Some(suspended) = suspended.filter(|it| !it.was_being_carved) {
        maze.insert((
            Walker::resume(&layout, &suspended.walk),
            suspended.overlays.clone(),
        ));
        if let Some(arrival) = &suspended.arrival {
            maze.insert(arrival.clone());
        }
    } else if let Some(carving) = Carving::if_worth_watching(setup.algorithm, &layout, seed.0) {
        maze.insert(carving);
    }
}

fn suspend_maze(maze: Single<MazeToSuspend>, seed: Res<Seed>, mut commands: Commands) {
    commands.insert_resource(maze.suspend(*seed));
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
    let (old_setup, old_seed) = (setup.0.clone(), *seed);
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
        }
    }
    setup.keep_within_limit();
    if setup.0 != old_setup || *seed != old_seed {
        commands.entity(*maze).despawn();
        commands.run_system_cached(spawn_maze);
    }
}

/// Returns the item that follows `this` in `all`, or the first after the last.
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

/// Takes the job's result. If the player cancels the job, a maze of the default size follows.
fn poll_carving_job(
    maze: Single<(Entity, &mut CarvingJob, Has<Carving>)>,
    jobs: Res<Jobs>,
    mut setup: ResMut<Setup>,
    mut commands: Commands,
) {
    let (entity, mut job, is_animated) = maze.into_inner();
    if job.is_cancelled() {
        setup.size = MazeConfig::default().size;
        commands.entity(entity).despawn();
        commands.run_system_cached(spawn_maze);
    } else if let Some(Ok(carved)) = job.poll() {
        commands
            .entity(entity)
            .remove::<CarvingJob>()
            .insert(carved);
    } else if !is_animated {
        jobs.show(&mut job, "Carving");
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
