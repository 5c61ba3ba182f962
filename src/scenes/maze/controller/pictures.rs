//! Saves the maze on screen as the PNG that `--export` would write, finished or not.

use std::io::{self, Write};

use anyhow::Context;
use bevy::prelude::*;

use super::MazeSystems;
use crate::atomic_file;
use crate::geometry::maze::Settings;
use crate::geometry::maze::export::{Sheet, square_px};
use crate::scenes::maze::model::making::{Carving, Finished};
use crate::scenes::maze::model::{Overlays, Setup};
use crate::shell::saver::Saver;
use crate::shell::seed::Seed;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SavePicture>()
        .add_systems(FixedUpdate, save_picture.in_set(MazeSystems::Play));
}

#[derive(Message, Clone)]
pub(in crate::scenes::maze) struct SavePicture;

fn save_picture(
    mut requests: MessageReader<SavePicture>,
    maze: Single<(Option<&Carving>, Option<&Finished>, &Overlays)>,
    (setup, seed): (Res<Setup>, Res<Seed>),
    mut saver: Saver,
) {
    let (carving, finished, overlays) = *maze;
    for _ in requests.read() {
        let (settings, seed, solved) = (setup.0.clone(), seed.0, overlays.solution.is_on);
        let name = |number| setup.picture_folder.join(format!("maze-{number}.png"));
        if let Some(carving) = carving {
            let grid = carving.carver.snapshot();
            saver.save(name, move |file| {
                write(Sheet::of_snapshot(&grid), file, &settings, seed)
            });
        } else if let Some(finished) = finished {
            let maze = finished.maze.clone();
            saver.save(name, move |file| {
                write(Sheet::of(&maze, solved), file, &settings, seed)
            });
        }
    }
}

/// Saves one frame of the animation. The carving waits for it, so that none is lost.
pub(super) fn save_frame(carving: &Carving, settings: &Settings, seed: u64) -> anyhow::Result<()> {
    let (width, height) = (settings.size.width(), settings.size.height());
    let folder = settings
        .picture_folder
        .join(format!("{}-{width}x{height}-{seed}", settings.algorithm));
    let path = folder.join(format!("{:06}.png", carving.frames));
    let grid = carving.carver.snapshot();
    std::fs::create_dir_all(&folder)
        .and_then(|()| {
            atomic_file::write(&path, |file| {
                write(Sheet::of_snapshot(&grid), file, settings, seed)
            })
        })
        .with_context(|| format!("cannot write {}", path.display()))
}

fn write(sheet: Sheet, file: &mut dyn Write, settings: &Settings, seed: u64) -> io::Result<()> {
    let square_px = square_px(settings.size, settings.square_px).map_err(io::Error::other)?;
    sheet.write_png(file, &settings.title(seed, 1), square_px, &mut |_| Ok(()))
}
