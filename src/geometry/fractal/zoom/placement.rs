//! The maps between a figure, the view and the screen.

use glam::DVec2;

/// A map of the plane that scales, and then moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub(crate) scale: f64,
    pub(crate) offset: DVec2,
}

impl Placement {
    pub(super) const IDENTITY: Self = Self {
        scale: 1.0,
        offset: DVec2::ZERO,
    };

    #[inline]
    pub(crate) fn place(self, point: DVec2) -> DVec2 {
        self.offset + point * self.scale
    }

    /// Returns the point that is placed at `point`.
    pub(crate) fn source_of(self, point: DVec2) -> DVec2 {
        (point - self.offset) / self.scale
    }

    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            scale: self.scale * next.scale,
            offset: next.place(self.offset),
        }
    }
}
