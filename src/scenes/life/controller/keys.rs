//! The workbench's keys and buttons.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::autosave::Autosave;
use super::errands::{Errand, Errands};
use super::look::Look;
use super::pointer::Touch;
use super::transport::Journey;
use super::{Action, Edit, Transport};
use crate::automaton::Turn;
use crate::scenes::life::model::hand::Hand;
use crate::scenes::life::{Board, SCENE};
use crate::shell::input::bindings::{AddBindings, Binding};
use crate::shell::input::keys::Shortcut::{self, Command};
use crate::shell::input::pointer::Button;

pub(super) fn plugin(app: &mut App) {
    let transport = |key: Shortcut, words, it| Binding::key(key, words, Action::Transport(it));
    let edit = |key: Shortcut, words, it| Binding::key(key, words, Action::Edit(it));
    let look = |key: Shortcut, words, it| Binding::key(key, words, Action::Look(it));
    let errand = |key: Shortcut, words, it| Binding::key(key, words, Action::Errand(it));
    let turn = |key: char, words, it| edit(key.into(), words, Edit::Turn(it));
    let pan = |key: Key, way| look(key.into(), "pan", Look::Nudge(way)).repeating();
    let (enter, escape) = (|| Key::Enter.into(), || Key::Escape.into());

    // The first rows come and go with what is in hand.
    app.bind(
        SCENE,
        [
            edit(enter(), "place the ghost", Edit::Place)
                .hint()
                .when(has_ghost),
            errand(enter(), "", Errand::Restore).when(has_offer),
            transport(escape(), "", Transport::Cancel)
                .when(|world| world.resource::<Journey>().is_long()),
            errand(escape(), "", Errand::Cancel)
                .when(|world| world.resource::<Errands>().current().is_some()),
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
            transport(Key::Space.into(), "run or pause", Transport::RunOrPause).hint(),
            transport('n'.into(), "step", Transport::Step)
                .repeating()
                .hint(),
            transport(','.into(), "step back", Transport::StepBack).repeating(),
            transport('+'.into(), "speed", Transport::Faster)
                .repeating()
                .hint(),
            transport('-'.into(), "speed", Transport::Slower)
                .repeating()
                .hint(),
            transport(Key::Home.into(), "reset to the start", Transport::Reset),
            transport(Command('r'), "reset to the start", Transport::Reset),
            look('f'.into(), "fit", Look::Fit).hint(),
            look('a'.into(), "follow the pattern", Look::ToggleFollowing),
            Binding::wheel("zoom", |scroll| Action::Look(Look::Zoom(scroll))),
            Binding::drag(Button::Right, "pan", |drag| Action::Look(Look::Pan(drag))),
            Binding::drag(Button::Middle, "", |drag| Action::Look(Look::Pan(drag))),
            pan(Key::ArrowLeft, Vec2::X),
            pan(Key::ArrowRight, Vec2::NEG_X),
            pan(Key::ArrowUp, Vec2::Y),
            pan(Key::ArrowDown, Vec2::NEG_Y),
            Binding::drag(Button::Left, "draw, erase or move", |drag| {
                Action::Touch(Touch::Use(drag))
            }),
            Binding::drag(Button::ShiftLeft, "select", |drag| {
                Action::Touch(Touch::Select(drag))
            }),
            edit(Command('a'), "select all", Edit::SelectAll),
            edit(Key::Delete.into(), "erase the selection", Edit::Erase),
            edit(Key::Backspace.into(), "", Edit::Erase),
            edit('c'.into(), "clear", Edit::Clear).cut(),
            edit('r'.into(), "random soup", Edit::Soup).cut().hint(),
            edit(Command('z'), "", Edit::Redo)
                .repeating()
                .when(|world| has_shift(world.resource())),
            edit(Command('z'), "undo, redo", Edit::Undo).repeating(),
            edit(Command('y'), "undo, redo", Edit::Redo).repeating(),
            errand(Command('x'), "cut, copy, paste", Errand::Cut),
            errand(Command('c'), "cut, copy, paste", Errand::Copy),
            errand(Command('v'), "cut, copy, paste", Errand::Paste),
            errand('i'.into(), "identify", Errand::Identify),
        ],
    );
}

fn has_ghost(world: &World) -> bool {
    world.resource::<Hand>().ghost.is_some()
}

fn has_selection(world: &World) -> bool {
    let boards = world.try_query::<&Board>();
    boards.is_some_and(|mut boards| boards.iter(world).any(|board| board.selection().is_some()))
}

fn has_subject(world: &World) -> bool {
    has_ghost(world) || has_selection(world)
}

fn has_offer(world: &World) -> bool {
    world.resource::<Autosave>().offer().is_some()
}

/// Whether Shift was down at any time in this frame, however quick the tap.
pub(crate) fn has_shift(keys: &ButtonInput<KeyCode>) -> bool {
    let shifts = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
    keys.any_pressed(shifts) || keys.any_just_released(shifts)
}
