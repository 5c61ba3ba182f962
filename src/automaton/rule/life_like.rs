//! Rules in which a cell lives or dies by the live cells beside it: B/S, Hensel's, MAP, Wolfram's,
//! and any of these as Generations or History.

use std::fmt;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;

use super::truth_table::{BLOCKS, Block, Neighbourhood, TruthTable, place};
use super::{Refusal, counts, presets};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The state of a History rule that kills the live cells beside it.
pub(in crate::automaton) const WALL: u8 = 6;
pub(super) const HISTORY_STATES: [&str; 7] = [
    "dead",
    "alive",
    "once alive",
    "marked, alive",
    "marked, dead",
    "alive from the start",
    "wall",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::automaton) struct LifeLike {
    pub table: TruthTable,
    pub neighbourhood: Neighbourhood,
    pub trail: Trail,
}

/// What a cell leaves behind when it dies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::automaton) enum Trail {
    None,
    /// Under Generations, a dead cell counts up to the state `last`, and only then can be born
    /// again.
    Decay {
        last: u8,
    },
    History,
}

impl LifeLike {
    pub const LIFE: Self = Self::new(TruthTable::LIFE, Neighbourhood::Moore);

    const fn new(table: TruthTable, neighbourhood: Neighbourhood) -> Self {
        Self {
            table,
            neighbourhood,
            trail: Trail::None,
        }
    }

    pub fn with_trail(self, trail: Trail) -> Self {
        Self { trail, ..self }
    }

    pub fn states(self) -> usize {
        match self.trail {
            Trail::None => 2,
            Trail::Decay { last } => usize::from(last) + 1,
            Trail::History => HISTORY_STATES.len(),
        }
    }

    /// Whether the background is alive at odd generations only, as under B0 without S8.
    pub fn alternates(self) -> bool {
        self.table.lives(0) && !self.table.lives(BLOCKS - 1)
    }

    pub fn next_state(&self, block: &Block) -> u8 {
        let where_is = |holds: fn(u8) -> bool| {
            (block.iter()).fold(0, |bits, &state| bits << 1 | usize::from(holds(state)))
        };
        let state = block[4];
        if self.trail == Trail::History {
            let is_by_wall = where_is(|it| it == WALL) & self.neighbourhood.neighbours() != 0;
            let is_killed = state % 2 == 1 && is_by_wall;
            return match (
                state,
                self.table.lives(where_is(|it| it % 2 == 1)) && !is_killed,
            ) {
                (WALL, _) | (0, false) | (5, true) => state,
                (0..=2, lives) => 2 - u8::from(lives),
                (_, lives) => 4 - u8::from(lives),
            };
        }
        match (state, self.table.lives(where_is(|it| it == 1))) {
            (0, lives) => lives.into(),
            (1, true) => 1,
            _ => ((usize::from(state) + 1) % self.states()) as u8,
        }
    }

