//! Stores the cells of a rectangular maze, one byte each.

/// The width and height of a maze, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

/// The error for a width or height of zero, or above [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a maze is from 1 to {} cells wide and high", Size::MAX_SIDE)]
#[non_exhaustive]
pub struct SizeError;

impl Size {
    /// The greatest width and height.
    pub const MAX_SIDE: u32 = 10_000;

    /// Checks that both sides are from 1 to [`Self::MAX_SIDE`].
    pub const fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        match (width, height) {
            (1..=Self::MAX_SIDE, 1..=Self::MAX_SIDE) => Ok(Self { width, height }),
            _ => Err(SizeError),
        }
    }

    /// Returns the number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Returns the number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    pub(crate) fn cell_count(self) -> u32 {
        self.width * self.height
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }
}

/// A place in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, from 0 at the left.
    pub x: u32,
    /// The row, from 0 at the top.
    pub y: u32,
}

impl Cell {
    pub(crate) const START: Self = Self { x: 0, y: 0 };
}

/// A way out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Leads to the row above.
    Up,
    /// Leads to the next column.
    Right,
    /// Leads to the row below.
    Down,
    /// Leads to the previous column.
    Left,
}

impl Direction {
    /// The four directions, in clockwise order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Returns the direction whose number is in the lowest two bits.
    #[inline]
    pub(super) const fn from_low_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        Self::from_low_bits(self as u8 ^ 2)
    }

    /// Returns the bit that stands for this direction in a set of directions.
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The state of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Uncarved,
    Carved,
    /// The cell lies beyond the edge of the maze.
    Border,
    /// The cell is carved, and lies on the solution or on the path being carved.
    Marked,
}

// A cell's byte is `kkaaoooo`: its kind, an arrow to one neighbour, and its set of openings.
const OPENINGS: u8 = 0b1111;
const ARROW_SHIFT: u8 = 4;
const KIND_SHIFT: u8 = 6;

/// The cells of a rectangle, row by row, inside a border that saves testing for the edge.
///
/// The arrows of the carved cells lead to one of them, the root. So they do the work of a
/// stack or a queue, and no algorithm here needs memory beyond the grid.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    size: Size,
    bytes: Vec<u8>,
    /// The difference between a cell's index and its neighbour's, for each direction.
    offsets: [isize; 4],
}

impl Grid {
    pub(super) fn uncarved(size: Size) -> Self {
        // One border cell serves as the end of a row and as the start of the next.
        let stride = size.width as usize + 1;
        let mut grid = Self {
            size,
            bytes: vec![(Kind::Border as u8) << KIND_SHIFT; stride * (size.height as usize + 2)],
            offsets: [-(stride as isize), 1, stride as isize, -1],
        };
        for y in 0..size.height {
            let row = grid.row(y);
            grid.bytes[row].fill((Kind::Uncarved as u8) << KIND_SHIFT);
        }
        grid
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn stride(&self) -> usize {
        self.size.width as usize + 1
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride() + cell.x as usize
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell {
            x: (index % self.stride()) as u32,
            y: (index / self.stride() - 1) as u32,
        }
    }

    /// Returns the number of indices, including the border's.
    #[cfg(feature = "game")]
    pub(crate) fn index_count(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn row(&self, y: u32) -> std::ops::Range<usize> {
        let first = self.index(Cell { x: 0, y });
        first..first + self.size.width as usize
    }

    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.size.height).flat_map(|y| self.row(y))
    }

    #[inline]
    pub(crate) fn beside(&self, index: usize, direction: Direction) -> usize {
        index.wrapping_add_signed(self.offsets[direction as usize])
    }

    /// Returns the open sides, as a set of [`Direction::bit`].
    #[inline]
    pub(crate) fn openings(&self, index: usize) -> u8 {
        self.bytes[index] & OPENINGS
    }

    #[inline]
    pub(crate) fn kind(&self, index: usize) -> Kind {
        match self.bytes[index] >> KIND_SHIFT {
            0 => Kind::Uncarved,
            1 => Kind::Carved,
            2 => Kind::Border,
            _ => Kind::Marked,
        }
    }

    #[inline]
    pub(super) fn set_kind(&mut self, index: usize, kind: Kind) {
        self.set_two_bits(index, KIND_SHIFT, kind as u8);
    }

    pub(super) fn set(&mut self, index: usize, kind: Kind, openings: u8) {
        self.bytes[index] = (kind as u8) << KIND_SHIFT | openings;
    }

    #[inline]
    pub(crate) fn arrow(&self, index: usize) -> Direction {
        Direction::from_low_bits(self.bytes[index] >> ARROW_SHIFT)
    }

    #[inline]
    pub(super) fn set_arrow_in_uncarved(&mut self, index: usize, direction: Direction) {
        // An uncarved cell has no other bits to keep, so the old byte need not be read.
        self.bytes[index] = (direction as u8) << ARROW_SHIFT;
    }

    fn set_arrow(&mut self, index: usize, direction: Direction) {
        self.set_two_bits(index, ARROW_SHIFT, direction as u8);
    }

    #[inline]
    fn set_two_bits(&mut self, index: usize, shift: u8, value: u8) {
        let byte = &mut self.bytes[index];
        *byte = *byte & !(0b11 << shift) | value << shift;
    }

    #[inline]
    pub(super) fn follow_arrow(&self, index: usize) -> usize {
        self.beside(index, self.arrow(index))
    }

    /// Follows the arrows from `index` without end, beginning with `index` itself.
    pub(super) fn arrows_from(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| Some(self.follow_arrow(index)))
    }

    /// Makes a cell `kind`, opens the wall that its arrow points at, and returns the cell beyond.
    #[inline]
    pub(super) fn carve_along_arrow(&mut self, index: usize, kind: Kind) -> usize {
        let direction = self.arrow(index);
        let beyond = self.beside(index, direction);
        self.set_kind(index, kind);
        self.bytes[index] |= direction.bit();
        self.bytes[beyond] |= direction.opposite().bit();
        beyond
    }

    /// Moves the root from one cell to another, by reversing the arrows between them.
    pub(super) fn move_root(&mut self, from: usize, to: usize) {
        let mut index = to;
        let mut back = self.arrow(index);
        while index != from {
            let onward = self.arrow(index);
            self.set_arrow(index, back);
            (index, back) = (self.beside(index, onward), onward.opposite());
        }
        self.set_arrow(from, back);
    }
}
