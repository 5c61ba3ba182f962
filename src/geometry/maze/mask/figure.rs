//! Draws a fractal as a mask, at the depth whose smallest parts still hold a corridor.

use glam::{DVec2, Vec2, uvec2};

use super::Mask;
use crate::geometry::exhibit::{Exhibit, Figure};
use crate::geometry::maze::Size;
use crate::geometry::{koch, sierpinski};

const PIXELS_PER_CELL: f32 = 4.0;
/// In cells: the least usual side of a filled piece, and the least usual stretch of a line.
const LEAST_SIDE: f32 = 5.0;
const LEAST_STRETCH: f32 = 3.5;
/// A line is this share of a stretch wide, so that it keeps clear of the next.
const LINE_SHARE: f32 = 0.66;
const LEAST_LINE_WIDTH: f32 = 2.0;

/// With y up, in any unit.
#[derive(Default)]
struct Outlines {
    filled: Vec<Vec<Vec2>>,
    lines: Vec<Vec<Vec2>>,
}

fn outlines(figure: Figure, depth: u32) -> Outlines {
    let exhibit = Exhibit::from(figure);
    let points = |all: &[[f64; 2]]| Vec::from_iter(all.iter().map(|&it| DVec2::from(it).as_vec2()));
    let mut outlines = Outlines::default();
    match figure {
        Figure::Sierpinski => {
            (outlines.filled).extend(sierpinski::by_midpoints(depth).map(|it| points(&it)))
        }
        Figure::Koch => (outlines.filled).push(points(&Vec::from_iter(koch::snowflake(depth)))),
        Figure::Pythagoras => (outlines.filled)
            .extend((exhibit.tree(depth)).map(|(_, it)| points(&it.map(Into::into)))),
        _ => (outlines.lines).push(points(&Vec::from_iter(koch::curve(depth)))),
    }
    outlines
}

impl Outlines {
    fn bounds(&self) -> (Vec2, Vec2) {
        let points = self.filled.iter().chain(&self.lines).flatten();
        let nothing = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        points.fold(nothing, |(min, max), &at| (min.min(at), max.max(at)))
    }

    /// The cells to a unit, when it is as large as fits.
    fn scale(&self, room: Vec2) -> f32 {
        let (min, max) = self.bounds();
        (room / (max - min)).min_element()
    }

    /// The median distance between two points that follow each other.
    fn stretch(&self) -> f32 {
        let pairs = (self.filled.iter().chain(&self.lines)).flat_map(|points| points.windows(2));
        let mut lengths = Vec::from_iter(pairs.map(|pair| pair[0].distance(pair[1])));
        lengths.sort_by(f32::total_cmp);
        lengths.get(lengths.len() / 2).copied().unwrap_or(0.0)
    }
}

pub(super) fn mask(figure: Figure, size: Size) -> Mask {
    let room = uvec2(size.width(), size.height()).as_vec2();
    let is_coarse_enough = |it: &Outlines| {
        let least = if it.lines.is_empty() {
            LEAST_SIDE
        } else {
            LEAST_STRETCH
        };
        it.stretch() * it.scale(room) >= least
    };
    let depths = 2..=Exhibit::from(figure).max_export_depth();
    let deeper = depths.map(|depth| outlines(figure, depth));
    let outlines =
        (deeper.take_while(is_coarse_enough).last()).unwrap_or_else(|| outlines(figure, 1));

    let scale = outlines.scale(room) * PIXELS_PER_CELL;
    let line_width = match outlines.lines.is_empty() {
        true => 0.0,
        false => (LINE_SHARE * outlines.stretch() * scale).max(LEAST_LINE_WIDTH * PIXELS_PER_CELL),
    };
    let (min, max) = outlines.bounds();
    let size = ((max - min) * scale + line_width).round().max(Vec2::ONE);
    let mut mask = Mask {
        size: size.as_uvec2(),
        dark: vec![false; size.element_product() as usize],
    };
    let to_pixels = |points: &Vec<Vec2>| {
        let place = |&at: &Vec2| Vec2::new(at.x - min.x, max.y - at.y) * scale + line_width / 2.0;
        Vec::from_iter(points.iter().map(place))
    };
    for corners in outlines.filled.iter().map(to_pixels) {
        mask.fill(&corners);
    }
    for points in outlines.lines.iter().map(to_pixels) {
        for pair in points.windows(2) {
            let along = (pair[1] - pair[0]).normalize_or(Vec2::X) * line_width / 2.0;
            let (from, to, across) = (pair[0] - along, pair[1] + along, along.perp());
            mask.fill(&[from + across, to + across, to - across, from - across]);
        }
    }
    mask
}

impl Mask {
    /// Darkens the pixels whose middles lie in a polygon, row by row.
    fn fill(&mut self, corners: &[Vec2]) {
        let mut crossings = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let row = |y: f32| (y.round() as u32).min(self.size.y);
            for y in row(from.y.min(to.y))..row(from.y.max(to.y)) {
                let x = from.x + (to.x - from.x) * (y as f32 + 0.5 - from.y) / (to.y - from.y);
                crossings.push((y, (x.round() as u32).min(self.size.x)));
            }
        }
        crossings.sort_unstable();
        for &[(y, left), (_, right)] in crossings.as_chunks().0 {
            let row = (y * self.size.x) as usize;
            self.dark[row + left as usize..row + right as usize].fill(true);
        }
    }
}
