//! Draws an L-system without ever writing out its word.
//!
//! A table holds what each rule does after each number of steps. So the turtle leaps over all
//! that is out of sight or smaller than a pixel, and the measures need no drawing at all.

use std::sync::OnceLock;

use glam::{DAffine2, DVec2};

use super::turtle::{Command, Summary, Turtle};
use super::{Item, LSystem};
use crate::geometry::fractal::design::MAX_DEPTH;
use crate::geometry::fractal::design::walk::{Mark, Pieces, Reach, Role, Sight, bounds_of};
use crate::geometry::fractal::measure::{Limit, Measure, Measures, Number};

/// Past these sizes, in first steps, an `f64` could no longer draw it.
const SIZES: std::ops::Range<f64> = 1e-100..1e100;
/// Growth is measured over so many steps, which evens out rules that take turns.
const SPAN: usize = 12;
const SETTLED_STEP: usize = 48;
/// How closely a step's size is found, in radii of the circle around it, and with what effort.
const BOUNDS_SIGHT: (f64, usize) = (0.002, 40_000);
/// Colour numbers that follow each other get tints this far apart.
const TINT_STRIDE: f64 = 0.382;

pub(in crate::geometry::fractal::design) struct Growth {
    system: LSystem,
    /// Of each symbol of the alphabet.
    commands: Vec<Summary>,
    /// By the steps that its symbols still take, and by word. Never empty.
    words: Vec<Vec<Summary>>,
    bounds: Vec<OnceLock<(DVec2, DVec2)>>,
    has_colours: bool,
}

#[derive(Clone, Copy)]
pub(in crate::geometry::fractal::design) struct Piece {
    turtle: Turtle,
    part: Part,
    /// The segments before it, and the share of the whole that one is.
    before: f64,
    segment_share: f64,
}

#[derive(Clone, Copy)]
enum Part {
    Command(usize),
    Word { word: usize, steps: usize },
}

impl Growth {
    /// `None` if even the axiom is too large or too small to draw.
    pub fn new(system: LSystem) -> Option<Self> {
        let summary = |&(command, _): &_| Summary::of(command, system.circle);
        let mut growth = Self {
            commands: system.alphabet.iter().map(summary).collect(),
            words: Vec::new(),
            bounds: vec![OnceLock::new(); MAX_DEPTH as usize + 1],
            has_colours: system.has(|command| matches!(command, Command::Colour(_))),
            system,
        };
        for steps in 0..=MAX_DEPTH as usize {
            let words = growth.system.words.iter();
            let words = Vec::from_iter(words.map(|word| growth.summarise(word, steps)));
            let Summary {
                segments, radius, ..
            } = words[0];
            if segments != 0.0 && !(SIZES.contains(&radius) && segments < 1e250) {
                break;
            }
            growth.words.push(words);
        }
        (!growth.words.is_empty()).then_some(growth)
    }

    fn summarise(&self, word: &[Item], steps: usize) -> Summary {
        let (mut summary, mut saved) = (Summary::EMPTY, Vec::new());
        for &item in word {
            match item {
                Item::Symbol(symbol) => summary.append(self.summary(self.part(symbol, steps))),
                Item::Save => saved.push(summary),
                Item::Restore => summary.restore(&saved.pop().unwrap_or(summary)),
            }
        }
        summary.settled(self.system.circle)
    }

    fn part(&self, symbol: usize, steps: usize) -> Part {
        match (self.system.alphabet[symbol].1, steps.checked_sub(1)) {
            (Some(word), Some(steps)) => Part::Word { word, steps },
            _ => Part::Command(symbol),
        }
    }

    fn summary(&self, part: Part) -> &Summary {
        match part {
            Part::Command(symbol) => &self.commands[symbol],
            Part::Word { word, steps } => &self.words[steps][word],
        }
    }

    pub fn deepest(&self) -> u32 {
        self.words.len() as u32 - 1
    }

    fn whole(&self, depth: u32) -> &Summary {
        &self.words[depth as usize][0]
    }

    pub fn count(&self, depth: u32) -> f64 {
        self.whole(depth).segments
    }

    /// How many of its usual segments it is across.
    pub fn fineness(&self, depth: u32) -> f64 {
        let whole = self.whole(depth);
        2.0 * whole.radius * whole.segments / whole.length.max(f64::MIN_POSITIVE)
    }

    /// The symbols that are read to draw all of it.
    pub fn work(&self, depth: u32) -> f64 {
        self.whole(depth).work
    }

    /// The whole figure, if it draws anything, from `start` and with steps of this length.
    pub fn first_piece(&self, depth: u32, start: DVec2, scale: f64) -> Option<Piece> {
        let mut turtle = Turtle {
            steps: [DVec2::X * scale; 2],
            scale,
            ..Turtle::START
        };
        turtle.at.0[0] = start;
        (self.count(depth) > 0.0).then(|| Piece {
            turtle,
            part: Part::Word {
                word: 0,
                steps: depth as usize,
            },
            before: 0.0,
            segment_share: self.count(depth).recip(),
        })
    }

    /// In first steps from the turtle's start.
    pub fn bounds(&self, depth: u32) -> (DVec2, DVec2) {
        *self.bounds[depth as usize].get_or_init(|| {
            let root = self.first_piece(depth, DVec2::ZERO, 1.0);
            let sight = Sight::whole(BOUNDS_SIGHT.0 * self.whole(depth).radius, BOUNDS_SIGHT.1);
            let mut points = Vec::new();
            self.visible(root.as_slice(), sight, &mut |mark| {
                points.extend(mark.ends().into_iter().filter(|_| mark.role != Role::Split));
            });
            bounds_of(points).unwrap_or_default()
        })
    }

