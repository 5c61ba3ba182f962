//! What the fractal explorer shows and exports: a figure, built in one way, to one depth.

mod catalogue;
pub(crate) mod drawing;
pub(crate) mod export;
mod measures;
mod png;
mod storm;
mod svg;
mod words;
mod worksheet;

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::DVec2;

pub(crate) use self::catalogue::{Figure, Method};
use super::design::{self, Design, Rule};
use super::lattice::TRIANGLE_HEIGHT;

pub(crate) const ROUGHNESS: RangeInclusive<f32> = 0.0..=3.0;
pub(crate) const ANGLE_DEGREES: RangeInclusive<f32> = 15.0..=75.0;
/// The box of the ridge and of the tree is 1 wide and this high.
const STORM_FIGURE_HEIGHT: f64 = 2.0 / 3.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Exhibit {
    pub(crate) figure: Figure,
    /// The rule of a bundled figure or of the player's own. The other five are drawn by code.
    pub(crate) design: Option<Arc<Design>>,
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
        Self::new(figure, figure.design())
    }
}

impl From<Design> for Exhibit {
    fn from(design: Design) -> Self {
        Self::new(Figure::Own, Some(Arc::new(design)))
    }
}

impl Exhibit {
    fn new(figure: Figure, design: Option<Arc<Design>>) -> Self {
        let exhibit = Self {
            figure,
            design,
            method: Method::Midpoints,
            depth: 0,
            roughness: 1.0,
            angle_degrees: 45.0,
        };
        let usual = exhibit.methods()[0];
        exhibit.by(usual)
    }

    /// Built by `method`, to a depth that shows it well.
    pub(crate) fn by(mut self, method: Method) -> Self {
        self.method = method;
        self.depth = self.usual_depth();
        self
    }

    pub(crate) fn usual_depth(&self) -> u32 {
        match (&self.design, self.figure, self.method) {
            (Some(design), ..) => design.depth,
            (.., Method::Pascal | Method::Triangles) => 4,
            (.., Method::Chaos) => 6,
            (_, Figure::Sierpinski, _) => 7,
            (_, Figure::Displacement, _) => 8,
            (_, Figure::Pythagoras, _) => 11,
            _ => 5,
        }
    }

    pub(crate) fn rule(&self) -> Option<&Rule> {
        self.design.as_deref().map(Design::rule)
    }

    /// The ways to build it, the usual one first.
    pub(crate) fn methods(&self) -> &'static [Method] {
        match (self.rule(), self.figure) {
            (Some(Rule::Cells(_)), _) => &[Method::Cells],
            (Some(Rule::LSystem(_)), _) => &[Method::Rules],
            (Some(Rule::Ifs(ifs)), _) if ifs.all_shrink() => &[Method::Chaos, Method::Copies],
            (Some(Rule::Ifs(_)), _) => &[Method::Chaos],
            (_, Figure::Sierpinski) => &[Method::Midpoints, Method::Pascal, Method::Chaos],
            (_, Figure::Koch) => &[Method::Segments, Method::Triangles],
            (_, Figure::Displacement) => &[Method::Shifts],
            (_, Figure::Pythagoras) => &[Method::Squares],
            _ => &[Method::Segments],
        }
    }

    /// The lower left and upper right corners of the box that it is shown in.
    pub(crate) fn bounds(&self) -> (DVec2, DVec2) {
        let (bottom, top) = match (&self.design, self.figure) {
            (Some(design), _) => return design.frame(),
            (_, Figure::Sierpinski) => (0.0, TRIANGLE_HEIGHT),
            (_, Figure::Koch) => (-TRIANGLE_HEIGHT / 3.0, TRIANGLE_HEIGHT),
            (_, Figure::KochCurve) => (0.0, TRIANGLE_HEIGHT / 3.0),
            _ => (0.0, STORM_FIGURE_HEIGHT),
        };
        (DVec2::new(0.0, bottom), DVec2::new(1.0, top))
    }

    /// On screen. Past a pixel, only the measures go on changing.
    pub(crate) fn max_depth(&self) -> u32 {
        match (&self.design, self.figure) {
            (Some(design), _) => design.max_depth(),
            (_, Figure::Displacement) => storm::RIDGE_LEVELS,
            (_, Figure::Pythagoras) => storm::TREE_LEVELS,
            _ => design::MAX_DEPTH,
        }
    }

    /// Why its steps close in on no figure.
    pub(crate) fn problem(&self) -> Option<&str> {
        self.design.as_ref()?.problem()
    }
}

/// The points of the chaos game that stand for `depth`: so many that each of Sierpinski's 3ⁿ
/// triangles is missed only once in e¹⁶ games.
pub(crate) fn chaos_points(depth: f64) -> f64 {
    (16.0 * 3_f64.powf(depth)).round()
}
