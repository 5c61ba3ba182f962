//! Finds the shapes that a picture shows only by their outline, so that a maze can fill them.
//!
//! A bold letter or a ring keeps its hole, and so does a frame around a solid shape.

use glam::UVec2;

/// Lines are thickened on each side by this share of the picture, which closes small gaps in them.
const THICKENING: f32 = 0.005;
/// A closed line is an outline if it encloses this many times more paper than there is ink.
const MIN_PAPER_PER_INK: usize = 2;

/// Returns the indices of the pixels on and inside the outlines of a picture.
pub(super) fn enclosed(size: UVec2, dark: &[bool]) -> Vec<usize> {
    let (width, height) = (size.x as usize, size.y as usize);
    let radius = ((size.max_element() as f32 * THICKENING) as usize).max(1);
    let ink = thickened(dark, width, radius);

    let mut holes = Vec::from_iter(ink.iter().map(|is_ink| !is_ink));
    let top_and_bottom = (0..width).flat_map(|x| [x, (height - 1) * width + x]);
    let left_and_right = (0..height).flat_map(|y| [y * width, (y + 1) * width - 1]);
    let mut outside = vec![false; dark.len()];
    for edge in top_and_bottom.chain(left_and_right) {
        for pixel in take_region(&mut holes, width, edge) {
            outside[pixel] = true;
        }
    }

    let margin = thickened(&outside, width, radius);
    let mut unseen = Vec::from_iter(outside.iter().map(|is_outside| !is_outside));
    let (mut unseen_ink, mut filled) = (ink, Vec::new());
    for first in 0..dark.len() {
        // A figure is a line with all that it encloses. Its first pixel is on that line.
        let figure = take_region(&mut unseen, width, first);
        if figure.is_empty() {
            continue;
        }
        let line = take_region(&mut unseen_ink, width, first).len();
        let paper = figure.iter().filter(|&&pixel| holes[pixel]).count();
        let all_ink = figure.len() - paper;
        let is_frame = all_ink - line > line;
        if paper >= MIN_PAPER_PER_INK * all_ink && !is_frame {
            filled.extend(figure.iter().filter(|&&it| dark[it] || !margin[it]));
        }
    }
    filled
}

/// Grows each set pixel into a square that reaches `radius` pixels from it.
fn thickened(pixels: &[bool], width: usize, radius: usize) -> Vec<bool> {
    let near = |at: usize, end: usize| at.saturating_sub(radius)..end.min(at + radius + 1);
    let rows = pixels.chunks(width);
    let wider = rows.flat_map(|row| (0..width).map(|x| row[near(x, width)].contains(&true)));
    let (wider, height) = (Vec::from_iter(wider), pixels.len() / width);
    let is_set = |at: usize| near(at / width, height).any(|y| wider[y * width + at % width]);
    (0..pixels.len()).map(is_set).collect()
}

/// Clears the set pixels that are connected to `first`, and returns their indices.
fn take_region(pixels: &mut [bool], width: usize, first: usize) -> Vec<usize> {
    let mut take = |at: &usize| pixels.get_mut(*at).is_some_and(std::mem::take);
    let (mut region, mut done) = (Vec::from_iter(Some(first).filter(&mut take)), 0);
    while let Some(&at) = region.get(done) {
        let neighbours = [
            at.checked_sub(width),
            Some(at + width),
            (at % width > 0).then(|| at - 1),
            (at % width + 1 < width).then_some(at + 1),
        ];
        region.extend(neighbours.into_iter().flatten().filter(&mut take));
        done += 1;
    }
    region
}
