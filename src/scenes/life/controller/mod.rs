//! Everything that changes the board. Keys, panels and the storm send a [`request::BoardRequest`].

pub(super) mod actions;
pub(super) mod autosave;
mod bulk_edit;
pub(super) mod camera;
mod cells;
pub(super) mod census;
pub(super) mod clipboard;
pub(super) mod edit;
pub(super) mod files;
pub(super) mod ghost;
pub(super) mod identify;
pub(super) mod keys;
pub(super) mod new_board;
mod notices;
pub(super) mod playback;
pub(super) mod pointed;
mod pointer;
pub(super) mod request;
mod schedule;
pub(super) mod search;
pub(super) mod tasks;
pub(super) mod theme;

use bevy::prelude::*;

use self::census::BoardCensus;
use self::playback::StepQueue;
use self::pointed::PointedObject;
use self::search::Search;
use self::tasks::RunningTasks;
use super::model::board::{LifeBoard, original_start};
use super::model::kept_board::version_of;
use super::model::pace::Pace;
use super::model::rule_search::{RuleSearch, rules_folder};
use super::model::tool::{Pen, Tool};
use super::{FirstPattern, SCENE};
use crate::automaton::{Rule, RuleFinder};
use crate::shell::options::Options;
use crate::shell::power::AtRest;

pub(super) fn plugin(app: &mut App) {
    spawn_board(app.world_mut());
    app.init_resource::<Pen>()
        .init_resource::<Tool>()
        .add_systems(Update, rest_when_idle.run_if(in_state(SCENE)))
        .add_plugins((
            (schedule::plugin, request::plugin, keys::plugin),
            (playback::plugin, camera::plugin, cells::plugin),
            (edit::plugin, bulk_edit::plugin, new_board::plugin),
            (pointer::plugin, ghost::plugin, theme::plugin),
            (tasks::plugin, files::plugin, clipboard::plugin),
            (identify::plugin, census::plugin),
            (pointed::plugin, search::plugin),
            autosave::plugin,
        ));
}

/// Spawns the board with the pattern and the rule that the command line has asked for.
fn spawn_board(world: &mut World) {
    let mut first = version_of(match world.remove_resource() {
        Some(FirstPattern(pattern)) => pattern,
        None => original_start(Rule::LIFE).unwrap_or_default(),
    });
    let is_headless = world.resource::<Options>().headless;
    let mut rules = world.get_resource_or_insert_with(|| {
        RuleSearch(RuleFinder {
            folders: Vec::from_iter(rules_folder().filter(|_| !is_headless)),
            ..default()
        })
    });
    // `--rule` replaces the rule of the first pattern only.
    first.has_chosen_rule |= rules.0.replacement.take().is_some();
    world.spawn((Name::new("Life board"), LifeBoard::new(first)));
}

/// Lets the window stop redrawing while nothing is going on.
fn rest_when_idle(
    pace: Res<Pace>,
    steps: Res<StepQueue>,
    tasks: Res<RunningTasks>,
    tool: Res<Tool>,
    census: Res<BoardCensus>,
    pointed: Res<PointedObject>,
    search: Option<Res<Search>>,
    mut at_rest: ResMut<AtRest>,
) {
    let is_busy = pace.is_running()
        || steps.is_under_way()
        || !tasks.is_empty()
        || tool.gesture.is_some()
        || census.is_under_way()
        || pointed.is_under_way()
        || search.is_some_and(|search| search.is_running);
    at_rest.set_if_neq(AtRest(!is_busy));
}
