//! The `fractal` command: chooses an exhibit, to explore or to export.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Args, ValueEnum};

use super::ranges::number;
use super::{files, usage_error};
use crate::atomic_file;
use crate::geometry::exhibit::{ANGLE_DEGREES, Exhibit, Figure, Method, ROUGHNESS};

#[derive(Args)]
#[command(after_help = "Examples:
  thunderhead fractal koch
  thunderhead fractal sierpinski --method pascal --depth 3
  thunderhead fractal koch --depth 5 --export snowflake.svg")]
pub(super) struct FractalArgs {
    /// The figure [default: sierpinski, or the one that --method builds]
    #[arg(value_name = "NAME", ignore_case = true)]
    figure: Option<Figure>,

    /// The number of steps of the construction
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = depth)]
    depth: Option<u32>,

    /// How to build the figure
    #[arg(long, ignore_case = true)]
    method: Option<Method>,

    /// How far displacement shifts its midpoints, from 0 to 3 [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = number(ROUGHNESS))]
    roughness: Option<f32>,

    /// The left angle of the triangles in pythagoras, from 15 to 75 [default: 45]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = number(ANGLE_DEGREES))]
    angle: Option<f32>,

    /// Write the figure to a file, and open no window
    #[arg(long, value_name = "FILE.svg", value_parser = PathBufValueParser::new().try_map(svg_path))]
    pub(super) export: Option<PathBuf>,
}

impl ValueEnum for Figure {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::Sierpinski => "The Sierpinski triangle",
            Self::Koch => "The Koch snowflake",
            Self::KochCurve => "One side of the snowflake",
            Self::Displacement => "A ridge by midpoint displacement, as in the storm",
            Self::Pythagoras => "The Pythagoras tree",
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}

impl ValueEnum for Method {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::Midpoints => "sierpinski: join the midpoints and drop the middle",
            Self::Pascal => "sierpinski: the odd numbers of Pascal's triangle",
            Self::Chaos => "sierpinski: jump halfway to a random corner",
            Self::Segments => "koch and koch-curve: replace the middle of each segment",
            Self::Triangles => "koch: add a triangle to each side",
            Self::Shifts => "displacement: shift the midpoint of each segment",
            Self::Squares => "pythagoras: stand two squares on each square",
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}

/// Digits too many for a `u32` are merely too deep, and get the message with the limit.
fn depth(text: &str) -> Result<u32, &'static str> {
    match text.parse::<u32>() {
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(u32::MAX),
        parsed => parsed.map_err(|_| "the depth is a whole number from 0 up"),
    }
}

fn svg_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(path),
        _ => Err("a fractal is exported as SVG, so the name must end in .svg"),
    }
}

impl FractalArgs {
    /// The exhibit asked for, if it can be built that way and that deep.
    pub(super) fn exhibit(&self) -> Result<Exhibit> {
        let figure = (self.figure.or(self.method.map(Method::first_figure))).unwrap_or_default();
        let method = self.method.unwrap_or(figure.methods()[0]);
        if !figure.methods().contains(&method) {
            let methods: Vec<_> = figure.methods().iter().copied().map(Method::name).collect();
            return Err(usage_error(format!(
                "{} is not built by {}; use --method {}",
                figure.name(),
                method.name(),
                methods.join(" or ")
            )));
        }

        let mut exhibit = Exhibit::new(figure, method);
        exhibit.depth = self.depth.unwrap_or(exhibit.depth);
        exhibit.roughness = self.roughness.unwrap_or(exhibit.roughness);
        exhibit.angle_degrees = self.angle.unwrap_or(exhibit.angle_degrees);
        let (limit, purpose) = match self.export {
            Some(_) => (exhibit.max_export_depth(), "export"),
            None => (figure.max_depth(), "show"),
        };
        if exhibit.depth > limit {
            return Err(usage_error(format!(
                "that is too deep to {purpose}: the limit for {} by {} is --depth {limit}",
                figure.name(),
                method.name()
            )));
        }
        Ok(exhibit)
    }

    pub(super) fn export(&self, path: &Path, seed: u64) -> Result<()> {
        let exhibit = self.exhibit()?;
        files::check(&[], &[path])?;
        files::clean_up_on_signal();
        let document = exhibit.to_svg(seed);
        atomic_file::write(path, |file| svg::write(file, &document))
            .with_context(files::cannot_write(path))
    }
}