    /// Reads a rule from `text`, which must have no spaces.
    pub(super) fn parse(text: &str) -> Result<Self, Refusal> {
        let before = |ending: &str| {
            let (start, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
            end.eq_ignore_ascii_case(ending).then_some(start)
        };
        let law = match before("history").or(before("super")) {
            Some(base) => match parse_plain(presets::notation_of(base).unwrap_or(base))? {
                base if base.trail == Trail::None => base.with_trail(Trail::History),
                _ => return Err("only a rule of two states can have a history".into()),
            },
            None => parse_plain(text)?,
        };
        if law.trail != Trail::None && law.table.lives(0) {
            return Err("B0 goes only with two states".into());
        }
        Ok(law)
    }

    /// Makes one of Wolfram's rules, in which a cell is born of the three above it, and never dies.
    fn wolfram(number: u8) -> Self {
        let lives = |block: usize| block & place::MIDDLE != 0 || number >> (block >> 6) & 1 == 1;
        Self::new(TruthTable::from_fn(lives), Neighbourhood::Moore)
    }

    fn wolfram_number(&self) -> Option<u8> {
        let bits = (0..8).map(|above| u8::from(self.table.lives(above << 6)) << above);
        Some(bits.sum()).filter(|&number| number % 2 == 0 && *self == Self::wolfram(number))
    }

    fn with_states(self, states: &str) -> Result<Self, Refusal> {
        let digits = states.strip_prefix(['c', 'g', 'C', 'G']).unwrap_or(states);
        match digits.parse::<u32>().map_err(|_| Refusal::Unknown)? {
            2 => Ok(self),
            states @ 3..=256 => Ok(self.with_trail(Trail::Decay {
                last: (states - 1) as u8,
            })),
            _ => Err("Generations has from 2 to 256 states".into()),
        }
    }
}

fn parse_plain(text: &str) -> Result<LifeLike, Refusal> {
    let lower = text.to_ascii_lowercase();
    if lower.starts_with("map") {
        return parse_map(&text["map".len()..]);
    }
    match lower.strip_prefix('w').map(str::parse::<u32>) {
        Some(Ok(number @ 0..=254)) if number % 2 == 0 => Ok(LifeLike::wolfram(number as u8)),
        Some(Ok(_)) => Err("Wolfram's rules are W0 to W254, and even".into()),
        _ => parse_counts(&lower),
    }
}

/// Returns the blocks in the order of a MAP string. Golly takes the cells in reading order, except
/// that for hexagons of two states it swaps the top two with the bottom two.
fn map_order(neighbourhood: Neighbourhood, is_generations: bool) -> impl Iterator<Item = usize> {
    use place::*;
    let is_swapped = neighbourhood == Neighbourhood::Hexagonal && !is_generations;
    neighbourhood.blocks().map(move |block| match is_swapped {
        true => block & (W | MIDDLE | E) | (block & (NW | N)) >> 7 | (block & (S | SE)) << 7,
        false => block,
    })
}

/// Reads a MAP string. Base64 has slashes of its own, so only the length tells where `/states`
/// begins.
fn parse_map(text: &str) -> Result<LifeLike, Refusal> {
    use Neighbourhood::*;
    for (neighbourhood, length) in [(Moore, 86), (Hexagonal, 22), (VonNeumann, 6)] {
        let Some((code, rest)) = text.split_at_checked(length) else {
            continue;
        };
        let rest = rest.trim_start_matches('=');
        let states = match rest {
            "" => Some("2"),
            rest => rest.strip_prefix('/').filter(|states| states.len() <= 4),
        };
        if let (Some(states), Ok(bytes)) = (states, BASE64.decode(code)) {
            let mut outcomes = [false; BLOCKS];
            for (index, block) in map_order(neighbourhood, !rest.is_empty()).enumerate() {
                outcomes[block] = bytes[index / 8] << (index % 8) & 0x80 != 0;
            }
            let seen = neighbourhood.neighbours() | place::MIDDLE;
            let table = TruthTable::from_fn(|block| outcomes[block & seen]);
            return LifeLike::new(table, neighbourhood).with_states(states);
        }
    }
    Err(match text.len() {
        0..20 => Refusal::Unknown,
        _ => "MAP takes 86, 22 or 6 characters of base64".into(),
    })
}

/// Reads `b3/s23`, `b3s23`, `s23/b3`, `b234`, `23/3`, `345/2/4`, `b2/s/c3` or `g3b2s`.
fn parse_counts(text: &str) -> Result<LifeLike, Refusal> {
    let mut parts = Vec::from_iter(text.split(['/', '_']));
    let mut neighbourhood = Neighbourhood::Moore;
    for (letter, marked) in [
        ('h', Neighbourhood::Hexagonal),
        ('v', Neighbourhood::VonNeumann),
    ] {
        if let Some(part) = parts.iter_mut().rfind(|part| part.ends_with(letter)) {
            (*part, neighbourhood) = (&part[..part.len() - 1], marked);
            break;
        }
    }
    let (states, parts) = match parts[..] {
        [joined] if joined.starts_with('g') => {
            let (states, rest) = joined.split_at(joined.find(['b', 's']).ok_or(Refusal::Unknown)?);
            (states, vec![rest])
        }
        [joined, states] if states.starts_with(['c', 'g']) => (states, vec![joined]),
        [first, second, states] => (states, vec![first, second]),
        _ => ("2", parts),
    };
    let (first, second) = match parts[..] {
        [joined] => joined.split_at(joined.rfind(['b', 's']).ok_or(Refusal::Unknown)?),
        [first, second] => (first, second),
        _ => return Err(Refusal::Unknown),
    };
    let is_birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if is_birth_first {
        (first, second)
    } else {
        (second, first)
    };
    let half = |text: &str, letter| {
        counts::parse(text.strip_prefix(letter).unwrap_or(text), neighbourhood)
    };
    let halves = [half(birth, 'b')?, half(survival, 's')?];
    let lives = |block: usize| {
        halves[usize::from(block & place::MIDDLE != 0)][block & neighbourhood.neighbours()]
    };
    LifeLike::new(TruthTable::from_fn(lives), neighbourhood).with_states(states)
}

impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (table, neighbourhood) = (&self.table, self.neighbourhood);
        let (has_counts, letter) = match neighbourhood {
            Neighbourhood::Moore => (table.is_isotropic(), ""),
            Neighbourhood::Hexagonal => (table.is_totalistic(neighbourhood), "H"),
            Neighbourhood::VonNeumann => (table.is_totalistic(neighbourhood), "V"),
        };
        let half = |is_alive| counts::write(table, neighbourhood, is_alive);
        let map = || {
            let bits = Vec::from_iter(
                map_order(neighbourhood, self.states() > 2).map(|it| table.lives(it)),
            );
            let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
            BASE64.encode(Vec::from_iter(bits.chunks(8).map(byte)))
        };
        match (self.trail, has_counts) {
            (Trail::History, _) if *table == TruthTable::LIFE => f.write_str("LifeHistory"),
            (Trail::History, _) => write!(f, "{}History", self.with_trail(Trail::None)),
            (Trail::None, true) => write!(f, "B{}/S{}{letter}", half(false), half(true)),
            (Trail::None, false) => match self.wolfram_number() {
                Some(number) => write!(f, "W{number}"),
                None => write!(f, "MAP{}", map()),
            },
            (_, true) => write!(
                f,
                "{}/{}/{}{letter}",
                half(true),
                half(false),
                self.states()
            ),
            (_, false) => write!(f, "MAP{}/{}", map(), self.states()),
        }
    }
}
