//! `--record`: every tick as a PNG in a folder, or every third as a frame of a GIF.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::Context;
use bevy::prelude::*;
use image::codecs::gif::{GifEncoder, Repeat};
use image::imageops::{self, FilterType};
use image::{Delay, DynamicImage, Frame, RgbImage};
use tempfile::TempPath;

use super::{cannot_write, screenshot};
use crate::shell::clock::{TICKS_PER_S, Ticks};
use crate::shell::options::Options;
use crate::shell::playthrough::Outcome;

const TICKS_PER_GIF_FRAME: u32 = 3;
/// From 1 to 30: how sparsely the pixels are sampled for each frame's palette.
const PALETTE_SPEED: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    if let Some(path) = app.world().resource::<Options>().record.clone() {
        app.insert_resource(Recording {
            path,
            gif: None,
            early: BTreeMap::new(),
            written: 0,
        })
        .add_systems(FixedLast, capture_tick);
    }
}

pub(super) fn is_gif(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gif"))
}

#[derive(Resource)]
struct Recording {
    path: PathBuf,
    gif: Option<Gif>,
    /// Frames that came back before an earlier one.
    early: BTreeMap<u64, RgbImage>,
    written: u64,
}

struct Gif {
    encoder: GifEncoder<BufWriter<File>>,
    temporary: TempPath,
    size: (u32, u32),
}

fn capture_tick(world: &mut World) {
    let gif = is_gif(&world.resource::<Recording>().path);
    let every = u64::from(if gif { TICKS_PER_GIF_FRAME } else { 1 });
    let elapsed = world.resource::<Ticks>().0 - 1;
    if elapsed.is_multiple_of(every) {
        screenshot::capture(world, move |world, frame| {
            let added = world
                .resource_mut::<Recording>()
                .add(elapsed / every, frame);
            world.resource::<Outcome>().check(added);
        });
    }
}

impl Recording {
    fn add(&mut self, index: u64, frame: RgbImage) -> anyhow::Result<()> {
        self.early.insert(index, frame);
        while let Some(frame) = self.early.remove(&self.written) {
            self.written += 1;
            if is_gif(&self.path) {
                self.add_to_gif(frame)
                    .with_context(cannot_write(&self.path))?;
            } else {
                screenshot::save(
                    &frame,
                    &self.path.join(format!("tick-{:07}.png", self.written)),
                )?;
            }
        }
        Ok(())
    }

    fn add_to_gif(&mut self, mut frame: RgbImage) -> anyhow::Result<()> {
        let gif = match &mut self.gif {
            Some(gif) => gif,
            None => {
                let (file, temporary) = crate::atomic_file::beside(&self.path)?.into_parts();
                let mut encoder = GifEncoder::new_with_speed(BufWriter::new(file), PALETTE_SPEED);
                encoder.set_repeat(Repeat::Infinite)?;
                self.gif.insert(Gif {
                    encoder,
                    temporary,
                    size: frame.dimensions(),
                })
            }
        };
        if frame.dimensions() != gif.size {
            frame = imageops::resize(&frame, gif.size.0, gif.size.1, FilterType::Triangle);
        }
        let delay = Delay::from_numer_denom_ms(1000 * TICKS_PER_GIF_FRAME, TICKS_PER_S);
        let pixels = DynamicImage::from(frame).into_rgba8();
        Ok(gif
            .encoder
            .encode_frame(Frame::from_parts(pixels, 0, 0, delay))?)
    }
}

pub(super) fn finish(world: &mut World) -> anyhow::Result<()> {
    if let Some(Recording {
        path,
        gif: Some(gif),
        ..
    }) = world.remove_resource()
    {
        drop(gif.encoder);
        gif.temporary
            .persist(&path)
            .with_context(cannot_write(&path))?;
    }
    Ok(())
}
