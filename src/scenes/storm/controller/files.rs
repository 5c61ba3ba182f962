//! Saves and opens a landscape while the storm runs.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::StormSystems;
use super::edit::BeginEdit;
use super::lake_board::OpenPattern;
use super::landscape::{CurrentLandscape, ShowLandscape};
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::snapshot::EXTENSION;
use crate::scenes::storm::{SCENE, Snapshot};
pub(crate) use crate::shell::file_dialog::FileDialog;
use crate::shell::file_dialog::{AddFileDialog, FileChoice, FileKind, SuggestedName};
use crate::shell::notice::Notice;

const LANDSCAPES: FileKind = FileKind {
    open_title: "Open a landscape",
    save_title: "Save the landscape",
    extension: EXTENSION,
    objection: |_| None,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileTask>()
        .file_dialog(SCENE, LANDSCAPES, |choice| match choice {
            FileChoice::Open(path) => FileTask::Open(path),
            FileChoice::Save(path) => FileTask::Save(path),
        })
        .suggest_file_name(SCENE, suggested_name)
        .add_systems(FixedUpdate, do_tasks.in_set(StormSystems::Reshape));
}

#[derive(Message)]
pub(crate) enum FileTask {
    /// Opens a file that was chosen or dropped.
    Open(PathBuf),
    Save(PathBuf),
}

fn is_landscape(path: &Path) -> bool {
    (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

fn suggested_name(landscape: Res<Landscape>) -> SuggestedName {
    Ok(format!(
        "{}-{}.{EXTENSION}",
        landscape.name, landscape.seed.0
    ))
}

fn do_tasks(mut tasks: MessageReader<FileTask>, current: CurrentLandscape, mut commands: Commands) {
    for task in tasks.read() {
        let outcome = match task {
            FileTask::Save(path) => current.snapshot().write(path).map(|()| ("Saved", path)),
            FileTask::Open(path) => match Snapshot::read(path) {
                // A file that is no landscape may be a pattern for the lake.
                Err(_) if !is_landscape(path) => {
                    commands.write_message(OpenPattern(path.clone()));
                    continue;
                }
                read => read.map(|snapshot| {
                    commands.trigger(BeginEdit::Leave);
                    commands.trigger(ShowLandscape(snapshot));
                    ("Opened", path)
                }),
            },
        };
        commands.write_message(match outcome {
            Ok((done, path)) => Notice::news(format!("{done} {}", path.display())),
            Err(error) => Notice::problem(format!("Cannot do that: {error:#}.")),
        });
    }
}
