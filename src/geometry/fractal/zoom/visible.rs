//! Makes only the pieces that are in view, down to about a pixel.

use glam::DVec2;

use super::{Placement, SelfSimilar, Zoom};
use crate::geometry::fractal::lattice::{self, Piece, TRIANGLE_HEIGHT};

/// The zoom finds the figure to within this many view units, which is about a pixel.
const AIM_PRECISION: f64 = 1.0 / 500.0;

/// A piece in view, in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VisiblePiece {
    pub(crate) start: DVec2,
    pub(crate) side: DVec2,
    pub(crate) length: f64,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A triangle wholly inside a Koch figure, and far larger than the view.
    Solid,
    /// The piece's parts are visited next.
    Split,
    /// The piece has the depth that was asked for.
    Last,
    /// The piece's parts would be smaller than a pixel.
    Speck,
}

impl VisiblePiece {
    #[inline]
    fn new(piece: Piece, placement: Placement, role: Role) -> Self {
        Self {
            start: placement.place(lattice::to_plane(piece.start.as_dvec2())),
            side: lattice::to_plane(piece.side.as_dvec2()) * placement.scale,
            length: placement.scale,
            role,
        }
    }

    /// Returns the corners of the piece's triangle, anticlockwise from the start.
    #[inline]
    pub(crate) fn corners(&self) -> [DVec2; 3] {
        let apex = self.side / 2.0 + self.side.perp() * TRIANGLE_HEIGHT;
        [self.start, self.start + self.side, self.start + apex]
    }
}

/// A walk down the pieces that touch the rectangle from (0, 0) to `size_px`.
struct Descent<F> {
    figure: SelfSimilar,
    size_px: DVec2,
    take: F,
}

impl<F: FnMut(VisiblePiece)> Descent<F> {
    /// Visits `piece` and its parts. Each level is at least twice as fine, so this recurses about twenty deep.
    fn visit(&mut self, piece: Piece, placement: Placement, levels_left: u32) {
        let scale = placement.scale / self.figure.scale() as f64;
        let role = match levels_left {
            _ if scale < 1.0 => Role::Speck,
            0 => Role::Last,
            _ => Role::Split,
        };
        let visible = VisiblePiece::new(piece, placement, role);
        let (centre, radius) = self.figure.bounding_circle(visible.start, visible.side);
        // One more pixel allows for the width of a line.
        let reach = radius * visible.length + 1.0;
        if centre.distance_squared(centre.clamp(DVec2::ZERO, self.size_px)) > reach * reach {
            return;
        }
        (self.take)(visible);
        if role == Role::Split {
            self.figure.for_each_part(piece, |part| {
                self.visit(part, Placement { scale, ..placement }, levels_left - 1);
            });
        }
    }
}

impl Zoom {
    /// Calls `take` with the pieces on screen, each before its parts, down to `depth` or to a pixel.
    ///
    /// `to_pixels` maps view units to a screen that spans from (0, 0) to `size_px`.
    pub(crate) fn for_each_visible(
        &self,
        to_pixels: Placement,
        size_px: DVec2,
        depth: u32,
        mut take: impl FnMut(VisiblePiece),
    ) {
        let Some(figure) = self.figure else { return };
        let placement = self.placement().then(self.lag).then(to_pixels);
        let (level, near) = self.last_level();
        for &solid in &near.solids {
            take(VisiblePiece::new(solid, placement, Role::Solid));
        }
        let mut descent = Descent {
            figure,
            size_px,
            take,
        };
        for &piece in &near.pieces {
            descent.visit(piece, placement, depth.saturating_sub(level));
        }
    }

    /// Returns the point of the figure that is nearest to `target`, in view units.
    pub(super) fn nearest_point(&self, target: DVec2) -> Option<DVec2> {
        let figure = self.figure?;
        let mut placement = self.placement();
        let mut candidates = self.last_level().1.pieces.clone();
        loop {
            let circle = |&piece: &Piece| {
                let visible = VisiblePiece::new(piece, placement, Role::Split);
                figure.bounding_circle(visible.start, visible.side)
            };
            let gap = |piece: &Piece| circle(piece).0.distance(target);
            let best = candidates.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            let (centre, radius) = circle(best);
            if placement.scale < AIM_PRECISION {
                return Some(centre);
            }
            // Discard a piece only if its nearest point is farther than the best piece's farthest.
            let limit = gap(best) + 2.0 * radius * placement.scale;
            let mut parts = Vec::new();
            for piece in candidates.iter().filter(|piece| gap(piece) <= limit) {
                figure.for_each_part(*piece, |part| parts.push(part));
            }
            candidates = parts;
            placement.scale /= figure.scale() as f64;
        }
    }
}
