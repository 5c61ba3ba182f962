//! Writes an exhibit as an SVG: the figure alone, on a transparent ground.

use std::fmt::Write as _;

use glam::DVec2;
use svg::Document;
use svg::node::element::{Group, Path, Title};

use super::{Exhibit, Figure, Method, chaos_points};
use crate::geometry::{koch, sierpinski};

/// The width of every figure, in the SVG's units.
const WIDTH: f64 = 1000.0;
const MARGIN: f64 = 10.0;
const INK: &str = "#44406e";
/// XML readers refuse an attribute above 10 MB, so many shapes go into several paths.
const MAX_PATH_BYTES: usize = 5_000_000;
/// librsvg refuses a file of over 10 MB unless its paths are short. That suits only shapes that
/// share no edges, since a seam shows where two paths meet.
const SHORT_PATH_BYTES: usize = 4000;

impl Exhibit {
    /// The deepest that other programs still open with ease.
    pub(crate) fn max_export_depth(&self) -> u32 {
        match (self.figure, self.method) {
            (_, Method::Chaos) | (Figure::KochCurve, _) => 9,
            (Figure::Sierpinski, _) => 12,
            (Figure::Koch, _) => 8,
            (Figure::Displacement | Figure::Pythagoras, _) => self.figure.max_depth(),
        }
    }

    pub(crate) fn to_svg(self, seed: u64) -> Document {
        let Self { depth, .. } = self;
        let ridge = match self.figure {
            Figure::Displacement => self.ridge(depth, seed),
            _ => Vec::new(),
        };
        // A rough ridge may leave its box.
        let (low, high) = (ridge.iter()).fold(self.figure.bounds(), |(low, high), &point| {
            (low.min(point), high.max(point))
        });
        let mut pen = Pen {
            top_left: DVec2::new(low.x, high.y),
            paths: Vec::new(),
            max_path_bytes: match self.figure {
                Figure::Sierpinski => SHORT_PATH_BYTES,
                _ => MAX_PATH_BYTES,
            },
        };
        let mut stroke_width = None;
        match (self.figure, self.method) {
            (_, Method::Chaos) => {
                stroke_width = Some(WIDTH * 0.25 / 2_f64.powi(depth as i32).max(16.0));
                let points = sierpinski::chaos_game(seed).take(chaos_points(depth.into()) as usize);
                // A line of no length, with round ends, is a dot.
                points.for_each(|point| pen.trace([point], "h0"));
            }
            (_, Method::Pascal) => pen.polygons(sierpinski::by_pascal(depth)),
            (Figure::Sierpinski, _) => pen.polygons(sierpinski::by_midpoints(depth)),
            (_, Method::Triangles) => pen.polygons(koch::snowflake_triangles(depth)),
            (Figure::Koch, _) => pen.polygons([koch::snowflake(depth)]),
            (Figure::KochCurve, _) => {
                stroke_width = Some((WIDTH * 0.25 / 3_f64.powi(depth as i32)).clamp(1.0, 3.0));
                pen.trace(koch::curve(depth), "");
            }
            (Figure::Displacement, _) => {
                let feet = [low.with_x(high.x), low];
                pen.polygons([ridge.into_iter().chain(feet).map(Into::into)]);
            }
            (Figure::Pythagoras, _) => {
                pen.polygons(self.tree(depth).map(|(_, corners)| corners.map(Into::into)))
            }
        }

        let style = match stroke_width {
            None => Group::new().set("fill", INK),
            Some(width) => (Group::new().set("fill", "none").set("stroke", INK))
                .set("stroke-width", format!("{width:.2}"))
                .set("stroke-linecap", "round")
                .set("stroke-linejoin", "round"),
        };
        let paths = pen.paths.into_iter().map(|data| Path::new().set("d", data));
        let size = ((high - low) * WIDTH + 2.0 * MARGIN).ceil();
        Document::new()
            .set("width", size.x)
            .set("height", size.y)
            .set("viewBox", (0, 0, size.x, size.y))
            .add(Title::new(format!(
                "{}, depth {depth}",
                self.figure.title()
            )))
            .add(paths.fold(style, Group::add))
    }
}

/// Gathers path data, turning the figure's upward y into the SVG's downward one.
struct Pen {
    top_left: DVec2,
    paths: Vec<String>,
    max_path_bytes: usize,
}

impl Pen {
    fn polygons(&mut self, all: impl IntoIterator<Item: IntoIterator<Item = [f64; 2]>>) {
        all.into_iter().for_each(|corners| self.trace(corners, "Z"));
    }

    fn trace(&mut self, points: impl IntoIterator<Item = [f64; 2]>, ending: &str) {
        let has_room = |path: &mut String| path.len() < self.max_path_bytes;
        let mut path = self.paths.pop_if(has_room).unwrap_or_default();
        let commands = std::iter::once('M').chain(std::iter::repeat('L'));
        for (command, point) in commands.zip(points) {
            let at = (DVec2::from(point) - self.top_left) * DVec2::new(WIDTH, -WIDTH) + MARGIN;
            write!(path, "{command}{:.3},{:.3}", at.x, at.y).expect("a String takes any text");
        }
        self.paths.push(path + ending);
    }
}
