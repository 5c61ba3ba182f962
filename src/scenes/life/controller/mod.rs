//! Everything that changes the board. Keys, panels and the storm all ask with an [`Action`].

pub(super) mod autosave;
mod cells;
mod edit;
pub(super) mod errands;
pub(super) mod keys;
pub(super) mod look;
mod pointer;
pub(super) mod transport;
mod work;

use std::num::NonZeroUsize;

use bevy::prelude::*;

pub(crate) use self::edit::Edit;
use self::errands::{Errand, Errands};
use self::look::Look;
use self::pointer::Touch;
use self::transport::Journey;
pub(crate) use self::transport::Transport;
use super::model::board::{Board, original_start};
use super::model::hand::Hand;
use super::model::pace::Pace;
use super::{FirstPattern, SCENE};
use crate::automaton::Rule;
use crate::shell::clock::Tick;
use crate::shell::input::pointer::Drag;
use crate::shell::power::AtRest;
use crate::shell::ui::notices::Notice;

pub(super) fn plugin(app: &mut App) {
    let first = app.world_mut().remove_resource::<FirstPattern>();
    app.world_mut()
        .spawn((Name::new("Life board"), first_board(first)));

    app.add_message::<Action>()
        .init_resource::<Hand>()
        .configure_sets(
            FixedUpdate,
            (Settle::Collect, Settle::Look, Settle::Cells)
                .chain()
                .in_set(Tick::Settle),
        )
        .add_systems(FixedUpdate, act.in_set(Tick::Act))
        .add_systems(Update, rest.run_if(in_state(SCENE)))
        .add_plugins((
            keys::plugin,
            transport::plugin,
            edit::plugin,
            pointer::plugin,
            look::plugin,
            errands::plugin,
            autosave::plugin,
            cells::plugin,
        ));
}

/// The parts of `Tick::Settle`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Settle {
    /// Takes in what background work has finished.
    Collect,
    /// Moves the lens, and the ghost with the pointer.
    Look,
    Cells,
}

/// One message for all, so that a click and the undo after it keep their order within a frame.
#[derive(Message, Clone)]
pub(crate) enum Action {
    Transport(Transport),
    Edit(Edit),
    Touch(Touch),
    Look(Look),
    Errand(Errand),
}

impl Action {
    /// A drag that draws or erases, and does nothing else.
    pub fn draw(drag: Drag) -> Self {
        Self::Touch(Touch::Draw(drag))
    }

    /// Opens a file once it is let go over the window.
    pub fn open_dropped(drop: &FileDragAndDrop) -> Option<Self> {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = drop else {
            return None;
        };
        Some(Self::Errand(Errand::Open(path_buf.clone())))
    }
}

fn first_board(first: Option<FirstPattern>) -> Board {
    let mut universe = first.map_or_else(
        || original_start(Rule::LIFE).unwrap_or_default(),
        |first| first.0,
    );
    // One core is left for the picture.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    universe.set_threads(NonZeroUsize::new(cores - 1).unwrap_or(NonZeroUsize::MIN));
    Board::new(universe)
}

/// Hands each action to the observer in the file of its name.
fn act(mut actions: MessageReader<Action>, mut commands: Commands) {
    for action in actions.read().cloned() {
        match action {
            Action::Transport(transport) => commands.trigger(transport),
            Action::Edit(edit) => commands.trigger(edit),
            Action::Touch(touch) => commands.trigger(touch),
            Action::Look(look) => commands.trigger(look),
            Action::Errand(errand) => commands.trigger(errand),
        }
    }
}

/// Lets the window stop redrawing while nothing is going on.
fn rest(
    pace: Res<Pace>,
    journey: Res<Journey>,
    errands: Res<Errands>,
    hand: Res<Hand>,
    mut at_rest: ResMut<AtRest>,
) {
    let is_busy = pace.is_running()
        || journey.is_under_way()
        || errands.current().is_some()
        || hand.gesture.is_some();
    at_rest.set_if_neq(AtRest(!is_busy));
}

/// The engine's messages are clauses, made to follow a file's name.
fn problem(cause: impl std::fmt::Display) -> Notice {
    Notice::problem(format!("Cannot do that: {cause}."))
}
