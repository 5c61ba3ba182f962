//! Runs the workbench's one-off jobs, such as opening a file, and triggers the event that each
//! returns when it has finished.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::schedule::Settle;
use crate::automaton::Error;
use crate::shell::job::{Job, Jobs, Progress};
use crate::shell::notice::Notice;

pub(super) fn plugin(app: &mut App) {
    let collect = |mut tasks: Tasks| tasks.collect();
    app.init_resource::<RunningTasks>()
        .add_systems(FixedUpdate, collect.in_set(Settle::Collect));
}

/// The tasks that have not finished yet.
#[derive(Resource, Default)]
pub(crate) struct RunningTasks(Vec<Task>);

struct Task {
    /// What the task does, such as "Opening". The progress card and a failure's notice show it.
    label: &'static str,
    job: Job<Result<TriggerResult, Error>>,
}

type TriggerResult = Box<dyn FnOnce(&mut Commands) + Send + Sync>;

impl RunningTasks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the progress of the task with this label, if one is running.
    pub(super) fn progress_of(&self, label: &str) -> Option<&Progress> {
        let task = self.0.iter().find(|task| task.label == label)?;
        Some(task.job.progress())
    }
}

/// Starts one-off jobs, each of which triggers an event when it finishes.
#[derive(SystemParam)]
pub(super) struct Tasks<'w, 's> {
    pub running: ResMut<'w, RunningTasks>,
    pub jobs: Res<'w, Jobs>,
    commands: Commands<'w, 's>,
}

impl Tasks<'_, '_> {
    /// Starts `work`, and cancels a running task with the same label.
    ///
    /// Work that `is_quick` is done at once, so that the player's next action finds it done.
    pub fn start<E: for<'a> Event<Trigger<'a>: Default>>(
        &mut self,
        label: &'static str,
        is_quick: bool,
        work: impl AsyncFnOnce(&Progress) -> Result<E, Error> + Send + 'static,
    ) {
        let work = async move |progress: &Progress| work(progress).await.map(to_trigger);
        let job = match is_quick {
            true => Job::at_once(work),
            false => self.jobs.start_with_progress(work),
        };
        self.running.0.retain(|task| task.label != label);
        self.add(label, job);
    }

    /// Starts work that writes a file. The program does not exit until the file is written.
    pub fn start_saving<E: for<'a> Event<Trigger<'a>: Default>>(
        &mut self,
        save: impl FnOnce(&Progress) -> Result<E, Error> + Send + 'static,
    ) {
        let job = (self.jobs).start_saving(async move |progress| save(progress).map(to_trigger));
        self.add("Saving", job);
    }

    fn add(&mut self, label: &'static str, mut job: Job<Result<TriggerResult, Error>>) {
        self.jobs.show(&mut job, label);
        self.running.0.push(Task { label, job });
        self.collect();
    }

    fn collect(&mut self) {
        self.running.0.retain_mut(|Task { label, job }| {
            match job.poll() {
                _ if job.is_cancelled() => {}
                None => return true,
                Some(Ok(trigger)) => trigger(&mut self.commands),
                Some(Err(error)) => {
                    let notice = Notice::problem(format!("{label} failed: {error}."));
                    self.commands.write_message(notice);
                }
            }
            false
        });
    }
}

fn to_trigger<E: for<'a> Event<Trigger<'a>: Default>>(event: E) -> TriggerResult {
    Box::new(|commands| commands.trigger(event))
}
