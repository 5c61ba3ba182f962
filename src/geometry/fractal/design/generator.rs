//! A generator: a bent line that takes the place of every segment, as Koch's bump does.

use glam::{DAffine2, DVec2, dvec2};

use super::copies::{Copies, Placing};
use crate::geometry::fractal::lattice::TRIANGLE_HEIGHT;
use crate::geometry::fractal::measure::{
    Limit, Measure, Measures, Number, shrinks, similarity_dimension,
};

pub(crate) const MAX_SEGMENTS: usize = 32;
/// How far from the start a point may lie on either axis, in lengths of the line.
pub(crate) const MAX_COORDINATE: f64 = 10.0;
const CROSSING: &str = "The area holds while the outline does not cross itself.";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Generator {
    pub base: Base,
    /// The first starts at (0, 0), and the last ends at (1, 0).
    pub segments: Vec<Segment>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub end: DVec2,
    /// Its copy is mirrored to the other side.
    pub is_flipped: bool,
    /// Its copy is turned by half a circle.
    pub is_turned: bool,
}

/// What step 0 is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    Line,
    Triangle,
    Square,
}

impl Base {
    pub const ALL: [Self; 3] = [Self::Line, Self::Triangle, Self::Square];

    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Triangle => "triangle",
            Self::Square => "square",
        }
    }

    /// Clockwise from the top side, so that the generator's left is outward. A closed one ends
    /// where it began.
    pub fn corners(self) -> &'static [DVec2] {
        const LINE: [DVec2; 2] = [DVec2::ZERO, DVec2::X];
        const TRIANGLE: [DVec2; 4] = [LINE[0], LINE[1], dvec2(0.5, -TRIANGLE_HEIGHT), LINE[0]];
        const SQUARE: [DVec2; 5] = [LINE[0], LINE[1], dvec2(1.0, -1.0), DVec2::NEG_Y, LINE[0]];
        match self {
            Self::Line => &LINE,
            Self::Triangle => &TRIANGLE,
            Self::Square => &SQUARE,
        }
    }
}

impl Segment {
    pub fn to(end: DVec2) -> Self {
        Self {
            end,
            is_flipped: false,
            is_turned: false,
        }
    }

    /// Takes the line from (0, 0) to (1, 0) onto this segment.
    pub fn map(self, start: DVec2) -> DAffine2 {
        let (from, to) = match self.is_turned {
            true => (self.end, start),
            false => (start, self.end),
        };
        let left = (to - from).perp();
        DAffine2::from_cols(to - from, if self.is_flipped { -left } else { left }, from)
    }
}

impl Generator {
    pub fn koch(base: Base) -> Self {
        let ends = [
            dvec2(1.0 / 3.0, 0.0),
            dvec2(0.5, TRIANGLE_HEIGHT / 3.0),
            dvec2(2.0 / 3.0, 0.0),
            DVec2::X,
        ];
        let segments = ends.map(Segment::to).into();
        Self { base, segments }
    }

    /// Both ends, and all between.
    pub fn points(&self) -> impl Iterator<Item = DVec2> {
        std::iter::once(DVec2::ZERO).chain(self.segments.iter().map(|segment| segment.end))
    }

    /// Each with its start.
    pub fn sides(&self) -> impl Iterator<Item = (DVec2, Segment)> {
        self.points().zip(self.segments.iter().copied())
    }

    /// The length of each segment, which is how much its copy shrinks.
    pub fn ratios(&self) -> Vec<f64> {
        (self.sides().map(|(start, side)| start.distance(side.end))).collect()
    }

    pub(super) fn copies(&self) -> Copies {
        let placing = |(start, segment): (_, Segment)| Placing {
            map: segment.map(start),
            is_reversed: segment.is_turned,
            share: 1.0 / self.segments.len() as f64,
        };
        let sides = self.base.corners().windows(2);
        Copies::new(
            sides.map(|it| Segment::to(it[1]).map(it[0])).collect(),
            self.sides().map(placing).collect(),
            &[DVec2::ZERO, DVec2::X],
        )
    }

    pub(super) fn problem(&self) -> Option<String> {
        let place = self.ratios().into_iter().position(|it| !shrinks(it))?;
        Some(format!(
            "Segment {} is at least as long as the line that it replaces, so its copies never \
            get smaller and the steps close in on no figure. Make every segment shorter than the line.",
            place + 1
        ))
    }

    pub(super) fn measures(&self, last_step: u32) -> Measures {
        let (sides, ratios) = (Number::whole(self.base.corners().len() - 1), self.ratios());
        let lengthening = Number::recognised(ratios.iter().sum());
        let length = match self.base {
            Base::Line => "Length",
            _ => "Perimeter",
        };
        let mut columns = vec![
            Measure::power("Segments", "", sides, Number::whole(ratios.len())),
            Measure::power(length, "first sides", sides, lengthening),
        ];
        columns.extend(self.area(sides, last_step));
        Measures {
            columns,
            dimension: similarity_dimension(&ratios),
            given: String::new(),
            notes: Vec::from_iter((self.base != Base::Line).then(|| CROSSING.into())),
        }
    }

    /// Each side gains what lies under the generator, and each step q = Σ ±rᵢ² times what the
    /// last one did. A copy on the other side counts against it.
    fn area(&self, sides: Number, last_step: u32) -> Option<Measure> {
        let (unit, base_area) = match self.base {
            Base::Line => return None,
            Base::Triangle => ("first triangles", TRIANGLE_HEIGHT / 2.0),
            Base::Square => ("first squares", 1.0),
        };
        let (mut under, mut q) = (0.0, 0.0);
        for (start, side) in self.sides() {
            under += side.end.perp_dot(start) / 2.0;
            let is_outward = side.is_flipped == side.is_turned;
            q += start.distance_squared(side.end) * if is_outward { 1.0 } else { -1.0 };
        }
        let (gain, one) = (
            sides.times(Number::recognised(under / base_area)),
            Number::whole(1),
        );
        let limit = match q {
            _ if gain.is_zero() => Limit::At(one),
            _ if shrinks(q.abs()) => Limit::At(one.plus(gain.over(Number::recognised(1.0 - q)))),
            _ => Limit::Unknown,
        };
        let q = Number::recognised(q);
        let steps = std::iter::successors(Some((one, gain)), |&(area, gain)| {
            Some((area.plus(gain), gain.times(q)))
        });
        let areas = steps.take(last_step as usize + 1).map(|step| step.0);
        Some(Measure::listed("Area", unit, areas, limit))
    }
}
