//! The shapes of grid, and the suffix such as `:T30,20` that names one.

use std::fmt;

use super::Refusal;
use crate::automaton::Rect;

/// The longest side of a grid. It is Golly's limit, so that Golly can open what we save.
const MAX_SIDE: u32 = 2_000_000_000;
const SUFFIXES: &str = "its topology must be like :P30,20, :T30,20, :T30+5,20, :K30*,20, :C30,20 or :S30, \
    up to 2 billion cells a side";

/// The shape of the grid. A bounded one has its top left at (−⌊width/2⌋, −⌊height/2⌋).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// The endless plane.
    Infinite,
    /// Opposite edges are joined.
    Torus {
        /// The number of columns, or 0 for an endless width.
        width: u32,
        /// The number of rows, or 0 for an endless height.
        height: u32,
    },
    /// Nothing lives beyond the edges.
    Walled {
        /// The number of columns, or 0 for an endless width.
        width: u32,
        /// The number of rows, or 0 for an endless height.
        height: u32,
    },
    /// A torus with one pair of edges slid along each other.
    #[non_exhaustive]
    ShiftedTorus {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
        /// How far a cell moves right as it leaves by the bottom, or down as it leaves by the right.
        shift: [i32; 2],
    },
    /// A torus with one pair of edges reversed.
    #[non_exhaustive]
    KleinBottle {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
        /// Whether the reversed edges are the top and bottom ones, and not the left and right.
        reverses_x: bool,
        /// Whether the reversed edges are also shifted by one cell.
        is_shifted: bool,
    },
    /// A torus with both pairs of edges reversed.
    #[non_exhaustive]
    CrossSurface {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
    },
    /// The top edge is joined to the left, and the bottom to the right.
    #[non_exhaustive]
    Sphere {
        /// The number of columns, which is also that of rows.
        side: u32,
    },
}

/// One side in a suffix, such as `30*+1`.
struct Side {
    length: u32,
    is_reversed: bool,
    shift: i32,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let length = size.strip_suffix('*').unwrap_or(size).parse().ok()?;
        let shift: i32 = if shift.is_empty() {
            0
        } else {
            shift.parse().ok()?
        };
        Some(Self {
            length: Some(length).filter(|&length| length <= MAX_SIDE)?,
            is_reversed: size.ends_with('*'),
            shift: shift.checked_rem(length as i32).unwrap_or(shift),
        })
    }
}

impl Topology {
    /// Returns the cells of the grid. An endless side spans the whole coordinate range.
    pub fn area(self) -> Rect {
        let span = |side: u32| match side {
            0 => (Rect::EVERYTHING.x, Rect::EVERYTHING.width),
            _ => (-i64::from(side / 2), u64::from(side)),
        };
        let [(x, width), (y, height)] = self.sides().map(span);
        Rect::new(x, y, width, height)
    }

    /// Returns the width and the height, with 0 for an endless side.
    pub(in crate::automaton) fn sides(self) -> [u32; 2] {
        match self {
            Self::Infinite => [0, 0],
            Self::Sphere { side } => [side; 2],
            Self::Torus { width, height }
            | Self::Walled { width, height }
            | Self::ShiftedTorus { width, height, .. }
            | Self::KleinBottle { width, height, .. }
            | Self::CrossSurface { width, height } => [width, height],
        }
    }

    /// Whether edges are joined in another way than straight across.
    pub(in crate::automaton) fn is_twisted(self) -> bool {
        !matches!(
            self,
            Self::Infinite | Self::Torus { .. } | Self::Walled { .. }
        )
    }

