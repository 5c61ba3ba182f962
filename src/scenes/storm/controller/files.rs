//! Saves and opens a landscape while the storm runs.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::StormSystems;
use super::landscape::{Present, ShowLandscape};
use crate::scenes::storm::Snapshot;
use crate::shell::notice::Notice;

pub(crate) const EXTENSION: &str = "toml";

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDialog>()
        .add_message::<FileTask>()
        .add_systems(
            FixedUpdate,
            (open_dropped, do_tasks)
                .chain()
                .in_set(StormSystems::Reshape),
        );
}

#[derive(Message, Clone, Copy)]
pub(crate) enum FileDialog {
    Open,
    Save,
}

#[derive(Message)]
pub(crate) enum FileTask {
    Open(PathBuf),
    Save(PathBuf),
}

/// The dropped file, if it is a landscape. Any other is taken for a pattern.
pub(super) fn dropped_landscape(drop: &FileDragAndDrop) -> Option<&Path> {
    let FileDragAndDrop::DroppedFile { path_buf, .. } = drop else {
        return None;
    };
    (path_buf.extension()?.eq_ignore_ascii_case(EXTENSION)).then_some(path_buf)
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut tasks: MessageWriter<FileTask>) {
    tasks.write_batch(
        drops
            .read()
            .filter_map(dropped_landscape)
            .map(|path| FileTask::Open(path.into())),
    );
}

fn do_tasks(mut tasks: MessageReader<FileTask>, present: Present, mut commands: Commands) {
    for task in tasks.read() {
        let outcome = match task {
            FileTask::Save(path) => (present.snapshot().write(path)).map(|()| ("Saved", path)),
            FileTask::Open(path) => Snapshot::read(path).map(|snapshot| {
                commands.trigger(ShowLandscape(snapshot));
                ("Opened", path)
            }),
        };
        commands.write_message(match outcome {
            Ok((done, path)) => Notice::news(format!("{done} {}", path.display())),
            Err(error) => Notice::problem(format!("Cannot do that: {error:#}.")),
        });
    }
}
