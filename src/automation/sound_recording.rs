//! Implements `--record-sound`: saves the mix as a WAV file, one tick's worth at a time.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::Context;
use bevy::prelude::*;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::plan::{Plan, cannot_write};
use crate::platform::interface::Mix;
use crate::shell::clock::TICKS_PER_S;
use crate::shell::quit::Failure;
use crate::shell::sound::{Listener, SAMPLES_PER_S, Sounds};
use crate::support::atomic_file::AtomicFile;

const FRAMES_PER_TICK: usize = (SAMPLES_PER_S / TICKS_PER_S) as usize;
const FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLES_PER_S,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// A recording stops after six hours, which is near the 4 GiB that a WAV file can hold.
const MAX_FRAMES: u32 = 6 * 3600 * SAMPLES_PER_S;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, start)
        .add_systems(FixedLast, record_tick.run_if(resource_exists::<Recorder>));
}

#[derive(Resource)]
struct Recorder {
    listener: Listener,
    wav: WavWriter<BufWriter<File>>,
    file: AtomicFile,
    path: PathBuf,
}

impl Recorder {
    fn create(path: &Path, mut listener: Listener) -> anyhow::Result<Self> {
        let file = AtomicFile::create(path)?;
        let wav = WavWriter::new(BufWriter::new(file.as_file().try_clone()?), FORMAT)?;
        listener.set_heard(true);
        Ok(Self {
            listener,
            wav,
            file,
            path: path.into(),
        })
    }

    fn write_tick(&mut self) -> hound::Result<()> {
        let mut frames = [Vec2::ZERO; FRAMES_PER_TICK];
        self.listener.render(&mut frames);
        let mut samples = frames.iter().flat_map(|frame| frame.to_array());
        samples.try_for_each(|sample| self.wav.write_sample((sample * f32::from(i16::MAX)) as i16))
    }
}

fn start(
    plan: Res<Plan>,
    mut sounds: ResMut<Sounds>,
    failure: Res<Failure>,
    mut commands: Commands,
) {
    if let Some(path) = &plan.record_sound {
        let recorder =
            Recorder::create(path, sounds.add_listener(true)).with_context(cannot_write(path));
        failure.check(recorder.map(|recorder| commands.insert_resource(recorder)));
    }
}

fn record_tick(mut recorder: ResMut<Recorder>, failure: Res<Failure>) {
    if recorder.wav.duration() < MAX_FRAMES {
        failure.check(
            recorder
                .write_tick()
                .with_context(cannot_write(&recorder.path)),
        );
    }
}

pub(super) fn finish(world: &mut World) -> anyhow::Result<()> {
    if let Some(Recorder {
        wav, file, path, ..
    }) = world.remove_resource()
    {
        wav.finalize().with_context(cannot_write(&path))?;
        file.commit().with_context(cannot_write(&path))?;
    }
    Ok(())
}
