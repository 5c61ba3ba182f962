//! An exhibit as plain shapes, which an SVG, a PNG and a worksheet all draw.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{Exhibit, Figure, Method, chaos_points};
use crate::geometry::fractal::design::generator::Base;
use crate::geometry::fractal::design::{Design, Rule, bounds_of};
use crate::geometry::fractal::lattice::TRIANGLE_HEIGHT;
use crate::geometry::fractal::{koch, sierpinski};

/// Red, green and blue.
pub(crate) type Ink = [u8; 3];

pub(super) const INK: Ink = [0x44, 0x40, 0x6e];
const PALE: Ink = [0xe4, 0xe1, 0xf2];
const WHITE: Ink = [0xff; 3];
/// For the pieces that each step adds. Neighbours also differ on a photocopy.
const STEP_INKS: [Ink; 4] = [
    INK,
    [0xe0, 0x94, 0x58],
    [0x7c, 0x48, 0xa0],
    [0xe8, 0x8c, 0x9c],
];
/// As on screen, Pascal's triangle has cells up to one depth, and numbers in them up to another.
const HONEYCOMB_DEPTH: u32 = 6;
const NUMBERED_DEPTH: u32 = 5;
/// The width of a digit, in heights of the text.
pub(crate) const DIGIT_WIDTH: f64 = 0.68;
/// As on screen, Cantor's bars do not thin away to nothing.
const LEAST_BAR_WIDTH: f64 = 0.0004;
/// A closed curve of more corners gets no filling, since SVG readers refuse so long a path.
const MAX_FILLED_CORNERS: usize = 270_000;

/// In the figure's own plane, with y up.
pub(crate) struct Drawing {
    /// The corners of a box around it.
    pub low: DVec2,
    pub high: DVec2,
    /// The length that counts as its size.
    pub extent: f64,
    /// From the back to the front.
    pub layers: Vec<Layer>,
    pub labels: Vec<Label>,
}

pub(crate) struct Layer {
    pub style: Style,
    pub ink: Ink,
    points: Vec<DVec2>,
    /// Where each shape starts among the points.
    starts: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Filled,
    /// Open lines, whose segments are about this long.
    Lines {
        segment: f64,
    },
    Dots {
        diameter: f64,
    },
}

pub(crate) struct Label {
    pub text: String,
    pub centre: DVec2,
    pub size: f64,
    pub ink: Ink,
}

impl Layer {
    fn new<P: Into<DVec2>>(
        style: Style,
        ink: Ink,
        shapes: impl IntoIterator<Item: IntoIterator<Item = P>>,
    ) -> Self {
        let (mut points, mut starts) = (Vec::new(), Vec::new());
        for shape in shapes {
            starts.push(points.len());
            points.extend(shape.into_iter().map(Into::into));
        }
        Self {
            style,
            ink,
            points,
            starts,
        }
    }

    fn filled<P: Into<DVec2>>(shapes: impl IntoIterator<Item: IntoIterator<Item = P>>) -> Self {
        Self::new(Style::Filled, INK, shapes)
    }

    fn dots(diameter: f64, points: impl Iterator<Item = DVec2>) -> Self {
        Self::new(Style::Dots { diameter }, INK, points.map(|point| [point]))
    }

    pub fn shapes(&self) -> impl Iterator<Item = &[DVec2]> {
        let ends = (self.starts.iter().copied().skip(1)).chain([self.points.len()]);
        (self.starts.iter().zip(ends)).map(|(&start, end)| &self.points[start..end])
    }

    pub(super) fn corners(&self) -> usize {
        self.points.len()
    }
}

