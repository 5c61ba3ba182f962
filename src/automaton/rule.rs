//! Birth and survival rules, and the grids they run on.

use std::fmt;
use std::str::FromStr;

use super::Rect;
use super::error::{Error, ErrorKind, Result, quoted};

/// A two-state rule on the eight neighbours, with the grid it runs on.
///
/// ```
/// use thunderhead::automaton::Rule;
///
/// let rule: Rule = "HighLife:t30,20".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T30,20");
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// # Ok::<(), thunderhead::automaton::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    counts: Transition,
    topology: Topology,
}

/// The shape of the grid. A bounded one has its top left at (−⌊width/2⌋, −⌊height/2⌋).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// The endless plane.
    Infinite,
    /// Opposite edges are joined.
    Torus {
        /// Columns, or 0 for endless.
        width: u32,
        /// Rows, or 0 for endless.
        height: u32,
    },
    /// Nothing lives beyond the edges.
    Walled {
        /// Columns, or 0 for endless.
        width: u32,
        /// Rows, or 0 for endless.
        height: u32,
    },
}

/// One generation's law: bit n is set where n live neighbours give a live cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Transition {
    pub birth: u16,
    pub survival: u16,
}

const ALL_COUNTS: u16 = 0x1ff;
/// Golly's limit, so that it can open what we save.
const MAX_GRID_SIDE: u32 = 2_000_000_000;

impl Transition {
    pub const LIFE: Self = Rule::LIFE.counts;

    /// The same law, with its results inverted.
    fn negated(self) -> Self {
        Self {
            birth: !self.birth & ALL_COUNTS,
            survival: !self.survival & ALL_COUNTS,
        }
    }

    /// The same law, for cells that are stored inverted.
    fn of_inverted_cells(self) -> Self {
        let mirror = |counts: u16| counts.reverse_bits() >> 7;
        Self {
            birth: mirror(self.survival),
            survival: mirror(self.birth),
        }
    }
}

impl Rule {
    /// Conway's Life, B3/S23, on the endless plane.
    pub const LIFE: Self = Self::new(b"3", b"23");

    /// Well-known rules. Parsing takes these names too.
    pub(crate) const PRESETS: &[(&str, Self)] = &[
        ("Life", Self::LIFE),
        ("HighLife", Self::new(b"36", b"23")),
        ("Day & Night", Self::new(b"3678", b"34678")),
        ("Seeds", Self::new(b"2", b"")),
        ("Life without Death", Self::new(b"3", b"012345678")),
        ("Maze", Self::new(b"3", b"12345")),
        ("Mazectric", Self::new(b"3", b"1234")),
        ("Replicator", Self::new(b"1357", b"1357")),
        ("Fredkin", Self::new(b"1357", b"02468")),
        ("2x2", Self::new(b"36", b"125")),
        ("34 Life", Self::new(b"34", b"34")),
        ("Morley", Self::new(b"368", b"245")),
        ("Move", Self::new(b"368", b"245")),
        ("Diamoeba", Self::new(b"35678", b"5678")),
        ("Amoeba", Self::new(b"357", b"1358")),
        ("Anneal", Self::new(b"4678", b"35678")),
        ("Coral", Self::new(b"3", b"45678")),
        ("Coagulations", Self::new(b"378", b"235678")),
        ("DryLife", Self::new(b"37", b"23")),
        ("Pedestrian Life", Self::new(b"38", b"23")),
        ("EightLife", Self::new(b"3", b"238")),
        ("HoneyLife", Self::new(b"38", b"238")),
        ("Long Life", Self::new(b"345", b"5")),
        ("Gnarl", Self::new(b"1", b"1")),
        ("Serviettes", Self::new(b"234", b"")),
        ("Walled Cities", Self::new(b"45678", b"2345")),
        ("AntiLife", Self::new(b"0123478", b"01234678")),
    ];

    const fn new(birth: &[u8], survival: &[u8]) -> Self {
        let counts = Transition {
            birth: count_set(birth),
            survival: count_set(survival),
        };
        Self {
            counts,
            topology: Topology::Infinite,
        }
    }

    /// The grid that the rule runs on.
    pub fn topology(self) -> Topology {
        self.topology
    }

    /// The same births and survivals on the endless plane.
    #[cfg(any(feature = "game", test))]
    pub(crate) fn unbounded(self) -> Self {
        Self {
            topology: Topology::Infinite,
            ..self
        }
    }

