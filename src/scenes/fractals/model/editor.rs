//! The editor's state, and what its handles do to a generator.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::geometry::fractal::design::Design;
use crate::geometry::fractal::file::{UNNAMED, parse_first};
use crate::geometry::fractal::lattice;
use crate::geometry::fractal::rule::Rule;
use crate::geometry::fractal::rule::cells::Cells;
use crate::geometry::fractal::rule::generator::{Base, Generator, MAX_COORDINATE};
use crate::geometry::fractal::rule::walk::nearest_on;

/// The square grid divides the generator's line into this many steps, for halves and thirds.
const SQUARE_STEPS: f64 = 12.0;
/// The triangular grid divides the line into this many steps, also for halves and thirds.
const TRIANGLE_STEPS: f64 = 6.0;
/// A point that is off the grid is rounded to thousandths, so that its file stays readable.
const FREE_STEPS: f64 = 1000.0;
const FIRST_RULES: &str = "Turn 25\nAxiom ++++X\nX=F[+X][-X]FX\nF=FF";

#[derive(Resource, Default)]
pub(in crate::scenes::fractals) struct EditorState {
    /// The segment that the buttons act on, and with it the point at its end.
    pub selected: usize,
    pub snap: Snap,
    pub drag_target: Option<DragTarget>,
    /// Whether the drag or the typing under way has recorded its undo step.
    pub has_changed: bool,
    /// The text of the rules exactly as typed. Any other change clears it.
    pub typed: Option<String>,
    /// What is wrong with the typed rules.
    pub error: Option<String>,
}

/// What a drag moves or changes.
#[derive(Clone, Copy)]
pub(in crate::scenes::fractals) enum DragTarget {
    /// Moves the end of the segment at this index, which keeps this offset from the pointer.
    Point(usize, DVec2),
    /// Keeps or drops every cell that the pointer passes.
    Brush { keeps: bool },
    /// Pans the view.
    View,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::scenes::fractals) enum Mode {
    Generator,
    Cells,
    /// The player types an L-system, or the maps of an IFS.
    Rules,
}

impl Mode {
    pub fn of(rule: &Rule) -> Self {
        match rule {
            Rule::Generator(_) => Self::Generator,
            Rule::Cells(_) => Self::Cells,
            Rule::Ifs(_) | Rule::LSystem(_) => Self::Rules,
        }
    }

    /// Returns the figure that this mode starts with.
    pub fn first_design(self) -> Design {
        match self {
            Self::Generator => koch_design(Base::Line),
            Self::Cells => unnamed(Rule::Cells(Cells::classic(Base::Square, 3))),
            Self::Rules => parse_first(FIRST_RULES).expect("the first rules are valid"),
        }
    }
}

/// Returns Koch's generator on `base`.
pub(in crate::scenes::fractals) fn koch_design(base: Base) -> Design {
    unnamed(Rule::Generator(Generator::koch(base)))
}

fn unnamed(rule: Rule) -> Design {
    Design::new(UNNAMED, rule).expect("only an L-system can be too large")
}

/// The grid that a dragged point snaps to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::scenes::fractals) enum Snap {
    #[default]
    Triangles,
    Squares,
    Off,
}

impl Snap {
    /// Returns the point of the grid with these whole coordinates.
    pub fn point(self, place: DVec2) -> Option<DVec2> {
        match self {
            Self::Triangles => Some(lattice::to_plane(place) / TRIANGLE_STEPS),
            Self::Squares => Some(place / SQUARE_STEPS),
            Self::Off => None,
        }
    }

    /// Moves `point` onto the grid if that is within `reach`, and otherwise rounds it.
    pub fn apply(self, point: DVec2, reach: f64) -> DVec2 {
        let place = match self {
            Self::Triangles => lattice::from_plane(point) * TRIANGLE_STEPS,
            Self::Squares | Self::Off => point * SQUARE_STEPS,
        };
        let snapped = self
            .point(place.round())
            .filter(|it| it.distance(point) <= reach);
        let limit = DVec2::splat(MAX_COORDINATE);
        (snapped.unwrap_or((point * FREE_STEPS).round() / FREE_STEPS)).clamp(-limit, limit)
    }
}

/// A part of a generator that the pointer can grab. Each variant holds a segment's index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::scenes::fractals) enum Handle {
    /// The point that the segment ends on, unless that is the end of the line.
    Point(usize),
    /// The plus sign at the segment's middle.
    Middle(usize),
    Segment(usize),
}

/// Returns the handle within `reach` of `at`. It prefers a point, then a plus sign, then a segment.
pub(in crate::scenes::fractals) fn handle_at(
    generator: &Generator,
    at: DVec2,
    reach: f64,
) -> Option<Handle> {
    let nearest = |count: usize, place: &dyn Fn([DVec2; 2]) -> DVec2| {
        let gaps = (generator.sides().take(count))
            .map(|(start, side)| place([start, side.end]).distance(at));
        let within = gaps.enumerate().filter(|&(_, gap)| gap <= reach);
        within.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    };
    let count = generator.segments.len();
    (nearest(count - 1, &|[_, end]| end).map(Handle::Point))
        .or_else(|| nearest(count, &|[start, end]| start.midpoint(end)).map(Handle::Middle))
        .or_else(|| nearest(count, &|ends| nearest_on(ends, at)).map(Handle::Segment))
}
