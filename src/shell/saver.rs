//! Saves an export in the background under an unused name, and tells the player how it went.
//!
//! The program does not end before every export has been made and written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::job::{Job, Jobs, Progress};
use super::notice::Notice;
use crate::platform::{file_names, files};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RunningSaves>()
        .add_systems(Update, announce_finished_saves);
}

#[derive(Resource, Default)]
struct RunningSaves(Vec<(PathBuf, Job<Result<(), String>>)>);

/// Saves exports. Each goes to the first of `name(1)`, `name(2)`, … that is free, and its folder is
/// made if need be.
#[derive(SystemParam)]
pub(crate) struct Saver<'w> {
    jobs: Res<'w, Jobs>,
    running: ResMut<'w, RunningSaves>,
}

impl Saver<'_> {
    /// Saves what `fill` writes.
    pub fn save(
        &mut self,
        name: impl Fn(u32) -> PathBuf,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) {
        self.start(name, async move |path, progress| {
            write(path, progress, fill)
        });
    }

    /// Saves the bytes that `make` returns. Unlike [`Self::save`], it can pause and report progress.
    pub fn make_and_save(
        &mut self,
        name: impl Fn(u32) -> PathBuf,
        make: impl AsyncFnOnce(&Progress) -> io::Result<Vec<u8>> + Send + 'static,
    ) {
        self.start(name, async move |path, progress| {
            let bytes = make(progress).await?;
            write(path, progress, |file| file.write_all(&bytes))
        });
    }

    fn start(
        &mut self,
        name: impl Fn(u32) -> PathBuf,
        save: impl AsyncFnOnce(&Path, &Progress) -> io::Result<()> + Send + 'static,
    ) {
        // A file that is still being made does not exist yet, but its name is taken.
        let is_unclaimed = |path: &PathBuf| self.running.0.iter().all(|(taken, _)| taken != path);
        let path = file_names::first_free((1..).map(name).filter(is_unclaimed));
        let target = path.clone();
        let mut job = self.jobs.start_saving(async move |progress| {
            let outcome = save(&target, progress).await;
            outcome.map_err(|error| format!("Cannot write {}: {error}", target.display()))
        });
        let file_name = path.file_name().unwrap_or_default().display();
        self.jobs.show(&mut job, format!("Saving {file_name}"));
        self.running.0.push((path, job));
    }
}

/// Writes the file whole, or not at all if the job is cancelled meanwhile.
fn write(
    path: &Path,
    progress: &Progress,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    files::make_folder_for(path)?;
    files::write(path, |file| fill(file).and_then(|()| progress.check()))
}

fn announce_finished_saves(mut running: ResMut<RunningSaves>, mut notices: MessageWriter<Notice>) {
    running.0.retain_mut(|(path, job)| {
        notices.write(match job.poll() {
            None => return true,
            Some(Ok(())) => Notice::news(format!("Saved {}", path.display())),
            Some(Err(_)) if job.is_cancelled() => return false,
            Some(Err(message)) => Notice::problem(message),
        });
        false
    });
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use bevy::ecs::system::RunSystemOnce;

    use super::*;
    use crate::platform::exit::ExitTasks;

    /// Starts a save that is held up until the returned sender is dropped.
    fn start_slow_save(path: &Path) -> (App, mpsc::Sender<()>) {
        let mut app = App::new();
        app.init_resource::<ExitTasks>()
            .add_plugins((crate::shell::job::plugin, plugin));
        let (release, held) = mpsc::channel();
        let save = |In((path, held)): In<(PathBuf, mpsc::Receiver<()>)>, mut saver: Saver| {
            saver.make_and_save(
                |_| path.clone(),
                async move |progress| {
                    _ = held.recv();
                    progress.report(1.0).map(|()| b"made".into())
                },
            );
        };
        let input = (path.to_owned(), held);
        app.world_mut().run_system_once_with(save, input).unwrap();
        (app, release)
    }

    #[test]
    fn a_file_that_is_still_being_made_is_written_at_quit_unless_it_was_cancelled() {
        for is_cancelled in [false, true] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("slow.pdf");
            let (app, release) = start_slow_save(&path);
            let exit_tasks = app.world().resource::<ExitTasks>().clone();
            if is_cancelled {
                app.world().resource::<Jobs>().shown()[0].progress.cancel();
            }
            drop((app, release));
            exit_tasks.run();
            let expected = (!is_cancelled).then_some("made");
            assert_eq!(std::fs::read_to_string(path).ok().as_deref(), expected);
        }
    }
}
