//! Autosaves the board through the shell's documents, and restores a saved board.

use bevy::prelude::*;

use super::new_board::ReplaceBoard;
use crate::scenes::life::model::board::LifeBoard;
use crate::scenes::life::model::changes::ChangeCounts;
use crate::scenes::life::model::kept_board::KeptBoard;
use crate::scenes::life::model::pace::Pace;
use crate::scenes::life::model::version::Version;
use crate::shell::documents::{Documents, KeepDocuments, Opened};

pub(super) fn plugin(app: &mut App) {
    app.keep_documents::<KeptBoard>()
        .add_observer(open_kept_board)
        .add_observer(answer_offer)
        .add_systems(Startup, restore_after_reload)
        .add_systems(FixedPostUpdate, keep_board);
}

/// The player's answer when asked whether to restore the board from the last session.
#[derive(Event, Clone, Copy)]
pub(crate) enum AnswerOffer {
    Restore,
    Dismiss,
}

fn answer_offer(answer: On<AnswerOffer>, documents: Res<Documents<KeptBoard>>) {
    match *answer {
        AnswerOffer::Restore => documents.accept_offer(),
        AnswerOffer::Dismiss => documents.dismiss_offer(),
    }
}

fn board_of(opened: &Opened<KeptBoard>) -> KeptBoard {
    let mut kept = opened.content.clone();
    kept.version.document = opened.id;
    kept
}

fn open_kept_board(opened: On<Opened<KeptBoard>>, mut commands: Commands) {
    commands.trigger(ReplaceBoard::Restore(Box::new(board_of(&opened))));
}

fn restore_after_reload(
    documents: Res<Documents<KeptBoard>>,
    mut board: Single<&mut LifeBoard>,
    mut pace: ResMut<Pace>,
) {
    if let Some(kept) = documents.before_reload().as_ref().map(board_of) {
        **board = LifeBoard::new(kept.version);
        pace.set_running(kept.is_running);
    }
}

/// Passes each change of the board to the autosave, whichever scene is running.
fn keep_board(
    mut board: Single<&mut LifeBoard>,
    pace: Res<Pace>,
    documents: Res<Documents<KeptBoard>>,
    mut last_state: Local<Option<(ChangeCounts, bool, bool)>>,
) {
    let state = (
        board.changes(),
        pace.is_running(),
        board.version().has_chosen_rule,
    );
    if last_state.replace(state) == Some(state) {
        return;
    }
    let kept = |version: Version| KeptBoard {
        version,
        is_running: pace.is_running(),
    };
    for version in board.take_edited() {
        documents.edit(version.document, kept(version));
    }
    documents.show(board.version().document, kept(board.version().clone()));
}
