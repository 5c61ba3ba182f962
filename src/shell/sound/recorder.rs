//! `--record-sound`: the mix as a WAV file, one tick's worth at a time.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Context;
use bevy::prelude::*;
use hound::{SampleFormat, WavSpec, WavWriter};
use tempfile::TempPath;

use super::mixer::Mixer;
use super::{SAMPLES_PER_S, Sounds};
use crate::shell::clock::TICKS_PER_S;
use crate::shell::options::Options;
use crate::shell::output::cannot_write;
use crate::shell::playthrough::Outcome;

const FRAMES_PER_TICK: usize = (SAMPLES_PER_S / TICKS_PER_S) as usize;
const FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLES_PER_S,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// Six hours, which is near the 4 GiB that a WAV file can hold. What comes later is left out.
const MAX_FRAMES: u32 = 6 * 3600 * SAMPLES_PER_S;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, start)
        .add_systems(FixedLast, record_tick.run_if(resource_exists::<Recorder>));
}

#[derive(Resource)]
struct Recorder {
    mixer: Arc<Mutex<Mixer>>,
    wav: WavWriter<BufWriter<File>>,
    temporary: TempPath,
    path: PathBuf,
}

impl Recorder {
    fn create(path: &Path, mixer: Arc<Mutex<Mixer>>) -> anyhow::Result<Self> {
        let (file, temporary) = crate::atomic_file::beside(path)?.into_parts();
        let wav = WavWriter::new(BufWriter::new(file), FORMAT)?;
        if let Ok(mut mixer) = mixer.lock() {
            mixer.is_heard = true;
        }
        Ok(Self {
            mixer,
            wav,
            temporary,
            path: path.into(),
        })
    }

    fn write_tick(&mut self) -> hound::Result<()> {
        let mut frames = [Vec2::ZERO; FRAMES_PER_TICK];
        if let Ok(mut mixer) = self.mixer.lock() {
            mixer.render(&mut frames);
        }
        let mut samples = frames.iter().flat_map(|frame| frame.to_array());
        samples.try_for_each(|sample| self.wav.write_sample((sample * f32::from(i16::MAX)) as i16))
    }
}

fn start(
    options: Res<Options>,
    mut sounds: ResMut<Sounds>,
    outcome: Res<Outcome>,
    mut commands: Commands,
) {
    if let Some(path) = &options.record_sound {
        let recorder = Recorder::create(path, sounds.add_mixer()).with_context(cannot_write(path));
        outcome.check(recorder.map(|recorder| commands.insert_resource(recorder)));
    }
}

fn record_tick(mut recorder: ResMut<Recorder>, outcome: Res<Outcome>) {
    if recorder.wav.duration() < MAX_FRAMES {
        outcome.check(
            recorder
                .write_tick()
                .with_context(cannot_write(&recorder.path)),
        );
    }
}

pub(crate) fn finish(world: &mut World) -> anyhow::Result<()> {
    if let Some(Recorder {
        wav,
        temporary,
        path,
        ..
    }) = world.remove_resource()
    {
        wav.finalize().with_context(cannot_write(&path))?;
        temporary.persist(&path).with_context(cannot_write(&path))?;
    }
    Ok(())
}
