//! The editor's state, and what its handles do to a generator.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::geometry::fractal::design::cells::Cells;
use crate::geometry::fractal::design::generator::{Base, Generator, MAX_COORDINATE};
use crate::geometry::fractal::design::{Collection, Rule, nearest_on};
use crate::geometry::fractal::lattice;

/// The grids have so many steps to the line, which makes halves and thirds.
const SQUARE_STEPS: f64 = 12.0;
const TRIANGLE_STEPS: f64 = 6.0;
/// A point that is off the grid is rounded to this, so that its file stays readable.
const FREE_STEPS: f64 = 1000.0;
const FIRST_RULES: &str = "Turn 25\nAxiom ++++X\nX=F[+X][-X]FX\nF=FF";

#[derive(Resource, Default)]
pub(in crate::scenes::fractals) struct Editor {
    /// The segment that the buttons act on, and with it the point at its end.
    pub selected: usize,
    pub snap: Snap,
    pub grip: Option<Grip>,
    /// Whether this drag or this typing has made its step for undo.
    pub has_changed: bool,
    /// The rules as they were typed, while that is the last change.
    pub typed: Option<String>,
    /// What is wrong with them.
    pub fault: Option<String>,
}

/// What a drag holds.
#[derive(Clone, Copy)]
pub(in crate::scenes::fractals) enum Grip {
    /// The end of this segment, which lies so far from the pointer.
    Point(usize, DVec2),
    /// Keeps or drops every cell that it passes.
    Brush {
        keeps: bool,
    },
    View,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::scenes::fractals) enum Mode {
    Generator,
    Cells,
    /// Typed: an L-system, or the maps of an IFS.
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

    pub fn first_rule(self) -> Rule {
        match self {
            Self::Generator => Rule::Generator(Generator::koch(Base::Line)),
            Self::Cells => Rule::Cells(Cells::usual(Base::Square, 3)),
            Self::Rules => {
                let design = Collection::parse(FIRST_RULES).and_then(|it| it.design(0));
                design.expect("the first rules are sound").rule().clone()
            }
        }
    }
}

/// The grid whose points draw a dragged point to them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::scenes::fractals) enum Snap {
    #[default]
    Triangles,
    Squares,
    Off,
}

impl Snap {
    /// The point of the grid with these whole coordinates.
    pub fn point(self, place: DVec2) -> Option<DVec2> {
        match self {
            Self::Triangles => Some(lattice::to_plane(place) / TRIANGLE_STEPS),
            Self::Squares => Some(place / SQUARE_STEPS),
            Self::Off => None,
        }
    }

    /// Where a point comes to lie: on the grid, if that is within `reach`.
    pub fn settle(self, point: DVec2, reach: f64) -> DVec2 {
        let place = match self {
            Self::Triangles => lattice::from_plane(point) * TRIANGLE_STEPS,
            _ => point * SQUARE_STEPS,
        };
        let snapped = self
            .point(place.round())
            .filter(|it| it.distance(point) <= reach);
        let limit = DVec2::splat(MAX_COORDINATE);
        (snapped.unwrap_or((point * FREE_STEPS).round() / FREE_STEPS)).clamp(-limit, limit)
    }
}

/// A part of a generator, by its segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::scenes::fractals) enum Handle {
    /// The point that it ends on, unless that is the end of the line.
    Point(usize),
    /// The plus sign at its middle.
    Middle(usize),
    Segment(usize),
}

/// The handle within `reach` of `at`. A point goes before a plus sign, and that before a segment.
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
