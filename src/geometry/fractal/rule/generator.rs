//! A generator: a bent line that takes the place of every segment, as Koch's bump does.

use glam::{DAffine2, DVec2, dvec2};

use super::MAX_DEPTH;
use super::copies::{Copies, CopyMap};
use super::similarity::shrinks;
use crate::geometry::fractal::lattice::TRIANGLE_HEIGHT;
use crate::geometry::fractal::number::Number;
use crate::geometry::fractal::sequence::{Limit, Sequence};

pub(crate) const MAX_SEGMENTS: usize = 32;
/// How far from the start a point may lie on either axis, in lengths of the line.
pub(crate) const MAX_COORDINATE: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Generator {
    pub base: Base,
    /// The first segment starts at (0, 0), and the last ends at (1, 0).
    pub segments: Vec<Segment>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub end: DVec2,
    /// Whether the segment's copy is mirrored to the other side.
    pub is_flipped: bool,
    /// Whether the segment's copy is turned by half a circle.
    pub is_turned: bool,
}

/// The shape of step 0.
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

    /// Returns the corners clockwise from the top side, so that a generator's left is outward.
    /// A closed shape ends on its first corner.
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

    /// Returns the map that takes the line from (0, 0) to (1, 0) onto this segment.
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

    /// Returns all points, including both ends.
    pub fn points(&self) -> impl Iterator<Item = DVec2> {
        std::iter::once(DVec2::ZERO).chain(self.segments.iter().map(|segment| segment.end))
    }

    /// Returns each segment with its start.
    pub fn sides(&self) -> impl Iterator<Item = (DVec2, Segment)> {
        self.points().zip(self.segments.iter().copied())
    }

    /// Returns the length of each segment, which is how much its copy shrinks.
    pub fn ratios(&self) -> Vec<f64> {
        (self.sides().map(|(start, side)| start.distance(side.end))).collect()
    }

    pub fn copies(&self) -> Copies {
        let copy = |(start, segment): (_, Segment)| CopyMap {
            map: segment.map(start),
            is_reversed: segment.is_turned,
            share: 1.0 / self.segments.len() as f64,
        };
        let sides = self.base.corners().windows(2);
        Copies::new(
            sides.map(|it| Segment::to(it[1]).map(it[0])).collect(),
            self.sides().map(copy).collect(),
            &[DVec2::ZERO, DVec2::X],
        )
    }

    /// Returns the index of the first segment that is no shorter than the line.
    pub fn overlong_segment(&self) -> Option<usize> {
        self.ratios().into_iter().position(|it| !shrinks(it))
    }

    /// Returns the number of segments at step 0.
    pub fn base_sides(&self) -> Number {
        Number::whole(self.base.corners().len() - 1)
    }

    /// Returns the length of the whole line, in sides of the base.
    pub fn lengths(&self) -> Sequence {
        Sequence::geometric(
            self.base_sides(),
            Number::recognised(self.ratios().iter().sum()),
        )
    }

    /// Returns the enclosed area in areas of the base, or `None` on a line.
    ///
    /// Each side gains what lies under the generator, and each step gains q = Σ ±rᵢ² times what the
    /// last one did. A copy on the inner side counts as negative.
    pub fn area(&self) -> Option<Sequence> {
        let base_area = match self.base {
            Base::Line => return None,
            Base::Triangle => TRIANGLE_HEIGHT / 2.0,
            Base::Square => 1.0,
        };
        let (mut under, mut q) = (0.0, 0.0);
        for (start, side) in self.sides() {
            under += side.end.perp_dot(start) / 2.0;
            let is_outward = side.is_flipped == side.is_turned;
            q += start.distance_squared(side.end) * if is_outward { 1.0 } else { -1.0 };
        }
        let gain = (self.base_sides()).times(Number::recognised(under / base_area));
        let one = Number::whole(1);
        let limit = match q {
            _ if gain.is_zero() => Limit::At(one),
            _ if shrinks(q.abs()) => Limit::At(one.plus(gain.over(Number::recognised(1.0 - q)))),
            _ => Limit::Unknown,
        };
        let q = Number::recognised(q);
        let steps = std::iter::successors(Some((one, gain)), |&(area, gain)| {
            Some((area.plus(gain), gain.times(q)))
        });
        let areas = steps.take(MAX_DEPTH as usize + 1).map(|step| step.0);
        Some(Sequence::listed(areas, limit))
    }
}
