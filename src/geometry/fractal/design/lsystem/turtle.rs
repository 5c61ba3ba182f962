//! The turtle, and what a whole word does to it.
//!
//! Vectors are also complex numbers here: `rotate` multiplies them.

use std::f64::consts::TAU;

use glam::DVec2;

/// The parts of a circle in which the second heading is counted: millionths of a degree.
pub(super) const SECOND_CIRCLE: i64 = 360_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Nothing,
    /// Along the first heading or the second.
    Step {
        heading: usize,
        draws: bool,
    },
    /// To the left, in parts of that heading's circle.
    Turn {
        heading: usize,
        by: i64,
    },
    Mirror,
    Scale(f64),
    Colour(Colour),
}

/// A colour's number, or a change to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Colour {
    pub is_set: bool,
    pub number: u8,
}

/// A way gone along each of the two headings, which turn apart from each other.
#[derive(Clone, Copy, Default)]
pub(super) struct Way(pub [DVec2; 2]);

impl Way {
    fn toward(self, other: Self, share: f64) -> Self {
        Self([0, 1].map(|heading| self.0[heading].lerp(other.0[heading], share)))
    }

    /// At most, whatever the angle between the headings.
    fn distance(self, other: Self) -> f64 {
        self.0[0].distance(other.0[0]) + self.0[1].distance(other.0[1])
    }

    pub fn point(self) -> DVec2 {
        self.0[0] + self.0[1]
    }
}

/// A turtle's state, which is also a change of state from [`Self::START`].
#[derive(Clone, Copy)]
pub(super) struct Turtle {
    pub at: Way,
    /// One step along each heading.
    pub steps: [DVec2; 2],
    pub scale: f64,
    pub is_mirrored: bool,
    pub colour: Colour,
}

impl Turtle {
    pub const START: Self = Self {
        at: Way([DVec2::ZERO; 2]),
        steps: [DVec2::X; 2],
        scale: 1.0,
        is_mirrored: false,
        colour: Colour {
            is_set: false,
            number: 0,
        },
    };

    #[inline]
    fn turned(&self, vectors: [DVec2; 2]) -> [DVec2; 2] {
        let mirror = DVec2::new(1.0, if self.is_mirrored { -1.0 } else { 1.0 });
        [
            self.steps[0].rotate(vectors[0] * mirror),
            self.steps[1].rotate(vectors[1] * mirror),
        ]
    }

    /// Where it would be after going `way`.
    #[inline]
    pub fn after(&self, way: Way) -> Way {
        let [first, second] = self.turned(way.0);
        Way([self.at.0[0] + first, self.at.0[1] + second])
    }

    #[inline]
    pub fn then(&self, change: &Self) -> Self {
        Self {
            at: self.after(change.at),
            steps: self.turned(change.steps),
            scale: self.scale * change.scale,
            is_mirrored: self.is_mirrored != change.is_mirrored,
            colour: match change.colour.is_set {
                true => change.colour,
                false => Colour {
                    number: self.colour.number.wrapping_add(change.colour.number),
                    ..self.colour
                },
            },
        }
    }
}

/// All that a word does, however long it is.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub change: Turtle,
    /// The change of each heading as a whole number. A rounded one would multiply its error by
    /// the length of the word.
    turns: [i64; 2],
    pub segments: f64,
    pub length: f64,
    /// The longest way that one of its symbols goes.
    longest_way: f64,
    /// The symbols that are read to draw it.
    pub work: f64,
    /// A circle around all that it draws.
    pub centre: Way,
    pub radius: f64,
}

impl Summary {
    pub const EMPTY: Self = Self {
        change: Turtle::START,
        turns: [0; 2],
        segments: 0.0,
        length: 0.0,
        longest_way: 0.0,
        work: 0.0,
        centre: Turtle::START.at,
        radius: 0.0,
    };

    pub fn of(command: Command, circle: i64) -> Self {
        let mut summary = Self::EMPTY;
        match command {
            Command::Nothing => {}
            Command::Step { heading, draws } => {
                summary.change.at.0[heading] = DVec2::X;
                if draws {
                    summary.centre.0[heading] = DVec2::X / 2.0;
                    (summary.segments, summary.length, summary.radius) = (1.0, 1.0, 0.5);
                }
            }
            Command::Turn { heading, by } => summary.turns[heading] = by,
            Command::Mirror => summary.change.is_mirrored = true,
            Command::Scale(scale) => summary.change.scale = scale,
            Command::Colour(colour) => summary.change.colour = colour,
        }
        summary.settled(circle)
    }

    pub fn append(&mut self, next: &Self) {
        self.work += 1.0;
        let way = next.change.at.distance(Way::default()) * self.change.scale;
        self.longest_way = self.longest_way.max(way);
        if next.segments > 0.0 {
            let scale = self.change.scale;
            self.enclose(self.change.after(next.centre), next.radius * scale);
            self.segments += next.segments;
            self.length += next.length * scale;
            self.work += next.work;
        }
        let side = if self.change.is_mirrored { -1 } else { 1 };
        self.turns = [0, 1].map(|heading| self.turns[heading] + side * next.turns[heading]);
        self.change = self.change.then(&next.change);
    }

    /// Puts the turtle back as it was, and keeps what it has drawn since.
    pub fn restore(&mut self, saved: &Self) {
        (self.change, self.turns) = (saved.change, saved.turns);
    }

    /// Without the rounding that has built up, so that a closed loop stays closed at any depth.
    pub fn settled(mut self, circle: i64) -> Self {
        if (self.change.scale - 1.0).abs() < 1e-12 {
            self.change.scale = 1.0;
        }
        for (heading, circle) in [circle, SECOND_CIRCLE].into_iter().enumerate() {
            if self.change.at.0[heading].length() < 1e-12 * self.longest_way {
                self.change.at.0[heading] = DVec2::ZERO;
            }
            self.turns[heading] = self.turns[heading].rem_euclid(circle);
            let angle = TAU * self.turns[heading] as f64 / circle as f64;
            self.change.steps[heading] = DVec2::from_angle(angle) * self.change.scale;
        }
        self
    }

    fn enclose(&mut self, centre: Way, radius: f64) {
        let apart = self.centre.distance(centre);
        if self.segments == 0.0 || apart + self.radius <= radius {
            (self.centre, self.radius) = (centre, radius);
        } else if apart + radius > self.radius || !(apart + radius).is_finite() {
            let wider = (apart + radius + self.radius) / 2.0;
            self.centre = self.centre.toward(centre, (wider - self.radius) / apart);
            self.radius = wider;
        }
    }
}
