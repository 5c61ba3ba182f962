//! Slow work, off the frame.

use std::fmt::Display;

use bevy::prelude::*;

use crate::platform::exit::ExitTasks;
use crate::platform::task::Task;
use crate::support::slices;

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
        let save = self.exit_tasks.awaited(save);
        self.start(async move || save())
    }

    /// Work that is long must [pause](slices::pause) now and then, or it freezes a web page.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        if self.wait {
            Job::at_once(work())
        } else {
            Job::Running(Task::spawn(work))
        }
    }
}

/// Work under way. Dropping it lets the work run out unheard.
pub(crate) enum Job<T> {
    Running(Task<T>),
    Done(Option<T>),
}

impl<T> Job<T> {
    /// Does the work here and now.
    pub fn at_once(work: impl Future<Output = T>) -> Self {
        Self::Done(Some(slices::finish(work)))
    }

    /// The result, once, as soon as there is one.
    pub fn poll(&mut self) -> Option<T> {
        match self {
            Self::Running(task) => task.poll(),
            Self::Done(result) => result.take(),
        }
    }
}
