//! Takes figures in and out: files, the clipboard, exports, and the way to the storm.

use std::path::{Path, PathBuf};
use std::task::Poll;

use anyhow::{Context, Result, bail, ensure};
use bevy::prelude::*;

use super::FractalSystems;
use super::editing::Bench;
use crate::geometry::fractal::design::Collection;
use crate::geometry::fractal::exhibit::Exhibit;
use crate::geometry::fractal::exhibit::export::{Export, Format};
use crate::geometry::landscape::tree::FigureTree;
use crate::platform::{files, fonts};
use crate::scenes::fractals::model::{ExportOptions, Presenting};
use crate::shell::input::clipboard::Clipboard;
use crate::shell::notice::Notice;
use crate::shell::planting::FigureToPlant;
use crate::shell::saver::Saver;
use crate::shell::seed::Seed;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDialog>()
        .add_message::<FileTask>()
        .add_systems(
            FixedUpdate,
            (open_dropped, do_tasks)
                .chain()
                .in_set(FractalSystems::Files),
        );
}

#[derive(Message, Clone, Copy)]
pub(in crate::scenes::fractals) enum FileDialog {
    Open,
    Save,
}

#[derive(Message, Clone)]
pub(in crate::scenes::fractals) enum FileTask {
    Open(PathBuf),
    /// Shows the entry at this place in the file last opened.
    Entry(usize),
    Paste,
    Save(PathBuf),
    Export(Format),
    SetExportOptions(ExportOptions),
    Plant,
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut tasks: MessageWriter<FileTask>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            tasks.write(FileTask::Open(path_buf.clone()));
        }
    }
}

fn do_tasks(
    mut tasks: MessageReader<FileTask>,
    mut bench: Bench,
    (mut options, seed, presenting): (ResMut<ExportOptions>, Res<Seed>, Res<Presenting>),
    (mut saver, mut clipboard, mut commands): (Saver, Clipboard, Commands),
) {
    for task in tasks.read() {
        let exhibit = bench.explorer.exhibit().clone();
        let outcome = match task {
            FileTask::Open(path) => (files::open(path).map_err(Into::into))
                .and_then(Collection::read)
                .and_then(|collection| bench.open(collection, presenting.0))
                .with_context(|| path.display().to_string()),
            FileTask::Entry(place) => bench.open_entry(*place, presenting.0),
            FileTask::Paste => match clipboard.text() {
                Poll::Pending => Ok(()),
                Poll::Ready(text) => Collection::read(text.unwrap_or_default().as_bytes())
                    .and_then(|collection| bench.open(collection, presenting.0))
                    .context("the clipboard"),
            },
            FileTask::Save(path) => save(&exhibit, path).map(|()| {
                (bench.notices).write(Notice::news(format!("Saved {}", path.display())));
            }),
            FileTask::Export(format) => export(exhibit, *format, &options, seed.0, &mut saver),
            FileTask::SetExportOptions(new) => {
                options.clone_from(new);
                Ok(())
            }
            FileTask::Plant => {
                FigureTree::new(&exhibit).map(|it| commands.trigger(FigureToPlant(it)))
            }
        };
        if let Err(error) = outcome {
            let text = format!("{error:#}");
            (bench.notices).write(Notice::problem(format!(
                "Cannot do that: {}.",
                text.trim_end_matches('.')
            )));
        }
    }
}

impl Bench<'_, '_> {
    /// The other entries can be chosen even if the first has a fault.
    fn open(&mut self, collection: Collection, is_presenting: bool) -> Result<()> {
        let first = collection.design(0);
        if first.is_ok() || collection.names().len() > 1 {
            self.workshop.hold(Some(collection));
        }
        self.take_in(first?.into(), is_presenting);
        Ok(())
    }

    fn open_entry(&mut self, place: usize, is_presenting: bool) -> Result<()> {
        if let Some(collection) = &self.workshop.collection
            && place < collection.names().len()
        {
            let design = collection.design(place)?;
            self.take_in(design.into(), is_presenting);
        }
        Ok(())
    }

    fn take_in(&mut self, mut exhibit: Exhibit, keeps_step: bool) {
        if keeps_step {
            exhibit.depth = self.explorer.exhibit().depth.min(exhibit.max_depth());
        }
        self.adopt(exhibit);
        self.explorer.fit_whole();
    }
}

fn save(exhibit: &Exhibit, path: &Path) -> Result<()> {
    let design = exhibit
        .design
        .as_ref()
        .context("this figure has no rule to save")?;
    let text = design.to_text(exhibit.depth);
    files::write(path, |file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn export(
    mut exhibit: Exhibit,
    format: Format,
    options: &ExportOptions,
    seed: u64,
    saver: &mut Saver,
) -> Result<()> {
    if let Some(problem) = exhibit.problem() {
        bail!("{problem}");
    }
    let limit = exhibit.max_depth_as(format);
    ensure!(
        exhibit.depth <= limit,
        "it is too deep to save: the limit is depth {limit}"
    );
    // Step 0 alone would leave nothing to work out.
    if format == Format::Pdf && exhibit.depth == 0 {
        exhibit.depth = exhibit.usual_worksheet_depth();
    }
    let (stem, extension) = (exhibit.figure.name(), format.extension());
    let export = Export {
        format,
        print: options.print.clone(),
        size: options.png_size,
    };
    saver.save(
        |number| format!("{stem}-{number}.{extension}").into(),
        move |file| exhibit.write(&export, seed, fonts::with_letter, file),
    );
    Ok(())
}
