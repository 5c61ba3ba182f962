//! Everything that changes the board. Keys, panels and the storm all ask with an [`Action`].

pub(super) mod autosave;
mod cells;
mod edit;
pub(super) mod errands;
pub(super) mod keys;
pub(super) mod look;
mod pointer;
pub(super) mod transport;

use bevy::prelude::*;

pub(crate) use self::edit::Edit;
use self::errands::Errand;
use self::look::Look;
use self::pointer::Touch;
pub(crate) use self::transport::Transport;
use super::FirstPattern;
use super::model::board::{Board, original_start};
use super::model::hand::Hand;
use crate::automaton::Rule;
use crate::shell::clock::Tick;
use crate::shell::input::pointer::Drag;
use crate::shell::ui::notices::Notice;

pub(super) fn plugin(app: &mut App) {
    let first = app
        .world_mut()
        .remove_resource::<FirstPattern>()
        .map(|first| first.0);
    let mut universe = first
        .or_else(|| original_start(Rule::LIFE).ok())
        .unwrap_or_default();
    // One core is left for the picture.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    universe.set_threads(
        (cores - 1)
            .try_into()
            .unwrap_or(std::num::NonZeroUsize::MIN),
    );
    app.world_mut()
        .spawn((Name::new("Life board"), Board::new(universe)));

    app.add_message::<Action>()
        .init_resource::<Hand>()
        .configure_sets(
            FixedUpdate,
            (Settle::Collect, Settle::Look, Settle::Cells)
                .chain()
                .in_set(Tick::Settle),
        )
        .add_systems(FixedUpdate, act.in_set(Tick::Act))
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

/// The engine's messages are clauses, made to follow a file's name.
fn problem(cause: impl std::fmt::Display) -> Notice {
    Notice::problem(format!("Cannot do that: {cause}."))
}
