//! The one message through which keys, panels and the storm act on the board.

use bevy::prelude::*;

use super::autosave::AnswerOffer;
use super::camera::MoveCamera;
use super::census::AskCensus;
use super::clipboard::UseClipboard;
use super::edit::Edit;
use super::files::FileTask;
use super::ghost::{HandleGhost, HoldPattern};
use super::identify::Identify;
use super::new_board::ReplaceBoard;
use super::playback::Playback;
use super::pointer::UseTool;
use super::search::AskSearch;
use crate::shell::clock::Tick;
use crate::shell::input::pointer::Drag;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<BoardRequest>()
        .add_systems(FixedUpdate, trigger_requests.in_set(Tick::Act));
}

/// Asks the board to do something. Each variant holds an event that one file observes.
///
/// All requests share one message type, so that a click and the undo after it keep their order.
#[derive(Message, Clone)]
pub(crate) enum BoardRequest {
    Playback(Playback),
    Edit(Edit),
    ReplaceBoard(ReplaceBoard),
    UseTool(UseTool),
    MoveCamera(MoveCamera),
    HoldPattern(HoldPattern),
    HandleGhost(HandleGhost),
    UseClipboard(UseClipboard),
    FileTask(FileTask),
    AnswerOffer(AnswerOffer),
    Identify,
    AskCensus(AskCensus),
    AskSearch(AskSearch),
}

impl BoardRequest {
    /// Makes the request for a drag that draws or erases, and does nothing else.
    pub fn draw(drag: Drag) -> Self {
        Self::UseTool(UseTool::Draw(drag))
    }
}

fn trigger_requests(mut requests: MessageReader<BoardRequest>, mut commands: Commands) {
    for request in requests.read().cloned() {
        match request {
            BoardRequest::Playback(event) => commands.trigger(event),
            BoardRequest::Edit(event) => commands.trigger(event),
            BoardRequest::ReplaceBoard(event) => commands.trigger(event),
            BoardRequest::UseTool(event) => commands.trigger(event),
            BoardRequest::MoveCamera(event) => commands.trigger(event),
            BoardRequest::HoldPattern(event) => commands.trigger(event),
            BoardRequest::HandleGhost(event) => commands.trigger(event),
            BoardRequest::UseClipboard(event) => commands.trigger(event),
            BoardRequest::FileTask(event) => commands.trigger(event),
            BoardRequest::AnswerOffer(event) => commands.trigger(event),
            BoardRequest::Identify => commands.trigger(Identify),
            BoardRequest::AskCensus(event) => commands.trigger(event),
            BoardRequest::AskSearch(event) => commands.trigger(event),
        }
    }
}
