//! Walks the tree of a figure's pieces: all of them for an export, or only those that can be seen.

use glam::{DAffine2, DVec2};

/// One piece of a figure, and where it lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedPiece {
    /// The map from the shape of step 0, or from the segment (0, 0)–(1, 0), to this piece.
    pub place: DAffine2,
    /// Whether the curve runs through the piece from (1, 0) to (0, 0).
    pub is_reversed: bool,
    /// A colour from 0 to 1: how far along the figure the piece lies, unless the rule sets colours.
    pub tint: f64,
    /// The piece's part of the whole figure, from 0 to 1.
    pub share: f64,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The piece's parts are visited after it.
    Split,
    /// The piece has the depth that was asked for.
    Last,
    /// The piece stands in for its parts, which are too small or too many.
    Coarse,
}

impl PlacedPiece {
    /// Returns the ends of a segment, in the order of the curve.
    pub fn ends(&self) -> [DVec2; 2] {
        let (start, end) = (
            self.place.translation,
            self.place.translation + self.place.x_axis,
        );
        if self.is_reversed {
            [end, start]
        } else {
            [start, end]
        }
    }
}

/// The part of the plane to visit, and how much detail and work to spend on it.
#[derive(Clone, Copy)]
pub(crate) struct View {
    /// The lower left corner of the part to visit.
    pub low: DVec2,
    /// The upper right corner of the part to visit.
    pub high: DVec2,
    /// The size of the smallest detail that is visited.
    pub finest: f64,
    /// The most pieces that are visited. Copies that overlap may be countless within one pixel.
    pub budget: usize,
    /// A piece counts against the budget once for each multiple of this length, since a long line
    /// is slow to paint.
    pub costly_length: f64,
}

impl View {
    pub fn whole(finest: f64, budget: usize) -> Self {
        Self {
            low: DVec2::NEG_INFINITY,
            high: DVec2::INFINITY,
            finest,
            budget,
            costly_length: f64::INFINITY,
        }
    }
}

/// A bounding box of a piece and all its descendants.
pub(crate) struct Extent {
    pub centre: DVec2,
    pub half_size: DVec2,
    /// The size of the detail that splitting the piece would show.
    pub detail: f64,
}

/// A figure whose pieces split into smaller ones at each step.
pub(crate) trait PieceTree {
    type Piece: Copy;

    /// Returns the work of splitting `piece`, or `None` at the last step.
    fn cost(&self, piece: &Self::Piece) -> Option<usize>;
    /// Calls `take` with the parts of `piece`, in the order of the curve.
    fn split(&self, piece: &Self::Piece, take: impl FnMut(Self::Piece));
    fn extent(&self, piece: &Self::Piece) -> Extent;
    fn placed(&self, piece: &Self::Piece, role: Role) -> PlacedPiece;

    /// Calls `take` with every piece of the last step, in order.
    fn all(&self, piece: &Self::Piece, take: &mut dyn FnMut(PlacedPiece)) {
        match self.cost(piece) {
            Some(_) => self.split(piece, |part| self.all(&part, take)),
            None => take(self.placed(piece, Role::Last)),
        }
    }

    /// Calls `take` with the pieces in `view`.
    ///
    /// The largest are split first, so that a spent budget leaves an evenly coarse figure.
    fn visible(&self, roots: &[Self::Piece], view: View, take: &mut dyn FnMut(PlacedPiece)) {
        // Pieces wait in buckets, by the binary logarithm of their detail.
        let mut waiting = vec![Vec::new(); u64::BITS as usize];
        let sort =
            |piece: Self::Piece, waiting: &mut [Vec<_>], take: &mut dyn FnMut(PlacedPiece)| {
                let Extent {
                    centre,
                    half_size,
                    detail,
                } = self.extent(&piece);
                if (centre + half_size).cmplt(view.low).any()
                    || (centre - half_size).cmpgt(view.high).any()
                {
                    return;
                }
                let size = ((detail / view.finest) as u64).checked_ilog2();
                match (self.cost(&piece), size) {
                    (None, _) => take(self.placed(&piece, Role::Last)),
                    (_, None) => take(self.placed(&piece, Role::Coarse)),
                    (_, Some(size)) => waiting[size as usize].push(piece),
                }
            };
        for &root in roots {
            sort(root, &mut waiting, take);
        }

        let mut budget = view.budget;
        while let Some(size) = waiting.iter().rposition(|pieces| !pieces.is_empty()) {
            let largest = &mut waiting[size];
            let length = (view.finest * (size as f64).exp2()).min(view.high.distance(view.low));
            let cost: usize = largest.iter().filter_map(|piece| self.cost(piece)).sum();
            let cost = cost.saturating_mul(((length / view.costly_length) as usize).max(1));
            let Some(left) = budget.checked_sub(cost) else {
                break;
            };
            budget = left;
            for piece in std::mem::take(largest) {
                take(self.placed(&piece, Role::Split));
                self.split(&piece, |part| sort(part, &mut waiting, take));
            }
        }
        for piece in waiting.iter().flatten() {
            take(self.placed(piece, Role::Coarse));
        }
    }
}

/// Returns the lower left and upper right corners of the box around `points`.
pub(crate) fn bounds_of(points: impl IntoIterator<Item = DVec2>) -> Option<(DVec2, DVec2)> {
    let boxes = points.into_iter().map(|point| (point, point));
    boxes.reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))
}

/// Returns the point of a segment that is nearest to `target`.
pub(crate) fn nearest_on([start, end]: [DVec2; 2], target: DVec2) -> DVec2 {
    let length_squared = start.distance_squared(end).max(f64::MIN_POSITIVE);
    start.lerp(
        end,
        ((target - start).dot(end - start) / length_squared).clamp(0.0, 1.0),
    )
}
