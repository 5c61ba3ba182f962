//! Shows the board in the workbench's window, and pans, zooms, fits and follows.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Settle;
use crate::automaton::Rect as Cells;
use crate::scenes::life::SCENE;
use crate::scenes::life::model::board::{Board, OnShow};
use crate::scenes::life::model::hand::Hand;
use crate::scenes::life::model::lens::Lens;
use crate::shell::input::pointer::{Drag, Scroll};
use crate::shell::ui::panel::Stage;
use crate::shell::viewport::Viewport;

/// A small pattern is fitted no larger than this, which is the pitch of the original's grid.
const FITTED_CELL_PX: f64 = 22.0;
/// Three notches double the size of a cell.
const NOTCHES_PER_DOUBLING: f64 = 3.0;
/// An arrow key pans by this share of the window's shorter side.
const NUDGE: f32 = 0.1;
/// Around a fitted pattern.
const MARGIN_PX: f32 = 8.0;
/// However much the panels cover, a pattern may fill this share of the window.
const LEAST_ROOM: f32 = 0.4;
/// Following leaves a pattern this share of the room, so that it can grow before the next zoom.
const FOLLOWING_SHARE: f64 = 0.75;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Following>()
        .add_observer(obey)
        .add_systems(OnEnter(SCENE), show_board)
        .add_systems(
            OnExit(SCENE),
            |board: Single<Entity, With<Board>>, mut commands: Commands| {
                commands.entity(*board).remove::<OnShow>();
            },
        )
        .add_systems(
            RunFixedMainLoop,
            fill_window
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                .run_if(in_state(SCENE)),
        )
        .add_systems(
            FixedUpdate,
            follow.in_set(Settle::Look).run_if(in_state(SCENE)),
        );
}

#[derive(Event, Clone, Copy)]
pub(crate) enum Look {
    Pan(Drag),
    Nudge(Vec2),
    Zoom(Scroll),
    Fit,
    /// Fits if no part of the pattern's box is in view.
    FitIfLost,
    ToggleFollowing,
}

/// Whether the lens keeps the whole pattern in view by itself.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Following(pub bool);

/// The window, and the part of it that no panel covers.
#[derive(SystemParam)]
struct Room<'w> {
    viewport: Res<'w, Viewport>,
    free: Res<'w, Stage>,
}

impl Room<'_> {
    fn whole_window(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.viewport.window())
    }

    /// What a pattern in the middle of the window may fill.
    fn size(&self) -> Vec2 {
        let window = self.viewport.window();
        let half = self.free.0.max.min(-self.free.0.min) - MARGIN_PX;
        (2.0 * half).max(window * LEAST_ROOM)
    }

    fn fit(&self, lens: &mut Lens, board: &Board) {
        let area = board.universe().bounds().unwrap_or(Cells::new(0, 0, 0, 0));
        lens.centre_on(area);
        lens.set_cell_px(Lens::fitting(area, self.size()).min(FITTED_CELL_PX));
    }
}

/// Keeps the lens that it had, unless the lake has had the board since.
fn show_board(board: Single<(Entity, &Board, Option<&Lens>)>, room: Room, mut commands: Commands) {
    let (entity, board, lens) = *board;
    let lens = lens
        .copied()
        .filter(|lens| lens.stage == room.whole_window())
        .unwrap_or_else(|| {
            let mut lens = Lens::new(room.whole_window(), FITTED_CELL_PX);
            room.fit(&mut lens, board);
            lens
        });
    commands.entity(entity).insert((lens, OnShow));
}

fn fill_window(lens: Single<&mut Lens>, room: Room) {
    lens.into_inner()
        .map_unchanged(|lens| &mut lens.stage)
        .set_if_neq(room.whole_window());
}

fn obey(
    look: On<Look>,
    board: Single<(&Board, &mut Lens)>,
    room: Room,
    mut following: ResMut<Following>,
) {
    let (board, mut lens) = board.into_inner();
    // The lake has its own way of looking.
    if lens.stage != room.whole_window() {
        return;
    }
    match *look {
        Look::Pan(drag) => lens.pan(drag.to.pixel - drag.from.pixel),
        Look::Nudge(way) => lens.pan(way * NUDGE * room.viewport.window().min_element()),
        Look::Zoom(scroll) => lens.zoom(
            scroll.at.pixel,
            (f64::from(scroll.notches) / NOTCHES_PER_DOUBLING).exp2(),
        ),
        Look::Fit => room.fit(&mut lens, board),
        Look::FitIfLost => {
            if board
                .universe()
                .bounds()
                .is_some_and(|bounds| bounds.intersection(lens.visible()).is_none())
            {
                room.fit(&mut lens, board);
            }
        }
        Look::ToggleFollowing => following.0 ^= true,
    }
    if matches!(*look, Look::Pan(_) | Look::Nudge(_) | Look::Zoom(_)) {
        following.0 = false;
    }
}

/// Zooms only when it must, or has much room to spare, so that a pulsing pattern does not shake it.
fn follow(
    board: Single<(&Board, &mut Lens)>,
    room: Room,
    following: Res<Following>,
    hand: Res<Hand>,
) {
    let (board, mut lens) = board.into_inner();
    let Some(bounds) = board
        .universe()
        .bounds()
        .filter(|_| following.0 && hand.gesture.is_none())
    else {
        return;
    };
    let mut goal = *lens;
    let fitting = Lens::fitting(bounds, room.size());
    let roomy = (fitting * FOLLOWING_SHARE).min(FITTED_CELL_PX);
    if !(roomy / 2.0..=fitting).contains(&goal.cell_px()) {
        goal.set_cell_px(roomy);
    }
    goal.centre_on(bounds);
    lens.set_if_neq(goal);
}
