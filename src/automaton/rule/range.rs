//! Larger than Life and HROT: a cell counts the live cells within a range of up to 500.

use std::fmt;
use std::sync::Mutex;

use super::{Refusal, Topology, intern};

const MAX_RANGE: u32 = 500;

/// An inclusive range of neighbour counts.
type Span = (u32, u32);

#[derive(PartialEq, Eq, Hash)]
pub(in crate::automaton) struct RangeRule {
    pub range: usize,
    pub states: usize,
    pub shape: Shape,
    /// Whether a cell counts itself.
    pub counts_middle: bool,
    /// The counts at which a cell survives. These spans and those of `birth` are sorted, and do not
    /// touch.
    pub survival: Vec<Span>,
    pub birth: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::automaton) enum Shape {
    Square,
    Diamond,
    Circle,
}

impl RangeRule {
    /// Returns how far the neighbourhood reaches to each side, `dy` rows from its middle.
    pub fn half_width(&self, dy: usize) -> usize {
        let range = self.range;
        match self.shape {
            Shape::Square => range,
            Shape::Diamond => range - dy,
            // A circle holds the cells that are nearer than the range plus a half.
            Shape::Circle => (range * range + range - dy * dy).isqrt(),
        }
    }

    /// Returns the next state of a cell that has `count` live neighbours.
    pub fn next_state(&self, state: u8, count: u32) -> u8 {
        let is_in = |spans: &[Span]| spans.iter().any(|span| (span.0..=span.1).contains(&count));
        match state {
            0 => is_in(&self.birth).into(),
            1 if is_in(&self.survival) => 1,
            _ => ((usize::from(state) + 1) % self.states) as u8,
        }
    }

    pub fn has_b0(&self) -> bool {
        self.birth.first().is_some_and(|span| span.0 == 0)
    }

    /// Widens a torus or a walled plane to twice the range, as Golly does, so that its files open
    /// alike.
    pub(super) fn fitted(&self, topology: Topology) -> Result<Topology, Refusal> {
        let least = 2 * self.range as u32;
        let [width, height] = topology.sides().map(|side| side.max(least));
        match topology {
            Topology::Torus { .. } => Ok(Topology::Torus { width, height }),
            Topology::Walled { .. } => Ok(Topology::Walled { width, height }),
            _ if self.has_b0() => Err("with B0 it needs a torus or a walled plane".into()),
            _ if topology == Topology::Infinite || topology.sides() == [width, height] => {
                Ok(topology)
            }
            _ => Err(format!("its grid must be at least {least} cells a side").into()),
        }
    }