impl Exhibit {
    /// The whole of it. Its depth must be within [`Self::max_export_depth`].
    pub(crate) fn drawing(&self, seed: u64) -> Drawing {
        let (layers, labels) = match &self.design {
            Some(design) => (self.layers_of(design, seed), Vec::new()),
            None if self.method == Method::Pascal && self.depth <= HONEYCOMB_DEPTH => {
                honeycomb(self.depth)
            }
            None => (self.own_layers(seed), Vec::new()),
        };
        // A rough ridge may leave its box, and a turtle may not fill its own.
        let mut corners = Vec::from(<[_; 2]>::from(self.bounds()));
        if self.method == Method::Rules && layers[0].corners() > 1 {
            corners.clear();
        }
        let points = layers.iter().flat_map(|layer| &layer.points);
        let (low, high) = bounds_of(points.chain(&corners).copied()).unwrap_or_default();
        Drawing {
            low,
            high,
            extent: (self.design.as_ref()).map_or(1.0, |_| (high - low).max_element().max(1e-9)),
            layers,
            labels,
        }
    }

    fn own_layers(&self, seed: u64) -> Vec<Layer> {
        let depth = self.depth;
        vec![match (self.figure, self.method) {
            (_, Method::Chaos) => self.dots(sierpinski::chaos_game(seed).map(DVec2::from)),
            (_, Method::Pascal) => Layer::filled(sierpinski::by_pascal(depth)),
            (Figure::Sierpinski, _) => Layer::filled(sierpinski::by_midpoints(depth)),
            (_, Method::Triangles) => {
                // Step n brings the count to 4ⁿ.
                let step = |index: usize| index.checked_ilog(4).map_or(0, |power| power + 1);
                return by_step((0..).map(step).zip(koch::snowflake_triangles(depth)));
            }
            (Figure::Koch, _) => Layer::filled([koch::snowflake(depth)]),
            (Figure::KochCurve, _) => {
                let segment = 3_f64.powi(-(depth as i32));
                Layer::new(Style::Lines { segment }, INK, [koch::curve(depth)])
            }
            (Figure::Displacement, _) => {
                let ridge = self.ridge(depth, seed);
                let bottom = ridge.iter().fold(0.0, |low, point| point.y.min(low));
                let feet = [DVec2::new(1.0, bottom), DVec2::new(0.0, bottom)];
                Layer::filled([ridge.into_iter().chain(feet)])
            }
            _ => return by_step(self.tree(depth)),
        }]
    }

    fn dots(&self, game: impl Iterator<Item = DVec2>) -> Layer {
        let diameter = match self.design {
            Some(_) => 0.016 * 0.7_f64.powi(self.depth as i32),
            None => 0.25 / 2_f64.powi(self.depth as i32).max(16.0),
        };
        Layer::dots(
            diameter,
            game.take(chaos_points(self.depth.into()) as usize),
        )
    }

    fn layers_of(&self, design: &Design, seed: u64) -> Vec<Layer> {
        match design.rule() {
            Rule::Ifs(ifs) if self.method == Method::Chaos => {
                let place = design.first_place();
                vec![self.dots(ifs.chaos_game(seed).map(|it| place.transform_point2(it)))]
            }
            Rule::Ifs(_) => {
                // A copy may be squeezed flat, as the fern's stem is, and its outline still shows.
                let boxes = Layer {
                    ink: PALE,
                    ..pieces(design, self.depth)
                };
                let closed = boxes.shapes().map(|it| it.iter().chain(&it[..1]).copied());
                let outlines = Layer::new(Style::Lines { segment: 0.0 }, INK, closed);
                vec![boxes, outlines]
            }
            Rule::Cells(_) => vec![pieces(design, self.depth)],
            Rule::Generator(generator) => {
                let curve = curve(design, self.depth);
                let is_filled =
                    generator.base != Base::Line && curve.corners() <= MAX_FILLED_CORNERS;
                let inside = is_filled
                    .then(|| Layer::new(Style::Filled, PALE, [curve.points.iter().copied()]));
                inside.into_iter().chain([curve]).collect()
            }
            // Many systems draw nothing at step 0. A dot shows where the turtle stands.
            Rule::LSystem(_) if design.count(self.depth) == 0.0 => {
                let start = design.turtle_start(self.depth).map(|start| start.0);
                vec![Layer::dots(0.016, start.into_iter())]
            }
            Rule::LSystem(_) => vec![curve(design, self.depth)],
        }
    }
}

