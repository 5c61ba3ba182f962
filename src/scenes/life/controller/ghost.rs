//! Moves, steps and puts down the pattern in hand.

use bevy::prelude::*;

use super::tasks::BoardTask;
use super::{Settle, problem};
use crate::scenes::life::model::Place;
use crate::scenes::life::model::rearrangement::Rearrangement;
use crate::scenes::life::model::tool::{PasteMode, Tool};
use crate::scenes::life::{BoardCamera, LifeBoard};
use crate::shell::input::pointer::Pointer;
use crate::shell::notice::Notice;

/// A phase is stepped within the frame.
const MAX_CELLS_STEPPED: u128 = 1_000_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PasteMode>()
        .add_observer(handle_ghost)
        .add_systems(FixedUpdate, carry_ghost.in_set(Settle::MoveCamera));
}

#[derive(Event, Clone, Copy)]
pub(crate) enum HandleGhost {
    Nudge(Place),
    NextPhase,
    PreviousPhase,
    NextMode,
    Place,
    /// Places a copy, and keeps it in hand.
    Stamp,
}

fn handle_ghost(
    order: On<HandleGhost>,
    board: Single<&LifeBoard>,
    (mut tool, mut mode): (ResMut<Tool>, ResMut<PasteMode>),
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let Some(ghost) = &mut tool.ghost else { return };
    let mut notice = None;
    match *order {
        HandleGhost::Nudge(way) => ghost.nudge(way),
        HandleGhost::NextMode => *mode = mode.next(),
        HandleGhost::NextPhase if ghost.pattern.population() > MAX_CELLS_STEPPED => {
            notice = Some(problem("the pattern is too big to step in hand"));
        }
        HandleGhost::NextPhase => match ghost.next_phase(board.universe()) {
            Ok(lives) => notice = (!lives).then(|| Notice::news("Its next phase is empty.")),
            Err(error) => notice = Some(problem(error)),
        },
        HandleGhost::PreviousPhase => {
            notice = (!ghost.previous_phase()).then(|| Notice::news("This is its first phase."));
        }
        HandleGhost::Place | HandleGhost::Stamp => {
            let (mut ghost, stays_in_hand) = (ghost.clone(), matches!(*order, HandleGhost::Stamp));
            // A stamp of a selection on its way is a copy, and the move goes on.
            ghost.lifted_from.take_if(|_| stays_in_hand);
            let is_a_move = ghost.lifted_from.is_some();
            commands.trigger(BoardTask::Rearrange(Rearrangement::Place {
                ghost: Box::new(ghost),
                mode: if is_a_move { PasteMode::Or } else { *mode },
                stays_in_hand,
            }));
            // A pasted one stays until it has landed, since it may not fit.
            if is_a_move {
                *tool = Tool::default();
            }
        }
    }
    notices.write_batch(notice);
}

/// It waits while the pointer is at the panel, whose buttons work on it.
fn carry_ghost(camera: Single<&BoardCamera>, pointer: Res<Pointer>, mut tool: ResMut<Tool>) {
    let over = camera.cell_at(pointer.pixel.unwrap_or(camera.area.center()));
    let has_moved = tool.ghost.as_ref().is_some_and(|ghost| ghost.over != over);
    if has_moved
        && !pointer.over_panel
        && let Some(ghost) = &mut tool.ghost
    {
        ghost.over = over;
    }
}
