//! Lays the Life board on the water or the plain, and lets the bolts that strike there seed it.

use bevy::prelude::*;

use super::StormSystems;
use super::actions::{DRAW_LIFE, RUN_LIFE, STEP_LIFE, TOGGLE_LIFE};
use super::files::dropped_landscape;
use crate::scenes::life::{BoardCamera, BoardRequest, Edit, LifeBoard, Playback, ShowBoard, Shown};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::board_plane::{BoardPlane, CELL_SIDE};
use crate::scenes::storm::model::bolt::{Hit, Struck};
use crate::scenes::storm::model::land::{Landscape, Water};
use crate::scenes::storm::model::terrain::{Shore, Terrain};
use crate::shell::input::pointer::Drag;
use crate::shell::input::{AddBindings, Binding};
use crate::shell::viewport::Viewport;

/// A pattern too big for the lake has smaller cells. This is the least that still reads as Life.
const SMALLEST_CELL_SIDE: f32 = 4.0;
/// A pattern is fitted into this share of the water, clear of the shore.
const ROOM_SHARE: f32 = 0.8;
/// Sparks land at least this far within the board, so that all of them show.
const SPARK_MARGIN: f32 = 3.5 * CELL_SIDE;

pub(super) fn plugin(app: &mut App) {
    let is_on = |world: &World| world.resource::<LakeBoard>().is_on;
    let playback = |action, it| Binding::new(action, BoardRequest::Playback(it)).when(is_on);
    app.init_resource::<LakeBoard>()
        .add_message::<ToggleBoard>()
        .add_message::<Draw>()
        .bind(
            SCENE,
            [
                Binding::new(TOGGLE_LIFE, ToggleBoard).hint(),
                Binding::drag(DRAW_LIFE, Draw).hint().when(is_on),
                playback(RUN_LIFE, Playback::RunOrPause).hint(),
                playback(STEP_LIFE, Playback::Step).repeating(),
            ],
        )
        .add_systems(OnExit(SCENE), take_off_the_lake)
        // Before the tick, so that its actions find the board in place.
        .add_systems(
            FixedPreUpdate,
            (toggle, open_dropped_file, lay_on_the_lake, draw)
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
pub(crate) struct ToggleBoard;

#[derive(Message)]
pub(crate) struct Draw(pub Drag);

fn toggle(
    mut requests: MessageReader<ToggleBoard>,
    mut lake_board: ResMut<LakeBoard>,
    mut actions: MessageWriter<BoardRequest>,
) {
    for _ in requests.read() {
        lake_board.is_on ^= true;
        if lake_board.is_on {
            actions.write(BoardRequest::Playback(Playback::Run));
        }
    }
}

fn open_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut lake_board: ResMut<LakeBoard>,
    mut actions: MessageWriter<BoardRequest>,
) {
    let patterns = drops
        .read()
        .filter(|drop| dropped_landscape(drop).is_none());
    for drop in patterns {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            lake_board.is_on = true;
            actions.write(BoardRequest::open(path_buf));
        }
    }
}

/// Keeps the camera on the water, whatever the window does.
fn lay_on_the_lake(
    board: Single<(&LifeBoard, Option<&BoardCamera>, Has<Shown>)>,
    landscape: Res<Landscape>,
    ground: Single<&Terrain, With<Shore>>,
    viewport: Res<Viewport>,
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
    let plane = BoardPlane::new(&landscape, &ground, &viewport);
    commands.insert_resource(plane);
    let area = plane.flat;
    let mut camera = last_camera.copied().unwrap_or(BoardCamera::new(area, 1.0));
    camera.area = area;
    let lineage = board.changes().breaks;
    match lake_board
        .cell_side
        .filter(|_| lineage == lake_board.lineage)
    {
        Some(side) => camera.set_cell_px(plane.cell_px(side)),
        None => {
            camera = first_look(board, camera, plane);
            lake_board.cell_side = Some((camera.cell_px() / plane.cell_px(1.0)) as f32);
            lake_board.lineage = lineage;
            commands.write_message(BoardRequest::Playback(Playback::SlowDown));
        }
    }
    if last_camera != Some(&camera) || !is_shown {
        commands.trigger(ShowBoard(Some(camera)));
    }
}

fn draw(
    mut strokes: MessageReader<Draw>,
    plane: If<Res<BoardPlane>>,
    mut actions: MessageWriter<BoardRequest>,
) {
    for &Draw(mut drag) in strokes.read() {
        for point in [&mut drag.from, &mut drag.to] {
            point.pixel = plane.to_flat(point.world);
        }
        actions.write(BoardRequest::draw(drag));
    }
}

/// The whole pattern if its cells can be told apart, or else a part of it where something lives.
fn first_look(board: &LifeBoard, mut last: BoardCamera, plane: BoardPlane) -> BoardCamera {
    let [smallest, usual] = [SMALLEST_CELL_SIDE, CELL_SIDE].map(|side| plane.cell_px(side));
    last.set_cell_px(usual);
    let Some(bounds) = board.universe().bounds() else {
        return last;
    };
    let mut middle = last;
    middle.centre_on(bounds);
    let mut whole = middle;
    whole.set_cell_px(
        whole
            .cell_px_to_fit(bounds, plane.room() * ROOM_SHARE)
            .min(usual),
    );
    let shows_life =
        |camera: &BoardCamera| board.universe().cells_in(camera.visible(), 0).is_none();
    let part = [last, middle].into_iter().find(shows_life);
    part.filter(|_| whole.cell_px() < smallest).unwrap_or(whole)
}

fn seed_where_struck(
    mut strikes: MessageReader<Struck>,
    camera: Option<Single<&BoardCamera, With<Shown>>>,
    plane: Option<Res<BoardPlane>>,
    landscape: Res<Landscape>,
    terrains: Query<&Terrain>,
    mut commands: Commands,
) {
    let is_plain =
        |at: Vec2| at.y < landscape.horizon() && !terrains.iter().any(|it| it.covers(at));
    for Struck { target, .. } in strikes.read() {
        let is_dry_board = landscape.water == Water::Dry && target.hit == Hit::Ground;
        if let (Some(camera), Some(plane)) = (&camera, &plane)
            && (target.hit == Hit::Water || (is_dry_board && is_plain(target.at)))
        {
            let deep = plane.flat.inflate(-plane.cell_px(SPARK_MARGIN) as f32);
            let at = plane.to_flat(target.at);
            commands.trigger(Edit::Spark(
                camera.cell_at(at.with_y(at.y.clamp(deep.min.y, deep.max.y))),
            ));
        }
    }
}

fn take_off_the_lake(mut lake_board: ResMut<LakeBoard>, mut commands: Commands) {
    lake_board.cell_side = None;
    commands.trigger(ShowBoard(None));
}