    /// Returns where a cell appears in the neighbouring copy of a finite grid. `across` and `down`,
    /// each from −1 to 1, choose the copy.
    pub(in crate::automaton) fn image(
        self,
        (x, y): (i64, i64),
        (across, down): (i64, i64),
    ) -> (i64, i64) {
        let (grid, [width, height]) = (self.area(), self.sides().map(i64::from));
        let (x, y) = (x - grid.x, y - grid.y);
        let (reversed_x, reversed_y) = (width - 1 - x, height - 1 - y);
        let (x, y) = match self {
            Self::ShiftedTorus { shift, .. } => (
                x - down * i64::from(shift[0]),
                y - across * i64::from(shift[1]),
            ),
            Self::KleinBottle {
                reverses_x,
                is_shifted,
                ..
            } => match (reverses_x, across, down) {
                (true, _, -1 | 1) => (reversed_x - i64::from(is_shifted), y),
                (false, -1 | 1, _) => (x, reversed_y - i64::from(is_shifted)),
                _ => (x, y),
            },
            Self::CrossSurface { .. } | Self::Sphere { .. } if across * down != 0 => {
                (reversed_x, reversed_y)
            }
            Self::CrossSurface { .. } if down != 0 => (reversed_x, y),
            Self::CrossSurface { .. } if across != 0 => (x, reversed_y),
            Self::Sphere { .. } if down != 0 => (y, reversed_x),
            Self::Sphere { .. } if across != 0 => (reversed_y, x),
            _ => (x, y),
        };
        (
            grid.x + across * width + x.rem_euclid(width),
            grid.y + down * height + y.rem_euclid(height),
        )
    }

    pub(super) fn parse(suffix: &str) -> Result<Self, Refusal> {
        let suffix: String = suffix.to_lowercase().split_whitespace().collect();
        match suffix.as_str() {
            "" => Ok(Self::Infinite),
            suffix => Ok(Self::parse_bounded(suffix).ok_or(SUFFIXES)?),
        }
    }

    fn parse_bounded(suffix: &str) -> Option<Self> {
        let (kind, sides) = suffix.split_at_checked(1)?;
        let (across, down) = match sides.split_once(',') {
            Some((across, down)) => (Side::parse(across)?, Side::parse(down)?),
            None => (
                Side::parse(sides)?,
                Side::parse(sides.split(['*', '+', '-']).next()?)?,
            ),
        };
        let (width, height, shift) = (across.length, down.length, [across.shift, down.shift]);
        let is_finite = width.min(height) > 0;
        Some(
            match (kind, [across.is_reversed, down.is_reversed], shift) {
                ("t" | "p", [false, false], [0, 0]) if width.max(height) == 0 => Self::Infinite,
                ("t", [false, false], [0, 0]) => Self::Torus { width, height },
                ("p", [false, false], [0, 0]) => Self::Walled { width, height },
                _ if !is_finite => return None,
                ("t", [false, false], [0, _] | [_, 0]) => Self::ShiftedTorus {
                    width,
                    height,
                    shift,
                },
                ("k", [true, false], [_, 0]) | ("k", [false, _], [0, _]) => {
                    let reversed = if across.is_reversed { &across } else { &down };
                    Self::KleinBottle {
                        width,
                        height,
                        reverses_x: across.is_reversed,
                        // Any other shift gives the same surface as one of these two.
                        is_shifted: reversed.shift != 0 && reversed.length % 2 == 0,
                    }
                }
                ("c", [false, false], [0, 0]) => Self::CrossSurface { width, height },
                ("s", [false, false], [0, 0]) if width == height => Self::Sphere { side: width },
                _ => return None,
            },
        )
    }

    pub(super) fn write_suffix(self, f: &mut fmt::Formatter) -> fmt::Result {
        let [width, height] = self.sides();
        match self {
            Self::Infinite => Ok(()),
            Self::Torus { .. } => write!(f, ":T{width},{height}"),
            Self::Walled { .. } => write!(f, ":P{width},{height}"),
            Self::ShiftedTorus {
                shift: [shift, 0], ..
            } => write!(f, ":T{width}{shift:+},{height}"),
            Self::ShiftedTorus {
                shift: [_, shift], ..
            } => write!(f, ":T{width},{height}{shift:+}"),
            Self::KleinBottle {
                reverses_x,
                is_shifted,
                ..
            } => {
                let mark = if is_shifted { "*+1" } else { "*" };
                match reverses_x {
                    true => write!(f, ":K{width}{mark},{height}"),
                    false => write!(f, ":K{width},{height}{mark}"),
                }
            }
            Self::CrossSurface { .. } => write!(f, ":C{width},{height}"),
            Self::Sphere { side } => write!(f, ":S{side}"),
        }
    }
}
