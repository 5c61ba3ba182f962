//! The unit of work in a pass: some bands of one tile, and where they changed.

use std::ops::Range;

use super::{ALL_BANDS, BANDS, MARGIN, SIDE};

/// A tile with the bands to compute and, after the pass, the changes in them.
#[derive(Clone, Copy, Default)]
pub(super) struct Task {
    pub tile: u32,
    first_band: u8,
    end_band: u8,
    pub changes: Changes,
    /// Whether the result came from the memo.
    pub is_recalled: bool,
    /// Whether the memo has met the window before, and so should store its result.
    pub should_store: bool,
}

impl Task {
    pub fn new(tile: u32, awake_bands: u8) -> Self {
        Self {
            tile,
            first_band: awake_bands.trailing_zeros() as u8,
            end_band: (u8::BITS - awake_bands.leading_zeros()) as u8,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn bands(self) -> Range<usize> {
        self.first_band.into()..self.end_band.into()
    }

    /// Returns the number of rows in the task's window, margins included.
    #[inline(always)]
    pub fn height(self) -> usize {
        (self.bands().len() + 2) * MARGIN
    }
}

/// A bit for each band of a tile that has changed: anywhere, or within the margin of a side.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub anywhere: u8,
    pub west: u8,
    pub east: u8,
}

impl Changes {
    #[inline(always)]
    pub fn add(&mut self, band: usize, changed_columns: u64) {
        self.anywhere |= u8::from(changed_columns != 0) << band;
        self.west |= u8::from(changed_columns << SIDE != 0) << band;
        self.east |= u8::from(changed_columns >> SIDE != 0) << band;
    }

    /// Returns the bands to wake in each of the 3×3 tiles around the changed one, in reading order.
    #[inline(always)]
    pub fn bands_reached(self) -> [u8; 9] {
        // A change reaches one band up and down. Bit 0 is the last band of the tile above.
        let spread = |changed: u8| changed | changed << 1 | changed << 2;
        let columns = [spread(self.west), spread(self.anywhere), spread(self.east)];
        let mut reached = [0; 9];
        for (column, bands) in columns.into_iter().enumerate() {
            reached[column] = (bands & 1) << (BANDS - 1);
            reached[column + 3] = bands >> 1 & ALL_BANDS;
            reached[column + 6] = bands >> (BANDS + 1);
        }
        reached
    }
}