    /// Reads a rule from `text`, which must be in lower case and have no spaces.
    pub(super) fn parse(text: &str) -> Result<&'static Self, Refusal> {
        static KNOWN: Mutex<Vec<&RangeRule>> = Mutex::new(Vec::new());
        let fields = Vec::from_iter(text.split(','));
        // Five bare numbers are Kellie Evans's original notation.
        if let [range, b_min, b_max, s_min, s_max] = fields[..]
            && fields.iter().all(|field| field.parse::<u32>().is_ok())
        {
            return Self::parse(&format!("r{range},m1,s{s_min}..{s_max},b{b_min}..{b_max}"));
        }
        let range = fields[0]
            .strip_prefix('r')
            .and_then(|range| range.parse::<u32>().ok());
        let range = range.filter(|_| fields.len() > 1).ok_or(Refusal::Unknown)?;
        if !(1..=MAX_RANGE).contains(&range) {
            return Err(format!("the range is from 1 to {MAX_RANGE}").into());
        }
        let mut rule = Self {
            range: range as usize,
            states: 2,
            shape: Shape::Square,
            counts_middle: false,
            survival: Vec::new(),
            birth: Vec::new(),
        };
        let mut seen = String::from("r");
        for field in &fields[1..] {
            let value = field.strip_prefix(|c: char| c.is_ascii_alphabetic());
            let key = &field[..field.len() - value.unwrap_or(field).len()];
            if !key.is_empty() && seen.contains(key) {
                return Err(format!("it has {} twice", key.to_uppercase()).into());
            }
            seen.push_str(key);
            // A field with no letter goes on with the list before it.
            let is_listing = |list| seen.ends_with(list) && (key.is_empty() || key == list);
            match (key, value.unwrap_or(field)) {
                (_, span) if is_listing("s") => rule.survival.extend(parse_span(span)?),
                (_, span) if is_listing("b") => rule.birth.extend(parse_span(span)?),
                ("c", states) => {
                    let states = states.parse().ok().filter(|&states: &usize| states <= 256);
                    rule.states = states.ok_or("C takes from 0 to 256 states")?.max(2);
                }
                ("m", middle @ ("0" | "1")) => rule.counts_middle = middle == "1",
                ("n", "m") => rule.shape = Shape::Square,
                ("n", "n") => rule.shape = Shape::Diamond,
                ("n", "c") => rule.shape = Shape::Circle,
                ("n", _) => {
                    return Err("of HROT's neighbourhoods, only NM, NN and NC can be run".into());
                }
                _ => return Err("its parts are R, C, M0 or M1, S, B and N".into()),
            }
        }
        if !seen.contains('s') || !seen.contains('b') {
            return Err("it needs both S and B".into());
        }
        rule.tidied().map(|rule| intern(&KNOWN, rule))
    }

    fn tidied(mut self) -> Result<Self, Refusal> {
        let rows =
            (0..=2 * self.range).map(|row| 2 * self.half_width(row.abs_diff(self.range)) + 1);
        let size = rows.sum::<usize>() as u32;
        for spans in [&mut self.survival, &mut self.birth] {
            spans.sort_unstable();
            if spans.iter().any(|span| span.1 > size) {
                return Err(format!("its neighbourhood has only {size} cells").into());
            }
            spans.dedup_by(|next, last| {
                let joins = next.0 <= last.1 + 1;
                last.1 = if joins { last.1.max(next.1) } else { last.1 };
                joins
            });
        }
        // Lists can only be written as HROT, which does not count the middle.
        if !self.is_larger_than_life() && std::mem::take(&mut self.counts_middle) {
            self.survival.retain(|span| span.1 > 0);
            (self.survival.iter_mut()).for_each(|span| *span = (span.0.max(1) - 1, span.1 - 1));
        }
        Ok(self)
    }

    fn is_larger_than_life(&self) -> bool {
        self.survival.len() == 1 && self.birth.len() == 1
    }
}

fn parse_span(text: &str) -> Result<Option<Span>, Refusal> {
    let (least, most) = text
        .split_once("..")
        .or(text.split_once('-'))
        .unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(Some((least, most))),
        _ if text.is_empty() => Ok(None),
        _ => Err("counts are written as 7, 7-9 or 7..9, the lesser first".into()),
    }
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { range, states, .. } = *self;
        let shape = ["NM", "NN", "NC"][self.shape as usize];
        if let ([(s_min, s_max)], [(b_min, b_max)]) = (&self.survival[..], &self.birth[..]) {
            let (states, middle) = (
                if states > 2 { states } else { 0 },
                u8::from(self.counts_middle),
            );
            return write!(
                f,
                "R{range},C{states},M{middle},S{s_min}..{s_max},B{b_min}..{b_max},{shape}"
            );
        }
        let span = |&(least, most): &Span| match least == most {
            true => least.to_string(),
            false => format!("{least}-{most}"),
        };
        let [survival, birth] = [&self.survival, &self.birth]
            .map(|spans| Vec::from_iter(spans.iter().map(span)).join(","));
        write!(f, "R{range},C{states},S{survival},B{birth}")?;
        match self.shape {
            Shape::Square => Ok(()),
            _ => write!(f, ",{shape}"),
        }
    }
}
