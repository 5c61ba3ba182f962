//! What a drag does to the board: draw, erase, select, move, or put a ghost down.

use bevy::prelude::*;

use super::look::Look;
use super::{Edit, Settle};
use crate::automaton::{Rect, Universe};
use crate::scenes::life::model::Place;
use crate::scenes::life::model::board::{Board, OnShow};
use crate::scenes::life::model::hand::{Gesture, Ghost, Hand};
use crate::scenes::life::model::lens::Lens;
use crate::scenes::life::model::shapes;
use crate::shell::input::pointer::{Drag, DragPhase, Pointer};

/// Where cells are smaller than this, nobody could see what a stroke did, so a drag pans.
const MIN_DRAWING_CELL_PX: f64 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(obey)
        .add_systems(FixedUpdate, carry_ghost.in_set(Settle::Look));
}

#[derive(Event, Clone, Copy)]
pub(crate) enum Touch {
    /// Does what suits the place where it starts.
    Use(Drag),
    Draw(Drag),
    Select(Drag),
}

fn obey(
    touch: On<Touch>,
    board: Single<(&mut Board, &Lens), With<OnShow>>,
    mut hand: ResMut<Hand>,
    mut commands: Commands,
) {
    let (mut board, lens) = board.into_inner();
    let (Touch::Use(drag) | Touch::Draw(drag) | Touch::Select(drag)) = *touch;
    let here = lens.cell_at(drag.to.pixel);
    if drag.phase == DragPhase::Start {
        hand.gesture = begin(*touch, &mut board, lens, here, &mut hand);
    }
    if let Some(Gesture::Deselect(start)) = hand.gesture
        && start != here
    {
        hand.gesture = Some(stroke_from(start, &board, lens));
    }
    if let Some(ghost) = &mut hand.ghost {
        ghost.over = here;
    }
    match &mut hand.gesture {
        Some(Gesture::Stroke { alive, begun }) if lens.cell_px() >= MIN_DRAWING_CELL_PX => {
            *begun |= draw(&mut board, lens, drag, *alive, *begun);
        }
        Some(Gesture::Select { anchor }) => board.select(Some(Rect::spanning(*anchor, here))),
        Some(Gesture::Move) if drag.phase == DragPhase::End => commands.trigger(Edit::Place),
        Some(Gesture::Pan) => commands.trigger(Look::Pan(drag)),
        None if drag.phase == DragPhase::Start => commands.trigger(Edit::Place),
        _ => {}
    }
    if drag.phase == DragPhase::End {
        hand.gesture = None;
    }
}

/// No gesture means that the press puts the ghost down.
fn begin(
    touch: Touch,
    board: &mut Board,
    lens: &Lens,
    here: Place,
    hand: &mut Hand,
) -> Option<Gesture> {
    Some(match (touch, board.selection()) {
        _ if hand.ghost.is_some() => return None,
        (Touch::Select(_), _) => Gesture::Select { anchor: here },
        (Touch::Use(_), Some(area)) if area.contains(here.0, here.1) => {
            hand.ghost = Some(Ghost::lift(board.universe(), area, here));
            Gesture::Move
        }
        (Touch::Use(_), Some(_)) => {
            board.select(None);
            Gesture::Deselect(here)
        }
        _ => stroke_from(here, board, lens),
    })
}

/// A stroke that starts on a live cell erases, and any other draws.
fn stroke_from((x, y): Place, board: &Board, lens: &Lens) -> Gesture {
    if lens.cell_px() < MIN_DRAWING_CELL_PX {
        return Gesture::Pan;
    }
    Gesture::Stroke {
        alive: !board.universe().get(x, y),
        begun: false,
    }
}

/// Says whether a cell changed. Those out of view or off the grid are left alone.
fn draw(board: &mut Board, lens: &Lens, drag: Drag, alive: bool, begun: bool) -> bool {
    let Some(canvas) = lens
        .visible()
        .intersection(board.universe().rule().topology().area())
    else {
        return false;
    };
    let line = shapes::line(lens.cell_at(drag.from.pixel), lens.cell_at(drag.to.pixel));
    let paint = |universe: &mut Universe| {
        line.filter(|&(x, y)| canvas.contains(x, y))
            .try_for_each(|(x, y)| universe.set(x, y, alive))
    };
    let changed = if begun {
        board.amend(paint)
    } else {
        board.edit(paint)
    };
    changed.unwrap_or(false)
}

fn carry_ghost(lens: Single<&Lens>, pointer: Res<Pointer>, mut hand: ResMut<Hand>) {
    let Some(ghost) = &hand.ghost else { return };
    let over = lens.cell_at(
        pointer
            .pixel
            .filter(|_| !pointer.over_panel)
            .unwrap_or(lens.stage.center()),
    );
    let is_parked = pointer.over_panel && ghost.lifted_from.is_some();
    if over != ghost.over
        && !is_parked
        && let Some(ghost) = &mut hand.ghost
    {
        ghost.over = over;
    }
}
