//! Checks figures against their mathematics and against plain, slow ways of drawing them.

mod reading;
mod shapes;
mod turtle;

use glam::DVec2;

use super::{Collection, Design};

fn parsed(text: &str) -> Design {
    Collection::parse(text).unwrap().design(0).unwrap()
}

fn segments(design: &Design, depth: u32) -> Vec<[DVec2; 2]> {
    let mut segments = Vec::new();
    design.all(depth, &mut |mark| segments.push(mark.ends()));
    segments
}
