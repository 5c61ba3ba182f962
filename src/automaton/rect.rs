//! A rectangle of cells.

/// A rectangle of cells. As in Golly, y grows downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// Every cell that a universe can hold: −2^62 to 2^62 − 1 on both axes.
    pub const EVERYTHING: Self = Self::new(-(1 << 62), -(1 << 62), 1 << 63, 1 << 63);

    /// Makes the rectangle whose top left cell is (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// Whether the cell lies inside.
    pub fn contains(self, x: i64, y: i64) -> bool {
        x >= self.x
            && x.abs_diff(self.x) < self.width
            && y >= self.y
            && y.abs_diff(self.y) < self.height
    }

    /// Returns the smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: (i64, i64), b: (i64, i64)) -> Self {
        let length = |a: i64, b: i64| a.abs_diff(b).saturating_add(1);
        Self::new(
            a.0.min(b.0),
            a.1.min(b.1),
            length(a.0, b.0),
            length(a.1, b.1),
        )
    }

    /// Returns the rightmost column.
    pub(crate) fn right(self) -> i64 {
        self.x.saturating_add_unsigned(self.width) - 1
    }

    /// Returns the bottom row.
    pub(crate) fn bottom(self) -> i64 {
        self.y.saturating_add_unsigned(self.height) - 1
    }

    /// Returns the overlap of two rectangles, if they have one.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        if [self.width, self.height, other.width, other.height].contains(&0) {
            return None;
        }
        let first = (self.x.max(other.x), self.y.max(other.y));
        let last = (
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        );
        (first.0 <= last.0 && first.1 <= last.1).then(|| Self::spanning(first, last))
    }

    /// Returns the smallest rectangle that holds both rectangles.
    pub(super) fn union(self, other: Self) -> Self {
        let last = (
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        );
        Self::spanning((self.x.min(other.x), self.y.min(other.y)), last)
    }

    /// Returns the rectangle with `margin` more cells on each side.
    pub(crate) fn widened(self, margin: u64) -> Self {
        Self {
            width: self.width + 2 * margin,
            height: self.height + 2 * margin,
            ..self.shifted(-(margin as i64), -(margin as i64))
        }
    }

    pub(super) fn shifted(self, dx: i64, dy: i64) -> Self {
        Self {
            x: self.x + dx,
            y: self.y + dy,
            ..self
        }
    }

    /// Whether all of `other` lies inside.
    pub(crate) fn encloses(self, other: Self) -> bool {
        self.intersection(other) == Some(other)
    }
}
