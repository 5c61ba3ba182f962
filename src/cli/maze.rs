//! The `maze` command: chooses a maze, to watch and walk or to export.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};

use super::ranges::whole;
use super::{progress, usage_error};
use crate::atomic_file;
use crate::geometry::maze::export::{MAX_SQUARE_PX, Sheet, square_px};
use crate::geometry::maze::{Algorithm, Carver, OnProgress, Settings, Size};

const MAX_COUNT: u32 = 1_000_000;
/// The share of the progress bar that goes to carving a maze. The rest goes to writing it.
const CARVING_SHARE: f64 = 0.7;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
#[command(after_help = "Examples:
  thunderhead maze --algorithm backtracker --width 40 --height 25
  thunderhead maze --seed 7 --solve --export -
  thunderhead maze --seed 7 --count 30 --export class.svg
  thunderhead maze --config wilsonconfig.ini --export maze.png")]
pub(super) struct MazeArgs {
    /// How to carve the maze [default: wilson]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = algorithm())]
    algorithm: Option<Algorithm>,

    /// Columns of cells, up to 10000 [default: 20]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1..=Size::MAX_SIDE))]
    width: Option<u32>,

    /// Rows of cells, up to 10000 [default: 15]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1..=Size::MAX_SIDE))]
    height: Option<u32>,

    /// Take what no flag gives from a wilsonconfig.ini or a backtracker's config.ini
    #[arg(long, value_name = "FILE.ini")]
    config: Option<PathBuf>,

    /// Show the way from the start to the exit
    #[arg(long)]
    solve: bool,

    /// Export a numbered set of N mazes
    #[arg(long, value_name = "N", requires = "export", allow_negative_numbers = true, value_parser = whole(1..=MAX_COUNT))]
    count: Option<u32>,

    /// The side of a wall or a cell in a PNG, in pixels [default: 16, less for a large maze]
    #[arg(long, value_name = "PX", allow_negative_numbers = true, value_parser = whole(1..=MAX_SQUARE_PX))]
    square: Option<u32>,

    /// Write a .png, .svg or .txt file, or print the text (-), and open no window
    #[arg(long, value_name = "FILE|-", value_parser = PathBufValueParser::new().try_map(Export::new))]
    pub(super) export: Option<Export>,
}

fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.map(Algorithm::name)).try_map(|name| {
        let is_named = |algorithm: &Algorithm| algorithm.name().eq_ignore_ascii_case(&name);
        Algorithm::ALL
            .into_iter()
            .find(is_named)
            .ok_or("no such algorithm")
    })
}

#[derive(Clone)]
pub(super) struct Export {
    format: Format,
    /// Absent for standard output.
    path: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Png,
    Svg,
}

impl Export {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let is_file = path.as_os_str() != "-";
        let format = match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            _ if !is_file => Format::Text,
            Some("txt") => Format::Text,
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            _ => return Err("the name must end in .png, .svg or .txt, or be - to print the maze"),
        };
        let path = is_file.then_some(path);
        Ok(Self { format, path })
    }
}

impl MazeArgs {
    /// The settings of the file, if there is one, with the flags laid over them.
    pub(super) fn settings(&self) -> Result<Settings> {
        let file = self.config.as_deref().map(Settings::read).transpose()?;
        let file = file.unwrap_or_default();
        Ok(Settings {
            algorithm: self.algorithm.unwrap_or(file.algorithm),
            size: Size::new(
                self.width.unwrap_or(file.size.width()),
                self.height.unwrap_or(file.size.height()),
            )?,
            show_solution: self.solve,
            square_px: self.square.or(file.square_px),
            ..file
        })
    }

    pub(super) fn export(&self, export: &Export, seed: u64) -> Result<()> {
        let settings = self.settings()?;
        let square_px = match export.format {
            Format::Png => square_px(settings.size, settings.square_px).map_err(usage_error)?,
            Format::Text | Format::Svg => 1,
        };
        let write_maze = |number, writer: &mut dyn Write, on_progress: OnProgress| {
            let carver = Carver::new(settings.algorithm, settings.size, seed, number);
            let maze = carver.finish(&mut |share| on_progress(CARVING_SHARE * share))?;
            let on_progress =
                &mut |share| on_progress(CARVING_SHARE + (1.0 - CARVING_SHARE) * share);
            let sheet = Sheet::of(&maze, settings.show_solution);
            let title = settings.title(seed, number);
            match export.format {
                Format::Text => sheet.write_text(writer, on_progress),
                Format::Png => sheet.write_png(writer, &title, square_px, on_progress),
                Format::Svg => sheet.write_svg(writer, &title, on_progress),
            }
        };

        let count = self.count.unwrap_or(1);
        let cells = u64::from(settings.size.cell_count());
        let cells_done = AtomicU64::new(0);
        let progress_of = |number: u32| {
            let cells_done = &cells_done;
            move |share: f64| {
                cells_done.store(
                    ((f64::from(number - 1) + share) * cells as f64) as u64,
                    Relaxed,
                );
                match INTERRUPTED.load(Relaxed) {
                    true => Err(io::Error::other("stopped by Ctrl-C")),
                    false => Ok(()),
                }
            }
        };
        let save = |path| {
            progress::on_interrupt(|| INTERRUPTED.store(true, Relaxed));
            (1..=count).try_for_each(|number| {
                let path = self.numbered(path, number);
                atomic_file::write(&path, |file| {
                    write_maze(number, file, &mut progress_of(number))
                })
                .with_context(|| format!("cannot write {}", path.display()))
            })
        };
        let print = || {
            let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            for number in 1..=count {
                stdout.write_all(if number > 1 { b"\n" } else { b"" })?;
                write_maze(number, &mut stdout, &mut progress_of(number))?;
            }
            stdout.flush()
        };
        let write_all = || match &export.path {
            Some(path) => save(path),
            None => match print() {
                // The reader, such as `head`, has what it wanted.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                printed => printed.context("cannot print the maze"),
            },
        };
        progress::with_bar(
            "cells",
            Some(u64::from(count) * cells),
            || cells_done.load(Relaxed),
            write_all,
        )
    }

    /// In a set of thirty, the seventh `maze.png` is `maze-07.png`.
    fn numbered(&self, path: &Path, number: u32) -> PathBuf {
        let Some(count) = self.count else {
            return path.to_owned();
        };
        let digits = count.ilog10() as usize + 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:0digits$}."));
        name.push(path.extension().unwrap_or_default());
        path.with_file_name(name)
    }
}
