//! Slow work, off the frame.

use std::fmt::Display;
use std::thread::{self, JoinHandle};

use bevy::prelude::*;

use crate::platform::exit::ExitTasks;

pub(super) fn plugin(app: &mut App) {
    let exit_tasks = app.world().resource::<ExitTasks>().clone();
    app.insert_resource(Jobs {
        wait: false,
        exit_tasks,
    });
}

/// Starts background work.
#[derive(Resource)]
pub(crate) struct Jobs {
    /// Scripted play waits for each job, and so stays repeatable.
    pub wait: bool,
    exit_tasks: ExitTasks,
}

impl Jobs {
    /// The program does not end before this one has.
    pub fn start_saving<T: Send + 'static, E: Display + Send + 'static>(
        &self,
        save: impl FnOnce() -> Result<T, E> + Send + 'static,
    ) -> Job<Result<T, E>> {
        self.start(self.exit_tasks.awaited(save))
    }

    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        if self.wait {
            Job::Done(work())
        } else {
            // Not Bevy's pool: on two cores it has two threads, which shaders and screenshots need.
            Job::Running(thread::spawn(work))
        }
    }
}

/// Work under way. Dropping it lets the work run out unheard.
pub(crate) enum Job<T> {
    Running(JoinHandle<T>),
    Done(T),
    Taken,
}

impl<T> Job<T> {
    /// The result, once, as soon as there is one.
    pub fn poll(&mut self) -> Option<T> {
        match self {
            Self::Running(thread) if !thread.is_finished() => None,
            _ => self.wait(),
        }
    }

    /// The result, once, however long it takes.
    pub fn wait(&mut self) -> Option<T> {
        match std::mem::replace(self, Self::Taken) {
            Self::Running(thread) => Some(
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            ),
            Self::Done(result) => Some(result),
            Self::Taken => None,
        }
    }
}
