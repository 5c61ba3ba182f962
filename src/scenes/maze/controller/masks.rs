//! Cuts the maze to a picture that is dropped on the window, or chosen.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::MazeSystems;
use super::making::ChangeMaze;
use crate::export::maze::Shape;
use crate::export::maze::mask_png;
use crate::geometry::maze::Mask;
use crate::platform::files;
use crate::scenes::maze::SCENE;
use crate::shell::job::{Job, Jobs};
use crate::shell::notice::Notice;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_message::<ChooseMask>()
        .add_message::<OpenMask>()
        .add_systems(
            FixedUpdate,
            (open_dropped, start_reading, use_mask)
                .chain()
                .in_set(MazeSystems::Play),
        );
}

/// Asks for the dialog.
#[derive(Message, Clone)]
pub(in crate::scenes::maze) struct ChooseMask;

#[derive(Message)]
pub(in crate::scenes::maze) struct OpenMask(pub PathBuf);

#[derive(Component)]
struct Reading(Job<Result<Mask>>);

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut requests: MessageWriter<OpenMask>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            requests.write(OpenMask(path_buf.clone()));
        }
    }
}

fn start_reading(mut requests: MessageReader<OpenMask>, jobs: Res<Jobs>, mut commands: Commands) {
    if let Some(OpenMask(path)) = requests.read().last() {
        let path = path.clone();
        let job = jobs.start(async move || {
            (files::open(&path)
                .map_err(Into::into)
                .and_then(mask_png::read))
            .with_context(|| format!("Cannot use {} as a shape", path.display()))
        });
        commands.spawn((Name::new("Mask"), Reading(job), DespawnOnExit(SCENE)));
    }
}

fn use_mask(mut readings: Query<(Entity, &mut Reading)>, mut commands: Commands) {
    for (entity, mut reading) in &mut readings {
        match reading.0.poll() {
            None => continue,
            Some(Ok(mask)) => {
                commands.write_message(ChangeMaze::Shape(Some(Shape::Picture(Arc::new(mask)))))
            }
            Some(Err(error)) => commands.write_message(Notice::problem(format!("{error:#}."))),
        };
        commands.entity(entity).despawn();
    }
}
