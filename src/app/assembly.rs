//! Adds the plugins of a run, in order.

use bevy::prelude::*;

use super::engine;
use crate::automation::plan::Plan;
use crate::platform::exit::ExitTasks;
use crate::shell::options::Options;
use crate::shell::scene::{Scene, SceneEntry, Scenes};
use crate::shell::seed::Seed;
use crate::{automation, shell};

pub(super) fn build(
    options: Options,
    plan: Plan,
    scenes: &'static [SceneEntry],
    first: Scene,
    set_up: impl FnOnce(&mut App),
) -> App {
    let mut app = App::new();
    app.insert_resource(options.seed.map_or_else(Seed::random, Seed))
        .insert_resource(options.clone())
        .insert_resource(Scenes(scenes))
        .init_resource::<ExitTasks>();
    set_up(&mut app);
    engine::add(&mut app, &options, &plan);
    app.insert_resource(plan)
        .insert_state(first)
        .add_plugins((shell::plugin, automation::plugin));
    if options.has_picture() {
        app.add_plugins(shell::picture::plugin);
    }
    for entry in scenes {
        (entry.plugin)(&mut app);
        if options.has_picture() {
            (entry.picture_plugin)(&mut app);
        }
    }
    app
}
