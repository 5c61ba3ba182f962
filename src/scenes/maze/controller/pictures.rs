//! Saves the maze on screen as the PNG that `--export` would write, even during the carving.

use std::io::{self, Write};

use anyhow::Context;
use bevy::prelude::*;

use super::MazeSystems;
use crate::export::maze::{MazeConfig, Picture, square_px};
use crate::platform::files;
use crate::scenes::maze::model::carving::{CarvedMaze, Carving};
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
    maze: Single<(Option<&Carving>, Option<&CarvedMaze>, &Overlays)>,
    setup: Res<Setup>,
    seed: Res<Seed>,
    mut saver: Saver,
) {
    let (carving, carved, overlays) = *maze;
    for _ in requests.read() {
        let (config, seed, solved) = (setup.0.clone(), seed.0, overlays.solution.is_on);
        let name = |number| setup.picture_folder.join(format!("maze-{number}.png"));
        if let Some(carving) = carving {
            let carver = carving.carver.clone();
            saver.save(name, move |file| {
                carver.with_snapshot(|layout, cells| {
                    write(Picture::unfinished(layout, cells), file, &config, seed)
                })
            });
        } else if let Some(carved) = carved {
            let maze = carved.maze.clone();
            saver.save(name, move |file| {
                write(Picture::finished(&maze, solved), file, &config, seed)
            });
        }
    }
}

/// Saves one frame of the animation. The carving waits for it, so that none is lost.
pub(super) fn save_frame(carving: &Carving, config: &MazeConfig, seed: u64) -> anyhow::Result<()> {
    let (width, height) = (config.size.width(), config.size.height());
    let folder = config
        .picture_folder
        .join(format!("{}-{width}x{height}-{seed}", config.algorithm));
    let path = folder.join(format!("{:06}.png", carving.frames));
    files::make_folder_for(&path)
        .and_then(|()| {
            files::write(&path, |file| {
                (carving.carver).with_snapshot(|layout, cells| {
                    write(Picture::unfinished(layout, cells), file, config, seed)
                })
            })
        })
        .with_context(|| format!("cannot write {}", path.display()))
}

fn write(picture: Picture, file: &mut dyn Write, config: &MazeConfig, seed: u64) -> io::Result<()> {
    let square_px = square_px(picture.layout, config.square_px).map_err(io::Error::other)?;
    picture.write_png(file, &config.title(seed, 1), square_px, &mut |_| Ok(()))
}
