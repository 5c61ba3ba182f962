//! The storm, played through scripts.

mod classic;
mod fire;
mod keys;
mod lightning;

use bevy::prelude::*;

use super::model::FirstTrees;
use super::model::bolt::{Bolt, BoltCounts};
use super::model::tree::Tree;
use super::model::weather::Weather;
use crate::app::test_player::TestPlayer;
use crate::scenes::ALL;
use crate::shell::options::Options;
use crate::shell::viewport::Viewport;

/// The storm throws no bolts of its own, and the rain puts out no fires.
const STILL: Weather = Weather {
    wind: 0.0,
    rain: 0.0,
    strength: 0.0,
    branching: 0.5,
    time_of_day: 0.5,
};

fn start(options: Options, trees: usize, weather: Weather) -> TestPlayer {
    TestPlayer::start(ALL, super::SCENE, options, |app| {
        app.insert_resource(FirstTrees(trees))
            .insert_resource(weather);
    })
}

fn storm(trees: usize, weather: Weather) -> TestPlayer {
    start(Options::default(), trees, weather)
}

impl TestPlayer {
    /// From left to right.
    fn trees(&mut self) -> Vec<Tree> {
        let mut trees: Vec<Tree> = self.all().into_iter().cloned().collect();
        trees.sort_by(|a, b| a.root.x.total_cmp(&b.root.x));
        trees
    }

    fn bolts_thrown(&mut self) -> u64 {
        self.world().resource::<BoltCounts>().thrown
    }

    fn last_bolt(&mut self) -> Bolt {
        self.world()
            .resource::<BoltCounts>()
            .last_throw
            .as_ref()
            .unwrap()
            .bolt
            .clone()
    }

    /// Clicks on the tree, and waits for the bolt to land.
    fn strike(&mut self, tree: &Tree) -> &mut Self {
        let pixel = self
            .world()
            .resource::<Viewport>()
            .to_pixel(tree.bounds().center());
        self.play(&format!("click:{},{} wait:8", pixel.x, pixel.y))
    }
}
