//! The `maze` command: chooses a maze, to watch and walk or to export.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};

use super::maze_export::Export;
use super::ranges::whole;
use crate::geometry::maze::export::MAX_SQUARE_PX;
use crate::geometry::maze::{Algorithm, MazeConfig, Size};

const MAX_COUNT: u32 = 1_000_000;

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
    pub(super) config: Option<PathBuf>,

    /// Show the way from the start to the exit
    #[arg(long)]
    solve: bool,

    /// Export a numbered set of N mazes
    #[arg(long, value_name = "N", requires = "export", allow_negative_numbers = true, value_parser = whole(1..=MAX_COUNT))]
    pub(super) count: Option<u32>,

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

impl MazeArgs {
    /// The settings of the file, if there is one, with the flags laid over them.
    pub(super) fn maze(&self) -> Result<MazeConfig> {
        let file = self
            .config
            .as_deref()
            .map(super::maze_config::read)
            .transpose()?;
        let file = file.unwrap_or_default();
        Ok(MazeConfig {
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
}
