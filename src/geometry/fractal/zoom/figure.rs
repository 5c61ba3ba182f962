//! Tells the zoom how each self-similar figure splits into pieces.

use glam::DVec2;

use crate::geometry::fractal::lattice::{Piece, TRIANGLE_HEIGHT};
use crate::geometry::fractal::{koch, sierpinski};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SelfSimilar {
    Sierpinski,
    Snowflake,
    KochCurve,
}

impl SelfSimilar {
    /// Returns how many times smaller the pieces get at each level.
    pub(crate) fn scale(self) -> i64 {
        match self {
            Self::Sierpinski => sierpinski::SCALE,
            Self::Snowflake | Self::KochCurve => koch::SCALE,
        }
    }

    pub(super) fn first_pieces(self) -> &'static [Piece] {
        match self {
            Self::Sierpinski | Self::KochCurve => &[Piece::FIRST],
            Self::Snowflake => &koch::SNOWFLAKE_SIDES,
        }
    }

    pub(super) fn first_solids(self) -> &'static [Piece] {
        match self {
            Self::Sierpinski | Self::KochCurve => &[],
            Self::Snowflake => &[Piece::FIRST],
        }
    }

    #[inline]
    pub(super) fn for_each_part(self, piece: Piece, take: impl FnMut(Piece)) {
        match self {
            Self::Sierpinski => sierpinski::split(piece).into_iter().for_each(take),
            Self::Snowflake | Self::KochCurve => koch::split(piece).into_iter().for_each(take),
        }
    }

    /// Returns the pieces and the solid triangles of the next level.
    pub(super) fn refine(self, pieces: &[Piece], solids: &[Piece]) -> (Vec<Piece>, Vec<Piece>) {
        let mut parts = Vec::new();
        for &piece in pieces {
            self.for_each_part(piece, |part| parts.push(part));
        }
        let mut tiles: Vec<_> = solids
            .iter()
            .flat_map(|solid| solid.tiles(self.scale()))
            .collect();
        match self {
            Self::Sierpinski => {}
            Self::Snowflake | Self::KochCurve => {
                tiles.extend(pieces.iter().copied().map(koch::bump))
            }
        }
        (parts, tiles)
    }

    /// Returns the centre of a circle around all that grows from a piece, and its radius in sides.
    #[inline]
    pub(super) fn bounding_circle(self, start: DVec2, side: DVec2) -> (DVec2, f64) {
        let midpoint = start + side / 2.0;
        match self {
            Self::Sierpinski => (
                midpoint + side.perp() * (TRIANGLE_HEIGHT / 3.0),
                TRIANGLE_HEIGHT * 2.0 / 3.0,
            ),
            Self::Snowflake | Self::KochCurve => (midpoint, 0.5),
        }
    }
}
