//! Runs an edit of many cells on a copy of the board, and then puts the copy in its place.

use bevy::prelude::*;

use super::notices::refusal;
use super::playback::Playback;
use super::tasks::Tasks;
use crate::automaton::{Error, Rect, Universe};
use crate::scenes::life::model::board::LifeBoard;
use crate::scenes::life::model::bulk_edit::BulkEdit;
use crate::scenes::life::model::changes::ChangeCounts;
use crate::scenes::life::model::pace::Pace;
use crate::scenes::life::model::shapes;
use crate::scenes::life::model::tool::Tool;
use crate::shell::notice::Notice;

const LABEL: &str = "Changing cells";
/// An edit of up to this many cells is done within the frame.
pub(super) const MAX_QUICK_CELLS: u128 = 1_000_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start_edit).add_observer(finish_edit);
}

/// Asks to apply an edit that may be slow.
#[derive(Event)]
pub(super) struct StartBulkEdit(pub BulkEdit);

#[derive(Event)]
struct Finished {
    edit: BulkEdit,
    /// The board's change counts when the edit began. If they have moved on, the result is stale.
    board_changes: ChangeCounts,
    result: Universe,
}

fn start_edit(
    request: On<StartBulkEdit>,
    board: Single<&LifeBoard>,
    mut tasks: Tasks,
    mut commands: Commands,
) {
    if tasks.running.progress_of(LABEL).is_some() {
        commands.write_message(Notice::news("The last edit is still being applied."));
        return;
    }
    let (edit, version, board_changes) =
        (request.0.clone(), board.version().clone(), board.changes());
    let is_quick = edit.cell_count(&version.now) <= MAX_QUICK_CELLS;
    if !is_quick && !tasks.jobs.wait {
        // Pause the board, since a step during the edit would make the result stale.
        commands.trigger(Playback::Pause);
    }
    tasks.start(LABEL, is_quick, async move |_| {
        Ok(Finished {
            result: edit.applied_to(&version)?,
            edit,
            board_changes,
        })
    });
}

fn finish_edit(
    finished: On<Finished>,
    mut board: Single<&mut LifeBoard>,
    mut tool: ResMut<Tool>,
    mut pace: ResMut<Pace>,
    mut notices: MessageWriter<Notice>,
) {
    if finished.board_changes != board.changes() {
        notices.write(refusal(
            "the board changed while the edit was being applied",
        ));
        return;
    }
    let news = apply(&finished, &mut board, &mut tool);
    notices.write_batch(news.unwrap_or_else(|error| Some(refusal(error))));
    pace.restart_step_timer();
}

/// Puts the result on the board, and returns what the player should be told about it.
fn apply(
    Finished { edit, result, .. }: &Finished,
    board: &mut LifeBoard,
    tool: &mut Tool,
) -> Result<Option<Notice>, Error> {
    if let BulkEdit::Place {
        ghost, is_stamp, ..
    } = edit
        && ghost.lifted_from().is_none()
    {
        board.place_pattern(result)?;
        if !is_stamp {
            *tool = Tool::default();
        }
        let [rule, meant] = [result, &ghost.pattern].map(|it| it.rule().unbounded());
        let news = format!("That pattern is meant for {meant}. The board keeps {rule}.");
        return Ok((rule != meant).then(|| Notice::news(news)));
    }
    board.edit(|universe| {
        *universe = result.clone();
        Ok(())
    })?;
    match edit {
        BulkEdit::Soup { .. } | BulkEdit::Advance { .. } => {}
        BulkEdit::Place { ghost, .. } => board.select(ghost.footprint()),
        &BulkEdit::Turn(area, turn) => {
            board.select(shapes::turned_in_place(area, turn).intersection(Rect::EVERYTHING));
        }
    }
    Ok(None)
}
