//! The files that an exhibit can be written as, and how deep each may go.

use std::io::{self, Write};
use std::path::Path;

use glam::UVec2;

use super::{Exhibit, Figure, Method, worksheet};
use crate::export::print::{FindFont, PrintOptions};

/// Of a figure that is data: so many segments, or a quarter as many shapes.
const MAX_SEGMENTS: f64 = 1_048_576.0;
const MAX_CHAOS_DEPTH: u32 = 9;
/// A worksheet goes to this step unless another is asked for.
const USUAL_WORKSHEET_DEPTH: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
    /// A worksheet.
    Pdf,
}

impl Format {
    pub(crate) const ALL: [Self; 3] = [Self::Svg, Self::Png, Self::Pdf];

    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        (Self::ALL.into_iter()).find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
        }
    }
}

#[derive(Clone)]
pub(crate) struct Export {
    pub format: Format,
    pub print: PrintOptions,
    /// Of a PNG, in pixels.
    pub size: Option<UVec2>,
}

impl Exhibit {
    /// The deepest that other programs still open with ease.
    pub(crate) fn max_export_depth(&self) -> u32 {
        match (&self.design, self.figure, self.method) {
            (.., Method::Chaos) => MAX_CHAOS_DEPTH,
            (Some(design), ..) => {
                let most = MAX_SEGMENTS / if design.shape().is_empty() { 1.0 } else { 4.0 };
                let fitting = (0..=design.max_depth()).take_while(|&it| design.cost(it) <= most);
                fitting.last().unwrap_or(0)
            }
            (_, Figure::KochCurve, _) => 9,
            (_, Figure::Sierpinski, _) => 12,
            (_, Figure::Koch, _) => 8,
            _ => self.max_depth(),
        }
    }

    pub(crate) fn max_depth_as(&self, format: Format) -> u32 {
        match format {
            Format::Pdf => self.max_export_depth().min(worksheet::MAX_DEPTH),
            Format::Svg | Format::Png => self.max_export_depth(),
        }
    }

    pub(crate) fn usual_worksheet_depth(&self) -> u32 {
        (self.usual_depth().min(USUAL_WORKSHEET_DEPTH)).min(self.max_export_depth())
    }

    /// It must have no [problem](Self::problem), and be within [`Self::max_depth_as`].
    pub(crate) fn write(
        &self,
        export: &Export,
        seed: u64,
        find_font: FindFont,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let title = (export.print.title())
            .unwrap_or_else(|| format!("{}, depth {}", self.title(), self.depth));
        match export.format {
            Format::Svg => svg::write(out, &self.drawing(seed).to_svg(&title)),
            Format::Png => self.drawing(seed).write_png(export.size, &title, out),
            Format::Pdf => {
                let sheets = self.worksheet(seed, &export.print, find_font);
                out.write_all(&sheets.map_err(io::Error::other)?)
            }
        }
    }
}