    /// The preset's name, if these births and survivals have one.
    #[cfg(feature = "game")]
    pub(crate) fn name(self) -> Option<&'static str> {
        let preset = Self::PRESETS
            .iter()
            .find(|(_, rule)| rule.counts == self.counts);
        preset.map(|&(name, _)| name)
    }

    /// The laws that leave even and odd generations. Neither has B0: the stored cells are
    /// those that differ from the background, which under B0 is alive always or every other time.
    pub(super) fn transitions(self) -> [Transition; 2] {
        let counts = self.counts;
        match (counts.birth & 1 != 0, counts.survival >> 8 != 0) {
            (false, _) => [counts; 2],
            (true, true) => [counts.of_inverted_cells().negated(); 2],
            (true, false) => [counts.negated(), counts.of_inverted_cells()],
        }
    }

    /// Whether the background flashes, so that even and odd generations follow different laws.
    pub(super) fn alternates(self) -> bool {
        let [even, odd] = self.transitions();
        even != odd
    }

    /// Whether a rule as written is LifeHistory, whose files have seven states.
    pub(super) fn is_history(written: &str) -> bool {
        letters_and_digits(written.split(':').next().unwrap_or_default()) == "lifehistory"
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl Topology {
    /// The cells of the grid. An endless side spans the whole coordinate range.
    pub fn area(self) -> Rect {
        let span = |side: u32| match side {
            0 => (Rect::EVERYTHING.x, Rect::EVERYTHING.width),
            _ => (-i64::from(side / 2), u64::from(side)),
        };
        let [(x, width), (y, height)] = self.sides().map(span);
        Rect {
            x,
            y,
            width,
            height,
        }
    }

    /// Width and height, with 0 for endless.
    pub(super) fn sides(self) -> [u32; 2] {
        match self {
            Self::Infinite => [0, 0],
            Self::Torus { width, height } | Self::Walled { width, height } => [width, height],
        }
    }

    fn parse(suffix: &str) -> Option<Self> {
        let (kind, sides) = suffix.split_at_checked(1)?;
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        // A sign would be a shifted torus, which `parse` alone would let through.
        let side = |text: &str| {
            text.parse()
                .ok()
                .filter(|&side| side <= MAX_GRID_SIDE && !text.starts_with('+'))
        };
        match (kind, side(width)?, side(height)?) {
            ("t" | "p", 0, 0) => Some(Self::Infinite),
            ("t", width, height) => Some(Self::Torus { width, height }),
            ("p", width, height) => Some(Self::Walled { width, height }),
            _ => None,
        }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let refuse = |what: &str, advice: &str| {
            ErrorKind::Unsupported.because(format!(
                "{what} {} is not supported: {advice}",
                quoted(written.trim())
            ))
        };
        let text: String = written.to_lowercase().split_whitespace().collect();
        let (counts, suffix) = text.split_once(':').unwrap_or((&text, ""));
        let counts = parse_counts(counts)
            .or_else(|| named_counts(counts))
            .ok_or_else(|| {
                refuse(
                    "the rule",
                    "only two-state birth and survival rules are, such as B3/S23 or HighLife",
                )
            })?;
        let topology = match suffix {
            "" => Topology::Infinite,
            _ => Topology::parse(suffix).ok_or_else(|| {
                refuse(
                    "the topology of the rule",
                    "only a torus (:T30,20) and a walled plane (:P30,20) are, up to 2 billion cells a side",
                )
            })?,
        };
        Ok(Self { counts, topology })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |counts: u16| -> String {
            ('0'..='8')
                .enumerate()
                .filter(|(n, _)| counts >> n & 1 != 0)
                .map(|(_, digit)| digit)
                .collect()
        };
        write!(
            f,
            "B{}/S{}",
            digits(self.counts.birth),
            digits(self.counts.survival)
        )?;
        match self.topology {
            Topology::Infinite => Ok(()),
            Topology::Torus { width, height } => write!(f, ":T{width},{height}"),
            Topology::Walled { width, height } => write!(f, ":P{width},{height}"),
        }
    }
}

const fn count_set(digits: &[u8]) -> u16 {
    let (mut counts, mut index) = (0, 0);
    while index < digits.len() {
        counts |= 1 << (digits[index] - b'0');
        index += 1;
    }
    counts
}

/// Reads `b3/s23`, `b3s23`, `s23/b3`, `b234` or `23/3`.
fn parse_counts(text: &str) -> Option<Transition> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None => text.split_at(text.rfind(['b', 's'])?),
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first {
        (first, second)
    } else {
        (second, first)
    };
    let counts = |half: &str, letter: char| {
        let digits = half.strip_prefix(letter).unwrap_or(half).as_bytes();
        digits
            .iter()
            .all(|digit| (b'0'..=b'8').contains(digit))
            .then(|| count_set(digits))
    };
    Some(Transition {
        birth: counts(birth, 'b')?,
        survival: counts(survival, 's')?,
    })
}

fn named_counts(name: &str) -> Option<Transition> {
    let name = letters_and_digits(name);
    if ["lifehistory", "conway", "conwayslife", "conwaylife"].contains(&name.as_str()) {
        return Some(Transition::LIFE);
    }
    let preset = Rule::PRESETS
        .iter()
        .find(|(preset, _)| letters_and_digits(preset) == name);
    preset.map(|(_, rule)| rule.counts)
}

/// A name without what people vary: case, spaces and punctuation.
pub(super) fn letters_and_digits(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and");
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}

#[cfg(test)]
mod tests {
    use super::Rule;

    #[test]
    fn every_spelling_gives_the_canonical_rule() {
        for (canonical, spellings) in [
            (
                "B3/S23",
                "b3s23|S23/B3|s32b3|23/3|B3/23|B3_S23| B3 / S23 |life|Conway's Life|LifeHistory|B3/S23:T0,0",
            ),
            ("B2/S", "B2|/2|S/B2|seeds"),
            ("B/S012345678", "012345678/|S012345678"),
            ("B3678/S34678", "Day & Night|DayAndNight|day-and-night"),
            ("B3/S23:T30,30", "Life:t30|LifeHistory:T30, 30"),
            ("B03/S23:P0,9", "23/03:p0,9"),
        ] {
            for spelling in spellings.split('|').chain([canonical]) {
                assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), canonical);
            }
        }
    }

    #[test]
    fn other_rules_are_refused_as_written() {
        let others = "|23|B9/S23|B3/B3|S2/S3|345/2/4|B3/S23/G4|B2/S34H|B1/S1V|B3/S2-i34q|W110|Life:S30|Life:T30+7,20|Life:T3,+4|Life:T|Life:T3000000000,1";
        for written in others.split('|') {
            let message = written.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(&format!("\"{written}\"")), "{message}");
        }
    }
}