    /// What a step multiplies this by in the long run, if that settles.
    fn rate(&self, of: fn(&Summary) -> f64) -> Option<f64> {
        let from = |step: usize| {
            let (early, late) = (self.words.get(step)?, self.words.get(step + SPAN)?);
            Some((of(&late[0]) / of(&early[0])).powf(1.0 / SPAN as f64))
        };
        let (earlier, rate) = (from(SETTLED_STEP)?, from(SETTLED_STEP + SPAN)?);
        let whole_square = (rate * rate).round().sqrt();
        let rate = Some(whole_square)
            .filter(|it| (it - rate).abs() < 1e-5)
            .unwrap_or(rate);
        ((rate - earlier).abs() < 1e-5).then_some(rate)
    }

    pub fn measures(&self) -> Measures {
        let widening = self.rate(|it| it.radius).filter(|&rate| rate > 1.01);
        let wholes = || self.words.iter().map(|words| &words[0]);
        // The figure keeps its size on screen, so its steps shrink as fast as it widens.
        let shrinking = Number::whole(1).over(Number::recognised(widening.unwrap_or(1.0)));
        let length = |(whole, step): (&Summary, _)| {
            Number::recognised(whole.length).times(shrinking.power(step))
        };
        let column = |name, unit, values: Vec<Number>| {
            let limit = limit_of(&values);
            Measure::listed(name, unit, values, limit)
        };
        let counts = wholes().map(|whole| Number::recognised(whole.segments));
        let is_plain =
            !self.system.branches() && !self.system.has(|it| matches!(it, Command::Scale(_)));
        let dimension = (self.rate(|it| it.segments).zip(widening))
            .filter(|_| is_plain)
            .map(|(copies, scale)| (copies.log(scale) * 1e12).round() / 1e12);
        let unlike =
            "It is not simply made of equal copies of itself, so no dimension is worked out.";
        Measures {
            columns: vec![
                column("Segments", "", counts.collect()),
                column("Length", "first strides", wholes().zip(0..).map(length).collect()),
            ],
            dimension,
            given: widening.map_or(String::new(), |_| {
                let share = shrinking.text(6);
                format!("The turtle's stride shrinks to {share} at each step, so the figure keeps its size.")
            }),
            notes: Vec::from_iter(dimension.is_none().then(|| unlike.into())),
        }
    }
}

/// Judged by what the second half of the steps does.
fn limit_of(values: &[Number]) -> Limit {
    let (middle, last) = (values[values.len() / 2], values[values.len() - 1]);
    match last.over(middle).value() {
        _ if values.len() < SETTLED_STEP => Limit::Unknown,
        1.5.. => Limit::Infinite,
        ..0.01 => Limit::At(Number::whole(0)),
        ratio if (ratio - 1.0).abs() < 1e-6 => Limit::At(Number::recognised(last.value())),
        _ => Limit::Unknown,
    }
}

impl Pieces for Growth {
    type Piece = Piece;

    fn cost(&self, piece: &Piece) -> Option<usize> {
        match piece.part {
            Part::Word { word, .. } => Some(self.system.words[word].len()),
            Part::Command(_) => None,
        }
    }

    fn split(&self, piece: &Piece, mut take: impl FnMut(Piece)) {
        let Part::Word { word, steps } = piece.part else {
            return;
        };
        let (mut next, mut saved) = (*piece, Vec::new());
        for &item in &self.system.words[word] {
            match item {
                Item::Symbol(symbol) => {
                    next.part = self.part(symbol, steps);
                    let summary = self.summary(next.part);
                    if summary.segments > 0.0 {
                        take(next);
                    }
                    next.turtle = next.turtle.then(&summary.change);
                    next.before += summary.segments;
                }
                Item::Save => saved.push(next.turtle),
                Item::Restore => next.turtle = saved.pop().unwrap_or(next.turtle),
            }
        }
    }

    fn reach(&self, piece: &Piece) -> Reach {
        let summary = self.summary(piece.part);
        let radius = summary.radius * piece.turtle.scale;
        Reach {
            centre: piece.turtle.after(summary.centre).point(),
            half: DVec2::splat(radius),
            detail: radius,
        }
    }

    /// A coarse piece is its chord, or a dash at its middle if the turtle starts or ends far off.
    fn mark(&self, piece: &Piece, role: Role) -> Mark {
        let (turtle, summary) = (&piece.turtle, self.summary(piece.part));
        let Reach { centre, detail, .. } = self.reach(piece);
        let ends = [turtle.at, turtle.after(summary.change.at)].map(|way| way.point());
        let is_near = |end: &DVec2| end.distance(centre) <= 1.5 * detail;
        let has_chord = ends.iter().all(is_near) && ends[0].distance(ends[1]) > detail / 4.0;
        let [start, end] = match role == Role::Last || has_chord {
            true => ends,
            false => [-0.5, 0.5].map(|side| centre + turtle.steps[0] * summary.radius * side),
        };
        Mark {
            place: DAffine2::from_cols(end - start, (end - start).perp(), start),
            is_reversed: false,
            tint: match self.has_colours {
                true => (f64::from(turtle.colour.number) * TINT_STRIDE).fract(),
                false => (piece.before + summary.segments / 2.0) * piece.segment_share,
            },
            share: summary.segments * piece.segment_share,
            role,
        }
    }
}
