//! Goes down a figure's pieces: all of them for an export, or only what can be seen.

use glam::{DAffine2, DVec2};

/// A piece, as the place of the figure's first shape. A segment's is from (0, 0) to (1, 0).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub place: DAffine2,
    /// The curve runs through it from (1, 0) to (0, 0).
    pub is_reversed: bool,
    /// From 0 to 1: how far along the figure it lies, or what its colour's number stands for.
    pub tint: f64,
    /// Its part of the whole figure, from 0 to 1.
    pub share: f64,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Its parts come later.
    Split,
    /// It has the depth asked for.
    Last,
    /// It stands for its parts, which are too small or too many.
    Coarse,
}

impl Mark {
    /// Of a segment, in the order of the curve.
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

/// What is worth making.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// The corners of the part of the plane that is in view.
    pub low: DVec2,
    pub high: DVec2,
    /// No smaller detail is made.
    pub finest: f64,
    /// Nor more pieces than this. Copies that overlap may be countless within one pixel.
    pub budget: usize,
    /// A piece counts once more for each such length that it has, since a long line is slow to paint.
    pub costly_length: f64,
}

impl Sight {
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

/// A box around all that grows from a piece.
pub(super) struct Reach {
    pub centre: DVec2,
    pub half: DVec2,
    /// How large the detail is that splitting it would show.
    pub detail: f64,
}

pub(super) trait Pieces {
    type Piece: Copy;

    /// The work of splitting it, or `None` at the last step.
    fn cost(&self, piece: &Self::Piece) -> Option<usize>;
    /// Hands over its parts in the order of the curve.
    fn split(&self, piece: &Self::Piece, take: impl FnMut(Self::Piece));
    fn reach(&self, piece: &Self::Piece) -> Reach;
    fn mark(&self, piece: &Self::Piece, role: Role) -> Mark;

    /// Every piece of the last step, in order.
    fn all(&self, piece: &Self::Piece, take: &mut dyn FnMut(Mark)) {
        match self.cost(piece) {
            Some(_) => self.split(piece, |part| self.all(&part, take)),
            None => take(self.mark(piece, Role::Last)),
        }
    }

    /// Splits the largest pieces first, so that a spent budget leaves an evenly coarse figure.
    fn visible(&self, roots: &[Self::Piece], sight: Sight, take: &mut dyn FnMut(Mark)) {
        // By the binary logarithm of their detail.
        let mut waiting = vec![Vec::new(); u64::BITS as usize];
        let sort = |piece: Self::Piece, waiting: &mut [Vec<_>], take: &mut dyn FnMut(Mark)| {
            let Reach {
                centre,
                half,
                detail,
            } = self.reach(&piece);
            if (centre + half).cmplt(sight.low).any() || (centre - half).cmpgt(sight.high).any() {
                return;
            }
            let size = ((detail / sight.finest) as u64).checked_ilog2();
            match (self.cost(&piece), size) {
                (None, _) => take(self.mark(&piece, Role::Last)),
                (_, None) => take(self.mark(&piece, Role::Coarse)),
                (_, Some(size)) => waiting[size as usize].push(piece),
            }
        };
        for &root in roots {
            sort(root, &mut waiting, take);
        }

        let mut budget = sight.budget;
        while let Some(size) = waiting.iter().rposition(|pieces| !pieces.is_empty()) {
            let largest = &mut waiting[size];
            let length = (sight.finest * (size as f64).exp2()).min(sight.high.distance(sight.low));
            let cost: usize = largest.iter().filter_map(|piece| self.cost(piece)).sum();
            let cost = cost.saturating_mul(((length / sight.costly_length) as usize).max(1));
            let Some(left) = budget.checked_sub(cost) else {
                break;
            };
            budget = left;
            for piece in std::mem::take(largest) {
                take(self.mark(&piece, Role::Split));
                self.split(&piece, |part| sort(part, &mut waiting, take));
            }
        }
        for piece in waiting.iter().flatten() {
            take(self.mark(piece, Role::Coarse));
        }
    }
}

/// The lower left and upper right corners of the box around some points.
pub(crate) fn bounds_of(points: impl IntoIterator<Item = DVec2>) -> Option<(DVec2, DVec2)> {
    let boxes = points.into_iter().map(|point| (point, point));
    boxes.reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))
}

/// The point of a segment that is nearest to `target`.
pub(crate) fn nearest_on([start, end]: [DVec2; 2], target: DVec2) -> DVec2 {
    let length_squared = start.distance_squared(end).max(f64::MIN_POSITIVE);
    start.lerp(
        end,
        ((target - start).dot(end - start) / length_squared).clamp(0.0, 1.0),
    )
}
