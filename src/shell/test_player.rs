//! Plays the game inside a test, through scripts, with the world open to inspection between them.

use bevy::prelude::*;

use super::launch;
use super::options::Options;
use super::playthrough::{HasQuit, Outcome, Phase};
use super::scene::{Scene, SceneEntry};
use super::script::Script;

pub(crate) struct TestPlayer {
    pub app: App,
}

impl TestPlayer {
    /// Starts `first` with no window and no picture. `set_up` does what the command line would.
    pub fn start(
        scenes: &'static [SceneEntry],
        first: Scene,
        options: Options,
        set_up: impl FnOnce(&mut App),
    ) -> Self {
        let options = Options {
            headless: true,
            seed: options.seed.or(Some(1)),
            ..options
        };
        let mut app = launch::build(options, scenes, first, set_up);
        app.finish();
        app.cleanup();
        while *app.world().resource::<Phase>() != Phase::Playing {
            app.update();
        }
        Self { app }
    }

    pub fn play(&mut self, script: &str) -> &mut Self {
        self.app
            .insert_resource(script.parse::<Script>().expect("a valid script"));
        while !self.app.world().resource::<Script>().is_finished() && !self.has_quit() {
            self.app.update();
            self.app
                .world()
                .resource::<Outcome>()
                .take()
                .expect("the run goes on");
        }
        self
    }

    pub fn has_quit(&self) -> bool {
        self.app.world().resource::<HasQuit>().0
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Every component of one type.
    pub fn all<C: Component>(&mut self) -> Vec<&C> {
        let mut query = self.world().query::<&C>();
        query.iter(self.app.world()).collect()
    }

    /// What `--report` would print now.
    pub fn report(&mut self) -> serde_json::Value {
        super::output::report::gather(self.world()).expect("a report")
    }
}
