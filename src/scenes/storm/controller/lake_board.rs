//! Lays the Life board on the lake, and lets bolts that strike the water seed it.

use bevy::prelude::*;

use super::StormSystems;
use crate::scenes::life::{Action, BoardCamera, Edit, LifeBoard, Playback, ShowBoard, Shown};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::bolt::{Hit, Struck};
use crate::scenes::storm::model::terrain::Lake;
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::pointer::Button;
use crate::shell::viewport::Viewport;

/// The side of a cell in world units. A pattern too big for the lake has smaller ones.
const CELL_SIDE: f32 = 9.0;
/// The least that still reads as Life.
const SMALLEST_CELL_SIDE: f32 = 4.0;
/// A pattern is fitted into this share of the water, clear of the shore.
const ROOM_SHARE: f32 = 0.8;
/// Sparks land at least this far within the water, so that all of them show.
const SPARK_MARGIN: f32 = 3.5 * CELL_SIDE;

pub(super) fn plugin(app: &mut App) {
    let is_on = |world: &World| world.resource::<LakeBoard>().is_on;
    let playback = |key, words, it| Binding::key(key, words, Action::Playback(it)).when(is_on);
    app.init_resource::<LakeBoard>()
        .add_message::<ToggleBoard>()
        .bind(
            SCENE,
            [
                Binding::key('l', "Life on the lake", ToggleBoard).hint(),
                Binding::drag(Button::ShiftLeft, "draw on the lake", Action::draw)
                    .hint()
                    .when(is_on),
                playback('k', "run or pause Life", Playback::RunOrPause).hint(),
                playback('n', "step Life", Playback::Step).repeating(),
            ],
        )
        .add_systems(OnExit(SCENE), take_off_the_lake)
        // Before the tick, so that its actions find the board in place.
        .add_systems(
            FixedPreUpdate,
            (toggle, open_dropped_file, lay_on_the_lake)
                .chain()
                .run_if(in_state(SCENE)),
        )
        .add_systems(FixedUpdate, seed_where_struck.in_set(StormSystems::React));
}

/// Whether the board lies on the lake. That is remembered while another scene runs.
#[derive(Resource, Default)]
pub(crate) struct LakeBoard {
    is_on: bool,
    /// The side of a cell, once the lake has chosen how to show the present pattern.
    cell_side: Option<f32>,
    /// The lineage of that pattern, which tells when another has taken its place.
    lineage: u64,
}

impl LakeBoard {
    pub const ON: Self = Self {
        is_on: true,
        cell_side: None,
        lineage: 0,
    };
}

#[derive(Message, Clone)]
struct ToggleBoard;

fn toggle(
    mut requests: MessageReader<ToggleBoard>,
    mut lake_board: ResMut<LakeBoard>,
    mut actions: MessageWriter<Action>,
) {
    for _ in requests.read() {
        lake_board.is_on ^= true;
        if lake_board.is_on {
            actions.write(Action::Playback(Playback::Run));
        }
    }
}

fn open_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut lake_board: ResMut<LakeBoard>,
    mut actions: MessageWriter<Action>,
) {
    for action in drops.read().filter_map(Action::open_dropped) {
        lake_board.is_on = true;
        actions.write(action);
    }
}

/// Keeps the camera on the water, whatever the window does.
fn lay_on_the_lake(
    board: Single<(&LifeBoard, Option<&BoardCamera>, Has<Shown>)>,
    (lake, viewport): (Single<&Lake>, Res<Viewport>),
    mut lake_board: ResMut<LakeBoard>,
    mut commands: Commands,
) {
    let (board, last_camera, is_shown) = *board;
    if !lake_board.is_on {
        if is_shown {
            commands.trigger(ShowBoard(None));
        }
        return;
    }
    let area = water_in_window(&lake, &viewport);
    let units_per_pixel = f64::from(viewport.units_per_pixel());
    let mut camera = last_camera.copied().unwrap_or(BoardCamera::new(area, 1.0));
    camera.area = area;
    let lineage = board.stamp().lineage;
    match lake_board
        .cell_side
        .filter(|_| lineage == lake_board.lineage)
    {
        Some(side) => camera.set_cell_px(f64::from(side) / units_per_pixel),
        None => {
            camera = first_look(board, camera, units_per_pixel);
            lake_board.cell_side = Some((camera.cell_px() * units_per_pixel) as f32);
            lake_board.lineage = lineage;
            commands.write_message(Action::Playback(Playback::SlowDown));
        }
    }
    if last_camera != Some(&camera) || !is_shown {
        commands.trigger(ShowBoard(Some(camera)));
    }
}

/// In pixels, from one side of the window to the other.
fn water_in_window(lake: &Lake, viewport: &Viewport) -> Rect {
    let (water, visible) = (lake.open_water, viewport.visible());
    Rect::from_corners(
        viewport.to_pixel(vec2(visible.min.x, water.max.y)),
        viewport.to_pixel(vec2(visible.max.x, water.min.y)),
    )
}

/// The whole pattern if its cells can be told apart, or else a part of it where something lives.
fn first_look(board: &LifeBoard, mut last: BoardCamera, units_per_pixel: f64) -> BoardCamera {
    let [smallest, usual] =
        [SMALLEST_CELL_SIDE, CELL_SIDE].map(|side| f64::from(side) / units_per_pixel);
    last.set_cell_px(usual);
    let Some(bounds) = board.universe().bounds() else {
        return last;
    };
    let mut middle = last;
    middle.centre_on(bounds);
    let mut whole = middle;
    whole.set_cell_px(BoardCamera::fitting(bounds, last.area.size() * ROOM_SHARE).min(usual));
    let shows_life =
        |camera: &BoardCamera| board.universe().cells_in(camera.visible(), 0).is_none();
    let part = [last, middle].into_iter().find(shows_life);
    part.filter(|_| whole.cell_px() < smallest).unwrap_or(whole)
}

fn seed_where_struck(
    mut strikes: MessageReader<Struck>,
    camera: Single<&BoardCamera>,
    (lake, lake_board, viewport): (Single<&Lake>, Res<LakeBoard>, Res<Viewport>),
    mut commands: Commands,
) {
    let deep = lake.open_water.inflate(-SPARK_MARGIN);
    for Struck { target, .. } in strikes.read() {
        if target.hit == Hit::Water && lake_board.is_on {
            let at = target.at.with_y(target.at.y.clamp(deep.min.y, deep.max.y));
            commands.trigger(Edit::Spark(camera.cell_at(viewport.to_pixel(at))));
        }
    }
}

fn take_off_the_lake(mut lake_board: ResMut<LakeBoard>, mut commands: Commands) {
    lake_board.cell_side = None;
    commands.trigger(ShowBoard(None));
}
