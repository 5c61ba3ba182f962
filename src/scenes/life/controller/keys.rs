//! The workbench's keys and buttons.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::autosave::Offer;
use super::camera::MoveCamera;
use super::census::AskCensus;
use super::ghost::HandleGhost;
use super::pointer::UseTool;
use super::search::AskSearch;
use super::tasks::BoardTask;
use super::{Action, Edit, Playback};
use crate::automaton::Turn;
use crate::scenes::life::model::tool::Tool;
use crate::scenes::life::{LifeBoard, SCENE};
use crate::shell::file_dialog::FileDialog;
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::keys::Shortcut::{self, Command};
use crate::shell::input::pointer::Button;

pub(super) fn plugin(app: &mut App) {
    let playback = |key: Shortcut, words, it| Binding::key(key, words, Action::Playback(it));
    let edit = |key: Shortcut, words, it| Binding::key(key, words, Action::Edit(it));
    let look = |key: Shortcut, words, it| Binding::key(key, words, Action::MoveCamera(it));
    let task = |key: Shortcut, words, it| Binding::key(key, words, Action::BoardTask(it));
    let turn = |key: char, words, it| edit(key.into(), words, Edit::Turn(it));
    let pan = |key: Key, way| {
        look(
            key.into(),
            "pan, or nudge the ghost",
            MoveCamera::Nudge(way),
        )
        .repeating()
        .without_button()
    };
    let ghost = |key: Shortcut, words, it| {
        Binding::key(key, words, Action::HandleGhost(it)).when(has_ghost)
    };
    let part = |key: char, words, it| edit(key.into(), words, it).when(has_selection);
    let (enter, escape) = (|| Key::Enter.into(), || Key::Escape.into());

    // The first rows come and go with what is in hand.
    let nudges = Binding::arrows("", |arrow| {
        let IVec2 { x, y } = arrow.step();
        Action::HandleGhost(HandleGhost::Nudge((x.into(), y.into())))
    });
    app.bind(SCENE, nudges.map(|nudge| nudge.when(has_ghost)))
        .bind(
            SCENE,
            [
                ghost(enter(), "place the ghost", HandleGhost::Place).hint(),
                ghost('v'.into(), "stamp", HandleGhost::Stamp).hint(),
                ghost(
                    'e'.into(),
                    "next phase, previous phase",
                    HandleGhost::NextPhase,
                )
                .repeating(),
                ghost(
                    'w'.into(),
                    "next phase, previous phase",
                    HandleGhost::PreviousPhase,
                )
                .repeating(),
                ghost('o'.into(), "next paste mode", HandleGhost::NextMode),
                task(enter(), "", BoardTask::Restore).when(has_offer),
                edit(escape(), "let go", Edit::LetGo)
                    .hint()
                    .when(has_subject),
                turn('[', "rotate", Turn::Anticlockwise)
                    .hint()
                    .when(has_subject),
                turn(']', "rotate", Turn::Clockwise)
                    .hint()
                    .when(has_subject),
                turn('x', "flip", Turn::FlipLeftRight)
                    .hint()
                    .when(has_subject),
                turn('y', "flip", Turn::FlipTopBottom)
                    .hint()
                    .when(has_subject),
                playback(Key::Space.into(), "run or pause", Playback::RunOrPause).hint(),
                playback('n'.into(), "step", Playback::Step)
                    .repeating()
                    .hint(),
                playback(','.into(), "step back", Playback::StepBack).repeating(),
                playback('+'.into(), "speed", Playback::Faster)
                    .repeating()
                    .hint(),
                playback('-'.into(), "speed", Playback::Slower)
                    .repeating()
                    .hint(),
                playback(Key::Home.into(), "reset to the start", Playback::Reset),
                playback(Command('r'), "reset to the start", Playback::Reset).without_button(),
                look('f'.into(), "fit", MoveCamera::Fit).hint(),
                look(
                    'a'.into(),
                    "follow the pattern",
                    MoveCamera::ToggleFollowing,
                ),
                Binding::wheel("zoom", |scroll| {
                    Action::MoveCamera(MoveCamera::Zoom(scroll))
                }),
                Binding::drag(Button::Right, "pan", |drag| {
                    Action::MoveCamera(MoveCamera::Pan(drag))
                }),
                Binding::drag(Button::Middle, "", |drag| {
                    Action::MoveCamera(MoveCamera::Pan(drag))
                }),
                pan(Key::ArrowLeft, Vec2::X),
                pan(Key::ArrowRight, Vec2::NEG_X),
                pan(Key::ArrowUp, Vec2::Y),
                pan(Key::ArrowDown, Vec2::NEG_Y),
                Binding::drag(Button::Left, "draw, erase or move", |drag| {
                    Action::UseTool(UseTool::Use(drag))
                }),
                Binding::drag(Button::ShiftLeft, "select", |drag| {
                    Action::UseTool(UseTool::Select(drag))
                }),
                edit(
                    'd'.into(),
                    "next state, previous state",
                    Edit::CycleState(1),
                )
                .repeating()
                .when(has_states),
                edit(
                    's'.into(),
                    "next state, previous state",
                    Edit::CycleState(-1),
                )
                .repeating()
                .when(has_states),
                edit(Command('a'), "select all", Edit::SelectAll),
                edit(Key::Delete.into(), "erase the selection", Edit::Erase),
                edit(Key::Backspace.into(), "", Edit::Erase),
                part('b', "erase all but the selection", Edit::EraseOutside),
                part(
                    'j',
                    "advance the selection, advance the rest",
                    Edit::Advance { is_inside: true },
                )
                .repeating(),
                part(
                    'k',
                    "advance the selection, advance the rest",
                    Edit::Advance { is_inside: false },
                )
                .repeating(),
                edit('c'.into(), "clear", Edit::Clear),
                edit('r'.into(), "random soup", Edit::Soup).hint(),
                edit(Command('z'), "", Edit::Redo)
                    .repeating()
                    .when(|world| has_shift(world.resource())),
                edit(Command('z'), "undo, redo", Edit::Undo).repeating(),
                edit(Command('y'), "undo, redo", Edit::Redo).repeating(),
                task(Command('x'), "cut, copy, paste", BoardTask::Cut),
                task(Command('c'), "cut, copy, paste", BoardTask::Copy),
                task(Command('v'), "cut, copy, paste", BoardTask::Paste),
                task('i'.into(), "identify", BoardTask::Identify),
                Binding::key('m', "census", Action::AskCensus(AskCensus::Take)),
                Binding::key(
                    'z',
                    "search soups",
                    Action::AskSearch(AskSearch::StartOrStop),
                ),
            ],
        );
    app.add_message::<Dialog>().bind(
        SCENE,
        [
            Binding::key('l', "library", Dialog::Library).hint(),
            Binding::key('g', "go to a generation", Dialog::GoTo),
            Binding::key(Command('e'), "name and comments", Dialog::Notes),
            Binding::key(Command('o'), "open, save", FileDialog::Open),
            Binding::key(Command('s'), "open, save", FileDialog::Save),
        ],
    );
}

/// Asks for a dialog.
#[derive(Message, Clone, Copy)]
pub(crate) enum Dialog {
    Library,
    GoTo,
    Notes,
}

fn has_ghost(world: &World) -> bool {
    world.resource::<Tool>().ghost.is_some()
}

fn board_is(world: &World, holds: impl Fn(&LifeBoard) -> bool) -> bool {
    let boards = world.try_query::<&LifeBoard>();
    boards.is_some_and(|mut boards| boards.iter(world).any(holds))
}

fn has_states(world: &World) -> bool {
    board_is(world, |board| board.universe().rule().states() > 2)
}

fn has_selection(world: &World) -> bool {
    board_is(world, |board| board.selection().is_some())
}

fn has_subject(world: &World) -> bool {
    has_ghost(world) || has_selection(world)
}

fn has_offer(world: &World) -> bool {
    world.resource::<Offer>().path().is_some()
}

/// Whether Shift was down at any time in this frame, however quick the tap.
pub(crate) fn has_shift(keys: &ButtonInput<KeyCode>) -> bool {
    let shifts = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
    keys.any_pressed(shifts) || keys.any_just_released(shifts)
}
