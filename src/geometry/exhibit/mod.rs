//! The catalogue of the fractal explorer: which figures there are, and how each can be built.

#[cfg(feature = "game")]
pub(crate) mod measures;
mod storm;
mod svg;

use std::ops::RangeInclusive;

use glam::DVec2;

use super::lattice::TRIANGLE_HEIGHT;
#[cfg(feature = "game")]
use super::zoom::SelfSimilar;

pub(crate) const ROUGHNESS: RangeInclusive<f32> = 0.0..=3.0;
pub(crate) const ANGLE_DEGREES: RangeInclusive<f32> = 15.0..=75.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Figure {
    #[default]
    Sierpinski,
    Koch,
    KochCurve,
    Displacement,
    Pythagoras,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Midpoints,
    Pascal,
    Chaos,
    Segments,
    Triangles,
    Shifts,
    Squares,
}

impl Method {
    pub(crate) const ALL: &[Self] = &[
        Self::Midpoints,
        Self::Pascal,
        Self::Chaos,
        Self::Segments,
        Self::Triangles,
        Self::Shifts,
        Self::Squares,
    ];

    /// One word, for commands, reports and files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Midpoints => "midpoints",
            Self::Pascal => "pascal",
            Self::Chaos => "chaos",
            Self::Segments => "segments",
            Self::Triangles => "triangles",
            Self::Shifts => "shifts",
            Self::Squares => "squares",
        }
    }

    /// The figure that naming this method alone asks for.
    pub(crate) fn first_figure(self) -> Figure {
        let mut figures = Figure::ALL.iter().copied();
        (figures.find(|figure| figure.methods().contains(&self))).unwrap_or_default()
    }
}

impl Figure {
    pub(crate) const ALL: &[Self] = &[
        Self::Sierpinski,
        Self::Koch,
        Self::KochCurve,
        Self::Displacement,
        Self::Pythagoras,
    ];

    /// One word, for commands, reports and files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sierpinski => "sierpinski",
            Self::Koch => "koch",
            Self::KochCurve => "koch-curve",
            Self::Displacement => "displacement",
            Self::Pythagoras => "pythagoras",
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Sierpinski => "Sierpinski triangle",
            Self::Koch => "Koch snowflake",
            Self::KochCurve => "Koch curve",
            Self::Displacement => "Midpoint displacement",
            Self::Pythagoras => "Pythagoras tree",
        }
    }

    /// The ways to build it, the usual one first.
    pub(crate) fn methods(self) -> &'static [Method] {
        match self {
            Self::Sierpinski => &[Method::Midpoints, Method::Pascal, Method::Chaos],
            Self::Koch => &[Method::Segments, Method::Triangles],
            Self::KochCurve => &[Method::Segments],
            Self::Displacement => &[Method::Shifts],
            Self::Pythagoras => &[Method::Squares],
        }
    }

    #[cfg(feature = "game")]
    pub(crate) fn self_similar(self) -> Option<SelfSimilar> {
        match self {
            Self::Sierpinski => Some(SelfSimilar::Sierpinski),
            Self::Koch => Some(SelfSimilar::Snowflake),
            Self::KochCurve => Some(SelfSimilar::KochCurve),
            Self::Displacement | Self::Pythagoras => None,
        }
    }

    /// The lower left and upper right corners of the box that it is shown in.
    pub(crate) fn bounds(self) -> (DVec2, DVec2) {
        let (bottom, top) = match self {
            Self::Sierpinski => (0.0, TRIANGLE_HEIGHT),
            Self::Koch => (-TRIANGLE_HEIGHT / 3.0, TRIANGLE_HEIGHT),
            Self::KochCurve => (0.0, TRIANGLE_HEIGHT / 3.0),
            Self::Displacement | Self::Pythagoras => (0.0, 2.0 / 3.0),
        };
        (DVec2::new(0.0, bottom), DVec2::new(1.0, top))
    }

    /// On screen. Past a pixel, only the measures of a self-similar figure go on changing.
    pub(crate) fn max_depth(self) -> u32 {
        match self {
            Self::Sierpinski | Self::Koch | Self::KochCurve => 100,
            Self::Displacement => storm::RIDGE_LEVELS,
            Self::Pythagoras => storm::TREE_LEVELS,
        }
    }
}

/// One figure, built in one way, to one depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exhibit {
    pub(crate) figure: Figure,
    pub(crate) method: Method,
    pub(crate) depth: u32,
    /// Of the ridge.
    pub(crate) roughness: f32,
    /// The left angle of the tree's triangles.
    pub(crate) angle_degrees: f32,
}

impl Default for Exhibit {
    fn default() -> Self {
        Figure::default().into()
    }
}

impl From<Figure> for Exhibit {
    fn from(figure: Figure) -> Self {
        Self::new(figure, figure.methods()[0])
    }
}

impl Exhibit {
    /// At a depth that shows it well.
    pub(crate) fn new(figure: Figure, method: Method) -> Self {
        let depth = match (figure, method) {
            (_, Method::Pascal | Method::Triangles) => 4,
            (_, Method::Chaos) => 6,
            (Figure::Sierpinski, _) => 7,
            (Figure::Displacement, _) => 8,
            (Figure::Pythagoras, _) => 11,
            (Figure::Koch | Figure::KochCurve, _) => 5,
        };
        Self {
            figure,
            method,
            depth,
            roughness: 1.0,
            angle_degrees: 45.0,
        }
    }
}

/// The points of the chaos game that stand for `depth`: so many that each of its 3ⁿ triangles
/// is missed only once in e¹⁶ games.
pub(crate) fn chaos_points(depth: f64) -> f64 {
    (16.0 * 3_f64.powf(depth)).round()
}
