//! Scripted play: the steps of `--play`, sent in as the events that a window would send.

mod parse;
pub(crate) mod send;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::*;

/// The steps still to play.
#[derive(Resource, Clone, Debug)]
pub(crate) struct Script {
    steps: VecDeque<Step>,
    /// How many ticks of the first step have been played.
    played: u64,
}

#[derive(Clone, Debug)]
struct Step {
    /// The inputs, each with its tick within the step.
    inputs: Vec<(u64, Input)>,
    ticks: u64,
    times: u64,
}

#[derive(Clone, Debug, PartialEq)]
enum Input {
    Key(KeyCode, Key, ButtonState),
    Move(Vec2),
    Button(MouseButton, ButtonState),
    Scroll(f32),
    /// By this factor.
    Pinch(f32),
    /// Puts a file's text on the clipboard.
    Copy(PathBuf),
    Drop(PathBuf),
    Resize(UVec2),
    Scale(f32),
}

impl Script {
    pub(super) fn one_tick() -> Self {
        Self {
            steps: [Step {
                inputs: Vec::new(),
                ticks: 1,
                times: 1,
            }]
            .into(),
            played: 0,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.steps.is_empty()
    }

    pub(super) fn presses_f12(&self) -> bool {
        let mut inputs = self.steps.iter().flat_map(|step| &step.inputs);
        inputs.any(|(_, input)| matches!(input, Input::Key(KeyCode::F12, ..)))
    }

    /// The files that it pastes or drops.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let inputs = self.steps.iter().flat_map(|step| &step.inputs);
        inputs.filter_map(|(_, input)| match input {
            Input::Copy(path) | Input::Drop(path) => Some(path.as_path()),
            _ => None,
        })
    }

    fn next_tick(&mut self) -> Vec<Input> {
        let Some(step) = self.steps.front() else {
            return Vec::new();
        };
        let now = self.played % step.ticks;
        let due = step.inputs.iter().filter(|(tick, _)| *tick == now);
        let due = due.map(|(_, input)| input.clone()).collect();
        self.played += 1;
        if self.played == step.ticks * step.times {
            self.steps.pop_front();
            self.played = 0;
        }
        due
    }
}

/// Sends the script's inputs for the coming tick.
pub(super) fn play_tick(world: &mut World) -> anyhow::Result<()> {
    let inputs = world.resource_mut::<Script>().next_tick();
    inputs
        .into_iter()
        .try_for_each(|input| send::send(world, input))
}
