//! The three grids: where a cell is, which cells are beside it, and where its walls run.
//!
//! Places are in cells, with y down. The sides of a cell have numbers from 0 to 5:
//!
//! | Grid | A [`Cell`] is | Sides |
//! |---|---|---|
//! | Square | A column and a row | Up, right, down, left, as in [`Direction`](super::Direction) |
//! | Hex | The same, with odd rows half a cell to the right | Clockwise from the upper right |
//! | Round | A place clockwise from the top, and a ring | Inward, clockwise, outward, anticlockwise, and outward to a second cell. The centre has one to each cell of ring 1 |

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::grid::Cell;

pub(crate) const SIDES: u8 = 6;
/// The distance from one row of hexagons to the next.
pub(crate) const HEX_ROW: f32 = 0.866_025_4;
/// The distance from the middle of a hexagon to a corner.
const HEX_RADIUS: f32 = 0.577_350_26;

const INWARD: u8 = 0;
const CLOCKWISE: u8 = 1;
const OUTWARD: u8 = 2;
const ANTICLOCKWISE: u8 = 3;
const SECOND_OUTWARD: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Tiling {
    #[default]
    Square,
    Hex,
    Round,
}

/// The line along one side of a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wall {
    Straight(Vec2, Vec2),
    /// The wall runs clockwise around the origin, between two angles from the top.
    Arc {
        radius: f32,
        from: f32,
        to: f32,
    },
}

impl Wall {
    /// Returns the place this `share` of the way along the wall.
    pub(crate) fn at(self, share: f32) -> Vec2 {
        match self {
            Self::Straight(from, to) => from.lerp(to, share),
            Self::Arc { radius, from, to } => polar(radius, from + (to - from) * share),
        }
    }
}

/// Returns the number of cells in a ring. It doubles where cells would be over 1.57 wide.
pub(crate) fn ring_length(ring: u32) -> u32 {
    match ring {
        0 => 1,
        1 | 2 => 6 * ring,
        _ => 24 << (ring / 3).ilog2(),
    }
}

fn polar(radius: f32, angle: f32) -> Vec2 {
    radius * vec2(angle.sin(), -angle.cos())
}

impl Tiling {
    pub(crate) const ALL: [Self; 3] = [Self::Square, Self::Hex, Self::Round];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Hex => "hex",
            Self::Round => "round",
        }
    }

    pub(crate) fn centre(self, cell: Cell) -> Vec2 {
        self.place_in(cell, Vec2::splat(0.5))
    }

    /// Returns a place in a cell, given as shares of its width and height.
    pub(crate) fn place_in(self, Cell { x, y }: Cell, share: Vec2) -> Vec2 {
        let place = vec2(x as f32, y as f32) + share;
        match self {
            Self::Square => place,
            Self::Hex => vec2(
                place.x + 0.5 * (y % 2) as f32,
                HEX_RADIUS + (place.y - 0.5) * HEX_ROW,
            ),
            Self::Round if y == 0 => share - 0.5,
            Self::Round => polar(place.y, place.x * TAU / ring_length(y) as f32),
        }
    }

    /// Returns the cell beyond a side, and that cell's number for the same side.
    /// The grid is endless to the right and downward, so the cell may lie outside a layout.
    pub(crate) fn beside(self, cell: Cell, side: u8) -> Option<(Cell, u8)> {
        let moved = |step: IVec2| {
            let x = cell.x.checked_add_signed(step.x)?;
            (cell.y.checked_add_signed(step.y)).map(|y| Cell { x, y })
        };
        match self {
            Self::Square => {
                let steps = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
                Some((moved(*steps.get(usize::from(side))?)?, side ^ 2))
            }
            Self::Hex => {
                let right = (cell.y % 2) as i32;
                let across = [right, 1, right, right - 1, -1, right - 1];
                let down = [-1, 0, 1, 1, 0, -1];
                let step = ivec2(across[usize::from(side)], down[usize::from(side)]);
                Some((moved(step)?, (side + 3) % SIDES))
            }
            Self::Round => beside_in_rings(cell, side),
        }
    }

    /// Returns the line along a side, or `None` if the cell has no such side.
    pub(crate) fn wall(self, cell: Cell, side: u8) -> Option<Wall> {
        let between_corners = |radius: f32, first: f32, corners: f32| {
            let corner = |n: u8| polar(radius, (first + f32::from(n)) * TAU / corners);
            let centre = self.centre(cell);
            Wall::Straight(centre + corner(side), centre + corner(side + 1))
        };
        let angle = |x: u32, ring: u32| x as f32 * TAU / ring_length(ring) as f32;
        let inner_arc = |Cell { x, y }: Cell| Wall::Arc {
            radius: y as f32,
            from: angle(x, y),
            to: angle(x + 1, y),
        };
        Some(match self {
            Self::Square if side >= 4 => return None,
            Self::Square => between_corners(0.5_f32.sqrt(), -0.5, 4.0),
            Self::Hex => between_corners(HEX_RADIUS, 0.0, 6.0),
            Self::Round => match beside_in_rings(cell, side)?.0 {
                outer if outer.y > cell.y => inner_arc(outer),
                inner if inner.y < cell.y => inner_arc(cell),
                _ => {
                    let angle = angle(cell.x + u32::from(side == CLOCKWISE), cell.y);
                    let end = |radius: u32| polar(radius as f32, angle);
                    Wall::Straight(end(cell.y), end(cell.y + 1))
                }
            },
        })
    }

    /// Returns the set of sides that lie straight ahead after entering a cell through `side`.
    pub(super) fn straight_on(self, side: u8) -> u8 {
        match (self, side) {
            (Self::Hex, _) => 1 << ((side + 3) % SIDES),
            (Self::Round, INWARD) => 1 << OUTWARD | 1 << SECOND_OUTWARD,
            (Self::Round, SECOND_OUTWARD) => 1 << INWARD,
            _ => 1 << (side ^ 2),
        }
    }
}

fn beside_in_rings(Cell { x, y }: Cell, side: u8) -> Option<(Cell, u8)> {
    let length = ring_length(y);
    let is_split = ring_length(y + 1) > length;
    let (x, y, back) = match side {
        _ if y == 0 => (side.into(), 1, INWARD),
        INWARD if y == 1 => (0, 0, x as u8),
        INWARD if ring_length(y - 1) == length => (x, y - 1, OUTWARD),
        INWARD => (x / 2, y - 1, [OUTWARD, SECOND_OUTWARD][x as usize % 2]),
        CLOCKWISE => ((x + 1) % length, y, ANTICLOCKWISE),
        ANTICLOCKWISE => ((x + length - 1) % length, y, CLOCKWISE),
        OUTWARD => (x << u32::from(is_split), y + 1, INWARD),
        SECOND_OUTWARD if is_split => (2 * x + 1, y + 1, INWARD),
        _ => return None,
    };
    Some((Cell { x, y }, back))
}

/// Lists the sides in a set, which has a bit for each.
pub(crate) fn sides_in(set: u8) -> impl Iterator<Item = u8> + Clone {
    (0..SIDES).filter(move |side| set & 1 << side != 0)
}
