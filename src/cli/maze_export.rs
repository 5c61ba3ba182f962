//! `maze --export`: carves a maze or a set of them, and writes each to a file or prints it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::{files, progress, standard_output, usage_error};
use crate::geometry::maze::export::{Sheet, square_px};
use crate::geometry::maze::{Carver, MazeConfig};
use crate::{atomic_file, slices};

/// The share of the progress bar that goes to carving a maze. The rest goes to writing it.
const CARVING_SHARE: f64 = 0.7;

/// Where the mazes go.
#[derive(Clone)]
pub(super) struct Export {
    format: Format,
    /// Absent for standard output.
    path: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Format {
    Text,
    Png,
    Svg,
}

impl Export {
    pub(super) fn new(path: PathBuf) -> Result<Self, &'static str> {
        let is_file = path.as_os_str() != "-";
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            _ if !is_file => Format::Text,
            Some("txt") => Format::Text,
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            _ => return Err("the name must end in .png, .svg or .txt, or be - to print the maze"),
        };
        let path = is_file.then_some(path);
        Ok(Self { format, path })
    }

    /// With a `count`, even of one, the files are numbered.
    pub(super) fn write(
        &self,
        config: &MazeConfig,
        count: Option<u32>,
        seed: u64,
        read_from: Option<&Path>,
    ) -> Result<()> {
        if let Some(path) = &self.path {
            let first = count.map_or(path.clone(), |count| numbered(path, 1, count));
            files::check(read_from.as_slice(), &[&first])?;
        }
        let square_px = match self.format {
            Format::Png => square_px(config.size, config.square_px).map_err(usage_error)?,
            Format::Text | Format::Svg => 1,
        };
        let set = MazeSet {
            config,
            seed,
            count: count.unwrap_or(1),
            format: self.format,
            square_px,
            cells_done: AtomicU64::new(0),
        };
        let cells = u64::from(set.count) * u64::from(config.size.cell_count());
        let cells_done = || set.cells_done.load(Relaxed);
        progress::with_bar("cells", Some(cells), cells_done, || match &self.path {
            Some(path) if count.is_some() => set.save(|number| numbered(path, number, set.count)),
            Some(path) => set.save(|_| path.clone()),
            None => standard_output::print(|out| set.write_all(out)),
        })
    }
}

/// The mazes of one seed, numbered from 1.
struct MazeSet<'a> {
    config: &'a MazeConfig,
    seed: u64,
    count: u32,
    format: Format,
    square_px: u32,
    cells_done: AtomicU64,
}

impl MazeSet<'_> {
    fn save(&self, name: impl Fn(u32) -> PathBuf) -> Result<()> {
        files::clean_up_on_signal();
        (1..=self.count).try_for_each(|number| {
            let path = name(number);
            atomic_file::write(&path, |file| self.write_one(number, file))
                .with_context(files::cannot_write(&path))
        })
    }

    fn write_all(&self, out: &mut dyn Write) -> io::Result<()> {
        for number in 1..=self.count {
            if number > 1 {
                writeln!(out)?;
            }
            self.write_one(number, out)?;
        }
        Ok(())
    }

    fn write_one(&self, number: u32, out: &mut dyn Write) -> io::Result<()> {
        let Self { config, seed, .. } = *self;
        let carver = Carver::new(config.algorithm, config.size, seed, number);
        let maze = slices::finish(
            carver.finish(&mut |share| self.note_progress(number, CARVING_SHARE * share)),
        )?;
        let on_progress =
            &mut |share| self.note_progress(number, CARVING_SHARE + (1.0 - CARVING_SHARE) * share);
        let sheet = Sheet::of(&maze, config.show_solution);
        let title = config.title(seed, number);
        match self.format {
            Format::Text => sheet.write_text(out, on_progress),
            Format::Png => sheet.write_png(out, &title, self.square_px, on_progress),
            Format::Svg => sheet.write_svg(out, &title, on_progress),
        }
    }

    /// Moves the bar to this `share` of a maze.
    fn note_progress(&self, number: u32, share: f64) -> io::Result<()> {
        let cells = (f64::from(number - 1) + share) * f64::from(self.config.size.cell_count());
        self.cells_done.store(cells as u64, Relaxed);
        Ok(())
    }
}

/// In a set of thirty, the seventh `maze.png` is `maze-07.png`.
fn numbered(path: &Path, number: u32, count: u32) -> PathBuf {
    let digits = count.ilog10() as usize + 1;
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:0digits$}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}
