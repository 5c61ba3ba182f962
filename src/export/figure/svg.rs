//! Writes a drawing as an SVG: the figure alone, on a transparent ground.

use std::fmt::Write as _;

use glam::DVec2;
use svg::Document;
use svg::node::element::{Group, Path, Text, Title};

use super::drawing::{Drawing, Ink, Layer, Style};
use crate::export::xml::xml_safe;

/// The length, in the SVG's units, that a drawing's extent is scaled to.
pub(super) const WIDTH: f64 = 1000.0;
pub(super) const MARGIN: f64 = 10.0;
/// XML readers refuse an attribute above 10 MB, so many shapes go into several paths.
const MAX_PATH_BYTES: usize = 5_000_000;
/// librsvg refuses a file of over 10 MB unless its paths are this short. That suits only shapes that
/// share no edges, or very small ones, since a seam shows where two paths meet.
const SHORT_PATH_BYTES: usize = 4000;
/// A layer of more shapes than this is written as short paths.
const MANY_SHAPES: usize = 5000;
/// A layer of more corners than this is written as short paths, and its lines may be split.
const LONG_LINE_CORNERS: usize = 270_000;

/// Returns the width of a layer's pen in the SVG's units, or `None` if the layer is filled.
pub(super) fn pen_width(style: Style, scale: f64) -> Option<f64> {
    match style {
        Style::Filled => None,
        Style::Lines { segment } => Some((0.25 * segment * scale).clamp(1.0, 3.0)),
        Style::Dots { diameter } => Some(diameter * scale),
    }
}

pub(super) fn document(drawing: &Drawing, title: &str) -> Document {
    let scale = WIDTH / drawing.extent;
    let top_left = DVec2::new(drawing.low.x, drawing.high.y);
    let place = |point: DVec2| (point - top_left) * DVec2::new(scale, -scale) + MARGIN;
    let size = ((drawing.high - drawing.low) * scale + 2.0 * MARGIN).ceil();
    let mut document = Document::new()
        .set("width", size.x)
        .set("height", size.y)
        .set("viewBox", (0, 0, size.x, size.y))
        .add(Title::new(xml_safe(title)));
    for layer in &drawing.layers {
        let group = match pen_width(layer.style, scale) {
            None => Group::new().set("fill", hex(layer.ink)),
            Some(width) => (Group::new()
                .set("fill", "none")
                .set("stroke", hex(layer.ink)))
            .set("stroke-width", format!("{width:.2}"))
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round"),
        };
        let paths = paths(layer, place).into_iter();
        document = document.add(
            paths
                .map(|it| Path::new().set("d", it))
                .fold(group, Group::add),
        );
    }
    let texts = drawing.labels.iter().map(|label| {
        let baseline = place(label.baseline());
        Text::new(&label.text)
            .set("x", format!("{:.2}", baseline.x))
            .set("y", format!("{:.2}", baseline.y))
            .set("font-size", format!("{:.2}", label.size * scale))
            .set("font-family", "sans-serif")
            .set("text-anchor", "middle")
            .set("fill", hex(label.ink))
    });
    texts.fold(document, Document::add)
}

fn hex([red, green, blue]: Ink) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn paths(layer: &Layer, place: impl Fn(DVec2) -> DVec2) -> Vec<String> {
    let is_long = layer.corners() > LONG_LINE_CORNERS;
    let max_bytes = match is_long || layer.shapes().nth(MANY_SHAPES).is_some() {
        true => SHORT_PATH_BYTES,
        false => MAX_PATH_BYTES,
    };
    let (ending, may_break) = match layer.style {
        Style::Filled => ("Z", false),
        Style::Lines { .. } => ("", is_long),
        // A line of no length, with round ends, is a dot.
        Style::Dots { .. } => ("h0", false),
    };
    let mut paths = Vec::<String>::new();
    for shape in layer.shapes() {
        let mut path = (paths.pop_if(|path| path.len() < max_bytes)).unwrap_or_default();
        for (index, &point) in shape.iter().enumerate() {
            let at = place(point);
            let put =
                |path: &mut String, command| _ = write!(path, "{command}{:.3},{:.3}", at.x, at.y);
            put(&mut path, if index == 0 { 'M' } else { 'L' });
            if may_break && path.len() > 2 * max_bytes {
                paths.push(std::mem::take(&mut path));
                put(&mut path, 'M');
            }
        }
        paths.push(path + ending);
    }
    paths
}
