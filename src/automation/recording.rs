//! Implements `--record`: saves every tick as a PNG in a folder, or every third as a frame of a
//! GIF.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use bevy::prelude::*;
use gif::{Encoder, Frame, Repeat};
use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbImage};

use super::plan::{Plan, cannot_write, is_gif};
use crate::shell::clock::{TICKS_PER_S, Ticks};
use crate::shell::quit::Failure;
use crate::shell::screenshot;
use crate::support::atomic_file::{AtomicFile, Temporary};

const TICKS_PER_GIF_FRAME: u32 = 3;
/// How sparsely the GIF encoder samples pixels for each frame's palette, from 1 to 30.
const PALETTE_SPEED: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    if let Some(path) = app.world().resource::<Plan>().record.clone() {
        app.insert_resource(Recording {
            path,
            output: None,
            early: BTreeMap::new(),
            written: 0,
        })
        .add_systems(FixedLast, capture_tick);
    }
}

#[derive(Resource)]
struct Recording {
    path: PathBuf,
    /// The output starts with the first frame, and replaces an earlier recording only once it is
    /// whole.
    output: Option<Output>,
    /// The frames that the renderer returned out of order, by index. Each waits for its turn.
    early: BTreeMap<u64, RgbImage>,
    written: u64,
}

enum Output {
    Gif(Gif<BufWriter<File>>, AtomicFile),
    Folder(Temporary),
}

fn capture_tick(world: &mut World) {
    let gif = is_gif(&world.resource::<Recording>().path);
    let every = u64::from(if gif { TICKS_PER_GIF_FRAME } else { 1 });
    let elapsed = world.resource::<Ticks>().0 - 1;
    if elapsed.is_multiple_of(every) {
        screenshot::capture(world, move |world, frame| {
            let mut recording = world.resource_mut::<Recording>();
            let added = recording.add(elapsed / every, frame);
            let added = added.with_context(cannot_write(&recording.path));
            world.resource::<Failure>().check(added);
        });
    }
}

impl Recording {
    fn add(&mut self, index: u64, frame: RgbImage) -> anyhow::Result<()> {
        self.early.insert(index, frame);
        while let Some(frame) = self.early.remove(&self.written) {
            self.written += 1;
            let output = match &mut self.output {
                Some(output) => output,
                None => self.output.insert(Output::start(&self.path, &frame)?),
            };
            match output {
                Output::Gif(gif, _) => gif.add(frame)?,
                Output::Folder(folder) => {
                    let path = folder.path().join(format!("tick-{:07}.png", self.written));
                    let mut file = BufWriter::new(File::create(path)?);
                    frame.write_to(&mut file, ImageFormat::Png)?;
                    file.flush()?;
                }
            }
        }
        Ok(())
    }
}

impl Output {
    fn start(path: &Path, first: &RgbImage) -> anyhow::Result<Self> {
        if !is_gif(path) {
            let ((), folder) = Temporary::make(path, |name| fs::create_dir(name))?;
            return Ok(Self::Folder(folder));
        }
        let file = AtomicFile::create(path)?;
        let writer = BufWriter::new(file.as_file().try_clone()?);
        Ok(Self::Gif(Gif::new(writer, first.dimensions())?, file))
    }

    fn finish(self, path: &Path) -> anyhow::Result<()> {
        match self {
            Self::Gif(gif, file) => gif.finish().and_then(|()| Ok(file.commit()?)),
            Self::Folder(folder) => Ok(folder.finish(|new| replace_frames(path, new))?),
        }
    }
}

/// Moves the frames of `new` into `folder`, in place of those of any earlier run.
fn replace_frames(folder: &Path, new: &Path) -> io::Result<()> {
    let is_frame = |name: &str| {
        let number = name
            .strip_prefix("tick-")
            .and_then(|n| n.strip_suffix(".png"));
        number.is_some_and(|digits| digits.len() >= 7 && digits.parse::<u64>().is_ok())
    };
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(is_frame) {
            fs::remove_file(entry.path())?;
        }
    }
    new.read_dir()?.try_for_each(|entry| {
        let entry = entry?;
        fs::rename(entry.path(), folder.join(entry.file_name()))
    })
}

struct Gif<W: Write> {
    encoder: Encoder<W>,
    size: (u32, u32),
}

impl<W: Write> Gif<W> {
    fn new(writer: W, size: (u32, u32)) -> anyhow::Result<Self> {
        let mut encoder = Encoder::new(writer, size.0.try_into()?, size.1.try_into()?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, size })
    }

    fn add(&mut self, mut picture: RgbImage) -> anyhow::Result<()> {
        let (width, height) = self.size;
        if picture.dimensions() != self.size {
            picture = imageops::resize(&picture, width, height, FilterType::Triangle);
        }
        let mut frame = Frame::from_rgb_speed(width as u16, height as u16, &picture, PALETTE_SPEED);
        frame.delay = (100 * TICKS_PER_GIF_FRAME / TICKS_PER_S) as u16;
        Ok(self.encoder.write_frame(&frame)?)
    }

    /// Ends the file. Dropping the encoder would do so too, but would hide an error.
    fn finish(self) -> anyhow::Result<()> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}

pub(super) fn finish(world: &mut World) -> anyhow::Result<()> {
    let Some(Recording { path, output, .. }) = world.remove_resource() else {
        return Ok(());
    };
    let finished = output.map_or(Ok(()), |output| output.finish(&path));
    finished.with_context(cannot_write(&path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_that_fills_up_at_the_end_of_a_gif_is_an_error() {
        let mut disk = [0; 20];
        let mut gif = Gif::new(BufWriter::new(&mut disk[..]), (4, 4)).unwrap();
        gif.add(RgbImage::new(4, 4)).unwrap();
        assert!(gif.finish().is_err());
    }
}
