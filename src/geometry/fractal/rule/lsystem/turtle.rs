//! The turtle, and what a whole word does to it.
//!
//! Vectors are also complex numbers here: `rotate` multiplies them.

use std::f64::consts::TAU;

use glam::DVec2;

/// The second heading is counted in millionths of a degree, of which a circle has this many.
pub(crate) const SECOND_CIRCLE: i64 = 360_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
/// What the turtle does for one symbol. As in Fractint it has two headings, numbered 0 and 1.
pub(crate) enum Command {
    Nothing,
    Step {
        heading: usize,
        draws: bool,
    },
    /// Turns left by parts of the heading's circle, or right while the turtle is mirrored.
    Turn {
        heading: usize,
        by: i64,
    },
    /// Turns the first heading right by parts of its circle, whether or not the turtle is mirrored.
    TurnRight(i64),
    /// Swaps left and right.
    Mirror,
    Scale(f64),
    Colour(Colour),
}

/// A colour's number, or a change to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Colour {
    /// Whether `number` replaces the turtle's colour number, rather than being added to it.
    pub is_set: bool,
    pub number: u8,
}

/// How far the turtle has moved along each of its two headings, which turn independently.
#[derive(Clone, Copy, Default)]
pub(super) struct Offset(pub [DVec2; 2]);

impl Offset {
    fn toward(self, other: Self, share: f64) -> Self {
        Self([0, 1].map(|heading| self.0[heading].lerp(other.0[heading], share)))
    }

    /// Returns an upper bound of the distance, which holds for any angle between the headings.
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
    pub at: Offset,
    /// One step along each heading.
    pub steps: [DVec2; 2],
    pub scale: f64,
    pub is_mirrored: bool,
    pub colour: Colour,
}

impl Turtle {
    pub const START: Self = Self {
        at: Offset([DVec2::ZERO; 2]),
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

    /// Returns the turtle's position after it moves by `offset`, which is relative to its own state.
    #[inline]
    pub fn after(&self, offset: Offset) -> Offset {
        let [first, second] = self.turned(offset.0);
        Offset([self.at.0[0] + first, self.at.0[1] + second])
    }

    #[inline]
    /// Returns the turtle's state after `change`, which is relative to its own state.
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

/// A summary of how a word moves the turtle and what it draws, however long the word is.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub change: Turtle,
    /// The change of each heading, in whole parts of its circle. An angle's rounding error would
    /// be multiplied by the length of the word.
    turns: [i64; 2],
    pub segments: f64,
    pub length: f64,
    /// The farthest that any one symbol of the word moves the turtle.
    longest_move: f64,
    /// The number of symbols that are read to draw the word.
    pub work: f64,
    /// The centre of a circle around all that the word draws.
    pub centre: Offset,
    pub radius: f64,
}

impl Effect {
    pub const EMPTY: Self = Self {
        change: Turtle::START,
        turns: [0; 2],
        segments: 0.0,
        length: 0.0,
        longest_move: 0.0,
        work: 0.0,
        centre: Turtle::START.at,
        radius: 0.0,
    };

    /// Returns the effect of one command on a turtle that `is_mirrored` or not, as that turtle sees it.
    pub fn of(command: Command, circle: i64, is_mirrored: bool) -> Self {
        let mut effect = Self::EMPTY;
        match command {
            Command::Nothing => {}
            Command::Step { heading, draws } => {
                effect.change.at.0[heading] = DVec2::X;
                if draws {
                    effect.centre.0[heading] = DVec2::X / 2.0;
                    (effect.segments, effect.length, effect.radius) = (1.0, 1.0, 0.5);
                }
            }
            Command::Turn { heading, by } => effect.turns[heading] = by,
            Command::TurnRight(by) => effect.turns[0] = if is_mirrored { by } else { -by },
            Command::Mirror => effect.change.is_mirrored = true,
            Command::Scale(scale) => effect.change.scale = scale,
            Command::Colour(colour) => effect.change.colour = colour,
        }
        effect.rounded(circle)
    }

    pub fn append(&mut self, next: &Self) {
        self.work += 1.0;
        let offset = next.change.at.distance(Offset::default()) * self.change.scale;
        self.longest_move = self.longest_move.max(offset);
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

    /// Removes the rounding errors that have built up, so that a closed loop stays closed at any depth.
    pub fn rounded(mut self, circle: i64) -> Self {
        if (self.change.scale - 1.0).abs() < 1e-12 {
            self.change.scale = 1.0;
        }
        for (heading, circle) in [circle, SECOND_CIRCLE].into_iter().enumerate() {
            if self.change.at.0[heading].length() < 1e-12 * self.longest_move {
                self.change.at.0[heading] = DVec2::ZERO;
            }
            self.turns[heading] = self.turns[heading].rem_euclid(circle);
            let angle = TAU * self.turns[heading] as f64 / circle as f64;
            self.change.steps[heading] = DVec2::from_angle(angle) * self.change.scale;
        }
        self
    }

    /// Widens the bounding circle to hold the circle with this `centre` and `radius`.
    fn enclose(&mut self, centre: Offset, radius: f64) {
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