/// A layer for the shapes of each step. They come in the order of their steps.
fn by_step<P: Into<DVec2> + Copy, const N: usize>(
    shapes: impl Iterator<Item = (u32, [P; N])>,
) -> Vec<Layer> {
    let layer = |shapes: &[(u32, [P; N])]| {
        let ink = STEP_INKS[shapes[0].0 as usize % STEP_INKS.len()];
        Layer::new(Style::Filled, ink, shapes.iter().map(|shape| shape.1))
    };
    let shapes = Vec::from_iter(shapes);
    shapes.chunk_by(|a, b| a.0 == b.0).map(layer).collect()
}

/// All anticlockwise, so that a mirrored one cuts no hole in another.
fn pieces(design: &Design, depth: u32) -> Layer {
    let mut layer = Layer::filled::<DVec2>([[]; 0]);
    let is_bar = matches!(design.rule(), Rule::Cells(cells) if cells.base == Base::Line);
    design.all(depth, &mut |mut mark| {
        if is_bar {
            mark.place.x_axis.x = mark.place.x_axis.x.max(LEAST_BAR_WIDTH);
        }
        let start = layer.points.len();
        layer.starts.push(start);
        (layer.points).extend(
            design
                .shape()
                .iter()
                .map(|&it| mark.place.transform_point2(it)),
        );
        if mark.place.matrix2.determinant() < 0.0 {
            layer.points[start..].reverse();
        }
    });
    layer
}

/// Segments that meet are joined into one line.
fn curve(design: &Design, depth: u32) -> Layer {
    let (mut layer, mut length) = (Layer::filled::<DVec2>([[]; 0]), 0.0);
    design.all(depth, &mut |mark| {
        let [start, end] = mark.ends();
        if !(layer.points.last()).is_some_and(|last| last.abs_diff_eq(start, 1e-9)) {
            layer.starts.push(layer.points.len());
            layer.points.push(start);
        }
        layer.points.push(end);
        length += start.distance(end);
    });
    let segment = length / design.count(depth);
    layer.style = Style::Lines { segment };
    layer
}

/// A hexagon for each number of Pascal's triangle: dark if it is odd, and pale if even.
fn honeycomb(depth: u32) -> (Vec<Layer>, Vec<Label>) {
    let rows = 1 << depth;
    let side = 1.0 / rows as f64;
    let (mut hexagons, mut labels) = ([Vec::new(), Vec::new()], Vec::new());
    for (numbers, row) in sierpinski::pascal_rows().zip(0..rows) {
        for (number, column) in numbers.into_iter().zip(0..) {
            let corners = sierpinski::pascal_piece(rows, row, column).triangle(side);
            let centre = corners.map(DVec2::from).into_iter().sum::<DVec2>() / 3.0;
            let spoke = DVec2::Y * side / (2.0 * TRIANGLE_HEIGHT) * 0.94;
            let turn = |sixth: u8| DVec2::from_angle(TAU * f64::from(sixth) / 6.0);
            let odd = (number % 2) as usize;
            hexagons[odd].push([0, 1, 2, 3, 4, 5].map(|it| centre + turn(it).rotate(spoke)));
            let digits = f64::from(number.ilog10() + 1);
            labels.extend((depth <= NUMBERED_DEPTH).then(|| Label {
                text: number.to_string(),
                centre,
                size: side / (DIGIT_WIDTH * digits).max(2.2),
                ink: [INK, WHITE][odd],
            }));
        }
    }
    let [even, odd] = hexagons;
    let layers = vec![Layer::new(Style::Filled, PALE, even), Layer::filled(odd)];
    (layers, labels)
}
