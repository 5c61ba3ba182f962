//! Writes a maze of any layout as an SVG that looks like a rectangle's.

use std::io::{self, Write};

use glam::Vec2;

use super::lines::Bend;
use super::picture::Picture;
use super::svg::{PATH_STYLE, write_ends, write_head};
use crate::geometry::maze::tiling::Wall;

const WALL_STYLE: &str = r##"stroke="#000" stroke-width="0.25" stroke-linecap="round""##;
/// A `<path>` holds at most this many lines, since XML readers refuse a huge attribute.
const LINES_PER_PATH: usize = 200;

pub(super) fn write(picture: Picture, out: &mut dyn Write, title: &str) -> io::Result<()> {
    let (min, max) = picture.layout.bounds();
    // A unit is half a cell, as in a rectangle's SVG.
    let units = |place: Vec2| (2000.0 * (place - min)).round() / 1000.0;
    let pair = |place: Vec2| format!("{} {}", units(place).x, units(place).y);
    write_head(out, title, units(max).ceil().as_uvec2())?;

    let walls = picture.walls().map(|wall| match wall {
        Wall::Straight(from, to) => format!("M{}L{}", pair(from), pair(to)),
        Wall::Arc { radius, .. } => {
            let ([from, to], radius) = ([0.0, 1.0].map(|end| pair(wall.at(end))), 2.0 * radius);
            format!("M{from}A{radius} {radius} 0 0 1 {to}")
        }
    });
    write_group(out, "walls", WALL_STYLE, walls)?;
    if picture.shows_path {
        let bends = picture.path().map(|Bend(points)| {
            let [from, control, to] = points.map(pair);
            format!("M{from}Q{control} {to}")
        });
        write_group(out, "solution", PATH_STYLE, bends)?;
    }
    write_ends(out, picture.ends().map(|ends| ends.map(units)))
}

fn write_group(
    out: &mut dyn Write,
    id: &str,
    style: &str,
    lines: impl Iterator<Item = String>,
) -> io::Result<()> {
    writeln!(out, r#"<g id="{id}" fill="none" {style}>"#)?;
    let mut lines = lines.peekable();
    while lines.peek().is_some() {
        let data = String::from_iter(lines.by_ref().take(LINES_PER_PATH));
        writeln!(out, r#"<path d="{data}"/>"#)?;
    }
    writeln!(out, "</g>")
}
