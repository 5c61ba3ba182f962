//! Everything that changes the board. Keys, panels and the storm all ask with an [`Action`].

pub(super) mod actions;
pub(super) mod autosave;
mod autosave_file;
pub(super) mod camera;
mod cells;
pub(super) mod census;
mod edit;
pub(super) mod ghost;
pub(super) mod keys;
pub(super) mod playback;
pub(super) mod pointed;
mod pointer;
pub(super) mod search;
pub(super) mod tasks;
pub(super) mod theme;

use std::num::NonZeroUsize;

use bevy::prelude::*;

use self::camera::MoveCamera;
pub(crate) use self::camera::ShowBoard;
use self::census::{AskCensus, BoardCensus};
pub(crate) use self::edit::Edit;
use self::ghost::HandleGhost;
pub(crate) use self::playback::Playback;
use self::playback::StepQueue;
use self::pointed::PointedObject;
use self::pointer::UseTool;
use self::search::{AskSearch, Search};
use self::tasks::{BoardTask, BoardTasks};
use super::model::board::{LifeBoard, original_start};
use super::model::pace::Pace;
use super::model::tool::{Pen, Tool};
use super::{FirstPattern, RuleSearch, SCENE, rules_folder};
use crate::automaton::{Rule, RuleFinder};
use crate::shell::clock::Tick;
use crate::shell::input::pointer::Drag;
use crate::shell::notice::Notice;
use crate::shell::options::Options;
use crate::shell::power::AtRest;

pub(super) fn plugin(app: &mut App) {
    let first = app.world_mut().remove_resource::<FirstPattern>();
    app.world_mut()
        .spawn((Name::new("Life board"), first_board(first)));

    if !app.world().contains_resource::<RuleSearch>() {
        let usual = rules_folder().filter(|_| !app.world().resource::<Options>().headless);
        app.insert_resource(RuleSearch(RuleFinder {
            folders: Vec::from_iter(usual),
            ..default()
        }));
    }

    app.add_message::<Action>()
        .init_resource::<Pen>()
        .init_resource::<Tool>()
        .configure_sets(
            FixedUpdate,
            (Settle::Collect, Settle::MoveCamera, Settle::Cells)
                .chain()
                .in_set(Tick::Settle),
        )
        .add_systems(FixedUpdate, act.in_set(Tick::Act))
        .add_systems(Update, rest.run_if(in_state(SCENE)))
        .add_plugins((
            keys::plugin,
            playback::plugin,
            edit::plugin,
            pointer::plugin,
            ghost::plugin,
            camera::plugin,
            tasks::plugin,
            autosave::plugin,
            cells::plugin,
            theme::plugin,
            census::plugin,
            pointed::plugin,
            search::plugin,
        ));
}

/// The parts of `Tick::Settle`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Settle {
    /// Takes in what background work has finished.
    Collect,
    /// Moves the camera, and the ghost with the pointer.
    MoveCamera,
    Cells,
}

/// One message for all, so that a click and the undo after it keep their order within a frame.
#[derive(Message, Clone)]
pub(crate) enum Action {
    Playback(Playback),
    Edit(Edit),
    UseTool(UseTool),
    MoveCamera(MoveCamera),
    BoardTask(BoardTask),
    HandleGhost(HandleGhost),
    AskCensus(AskCensus),
    AskSearch(AskSearch),
}

impl Action {
    /// A drag that draws or erases, and does nothing else.
    pub fn draw(drag: Drag) -> Self {
        Self::UseTool(UseTool::Draw(drag))
    }

    /// Opens a file once it is let go over the window.
    pub fn open_dropped(drop: &FileDragAndDrop) -> Option<Self> {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = drop else {
            return None;
        };
        Some(Self::BoardTask(BoardTask::Open(path_buf.clone())))
    }
}

fn first_board(first: Option<FirstPattern>) -> LifeBoard {
    let mut universe = first.map_or_else(
        || original_start(Rule::LIFE).unwrap_or_default(),
        |first| first.0,
    );
    universe.set_threads(spare_cores());
    LifeBoard::new(universe)
}

/// One is left for the picture.
fn spare_cores() -> NonZeroUsize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    NonZeroUsize::new(cores - 1).unwrap_or(NonZeroUsize::MIN)
}

/// Hands each action to the observer in the file of its name.
fn act(mut actions: MessageReader<Action>, mut commands: Commands) {
    for action in actions.read().cloned() {
        match action {
            Action::Playback(playback) => commands.trigger(playback),
            Action::Edit(edit) => commands.trigger(edit),
            Action::UseTool(touch) => commands.trigger(touch),
            Action::MoveCamera(look) => commands.trigger(look),
            Action::BoardTask(task) => commands.trigger(task),
            Action::HandleGhost(order) => commands.trigger(order),
            Action::AskCensus(request) => commands.trigger(request),
            Action::AskSearch(request) => commands.trigger(request),
        }
    }
}

/// Lets the window stop redrawing while nothing is going on.
fn rest(
    pace: Res<Pace>,
    steps: Res<StepQueue>,
    tasks: Res<BoardTasks>,
    tool: Res<Tool>,
    (census, pointed, search): (Res<BoardCensus>, Res<PointedObject>, Option<Res<Search>>),
    mut at_rest: ResMut<AtRest>,
) {
    let is_busy = pace.is_running()
        || steps.is_under_way()
        || tasks.is_under_way()
        || tool.gesture.is_some()
        || census.is_under_way()
        || pointed.is_under_way()
        || search.is_some_and(|search| search.is_running);
    at_rest.set_if_neq(AtRest(!is_busy));
}

/// The engine's messages are clauses, made to follow a file's name.
fn problem(cause: impl std::fmt::Display) -> Notice {
    Notice::problem(format!("Cannot do that: {cause}."))
}
