//! Checks figures against their mathematics and against plain, slow ways of drawing them.

mod dialects;
mod reading;
mod rules;
mod turtle;

use glam::DVec2;

use super::design::Design;
use super::file::parse_first;

pub(crate) const SYSTEM: &str =
    "Twig { ; a comment\n  Angle 12\n  Axiom X\n  X=@.6C4[-FX]<1\\12D+FX\n}\n";
pub(crate) const MAPS: &str =
    "Gasket {\n.5 0 0 .5 0 0 .3\n.5 0 0 .5\n1 0 .3\n.5 -.1 0 .5 0 1 .4\n}\n";
/// A figure as the first release with figures wrote it.
pub(crate) const VERSION_1: &str = "; A figure for Thunderhead.\nMy figure {\n  Version 1\n  Depth 3\n  Base square\n  Point 0 0\n  Point 1/3 0.3 flipped\n  Point 1 0 turned\n}\n";

pub(crate) fn parsed(text: &str) -> Design {
    parse_first(text).unwrap()
}

fn segments(design: &Design, depth: u32) -> Vec<[DVec2; 2]> {
    let mut segments = Vec::new();
    design.all(depth, &mut |piece| segments.push(piece.ends()));
    segments
}
