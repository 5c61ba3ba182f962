//! What a run writes: pictures, sound and the report.

mod frame_times;
mod recording;
pub(crate) mod report;
mod screenshot;

use std::path::Path;

use anyhow::Context;
use bevy::prelude::*;

use super::options::Options;
use super::picture::readiness::Readiness;
use super::playthrough::Outcome;
use super::sound;
use crate::atomic_file;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Progress>().add_plugins((
        report::plugin,
        frame_times::plugin,
        screenshot::plugin,
        recording::plugin,
    ));
}

/// Finds a path that cannot be written before the run, and not after it.
pub(super) fn check_paths(options: &Options) -> anyhow::Result<()> {
    let report = options
        .report
        .as_deref()
        .filter(|path| *path != report::STANDARD_OUTPUT);
    let gif = options
        .record
        .as_deref()
        .filter(|path| recording::is_gif(path));
    let files = [
        options.screenshot.as_deref(),
        options.record_sound.as_deref(),
        gif,
        report,
    ];
    for path in files.into_iter().flatten() {
        anyhow::ensure!(
            !path.is_dir(),
            "cannot write {}: it is a folder",
            path.display()
        );
        atomic_file::check(path).with_context(cannot_write(path))?;
    }
    match &options.record {
        Some(folder) if gif.is_none() => {
            std::fs::create_dir_all(folder).with_context(cannot_write(folder))
        }
        _ => Ok(()),
    }
}

pub(super) fn cannot_write(path: &Path) -> impl FnOnce() -> String {
    move || format!("cannot write {}", path.display())
}

#[derive(Resource, Default, Clone, Copy)]
enum Progress {
    #[default]
    NotStarted,
    /// Waiting for the renderer to catch up with the last tick.
    Drawing,
    Capturing,
}

/// Takes the next step toward writing everything. Called once a frame until it gives `true`.
pub(super) fn finish(world: &mut World) -> anyhow::Result<bool> {
    let options = world.resource::<Options>().clone();
    match *world.resource::<Progress>() {
        Progress::NotStarted => {
            if let Some(path) = &options.report {
                report::write(world, path)?;
            }
            sound::recorder::finish(world)?;
            world.resource::<Readiness>().start_over();
            if options.screenshot.is_none() {
                world.insert_resource(Progress::Capturing);
                return finish(world);
            }
            world.insert_resource(Progress::Drawing);
        }
        Progress::Drawing => {
            if let Some(path) = options.screenshot
                && world.resource::<Readiness>().is_complete()
            {
                let outcome = world.resource::<Outcome>().clone();
                screenshot::capture(world, move |_, frame| {
                    outcome.check(screenshot::save(&frame, &path))
                });
                world.insert_resource(Progress::Capturing);
            }
        }
        Progress::Capturing if screenshot::all_arrived(world) => {
            return recording::finish(world).map(|()| true);
        }
        Progress::Capturing => {}
    }
    Ok(false)
}
