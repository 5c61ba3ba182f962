//! Draws a small picture of a fractal, in light on dark, for the list of kept figures.

use glam::uvec2;
use tiny_skia::Pixmap;

use super::drawing::{Drawing, INK};
use super::png;
use crate::geometry::fractal::description::chaos_points;
use crate::geometry::fractal::{Fractal, Method};

const MAX_PIECES: f64 = 4000.0;
const LIGHT: [u8; 3] = [0xff, 0xc8, 0x96];

/// Draws `fractal` over the background in `picture`, at a depth whose pieces can be told apart.
pub(crate) fn draw(fractal: &Fractal, picture: &mut Pixmap) {
    let Some(design) = fractal.design() else {
        return;
    };
    let pieces = |depth: u32| match fractal.method() {
        Method::Chaos => chaos_points(depth.into()),
        _ => design.cost(depth),
    };
    let depths = 0..=fractal.depth.max(design.depth).min(design.last_drawn());
    let depth = depths.take_while(|&it| pieces(it) <= MAX_PIECES).last();
    let drawing = Drawing::new(&fractal.at_depth(depth.unwrap_or(0)), 1);
    let on_white = png::pixels(&drawing, uvec2(picture.width(), picture.height()));
    for (pixel, printed) in picture.data_mut().chunks_mut(4).zip(on_white) {
        let inked = f32::from(u8::MAX - printed[0]) / f32::from(u8::MAX - INK[0]);
        for (channel, light) in pixel.iter_mut().zip(LIGHT) {
            *channel += (f32::from(light.saturating_sub(*channel)) * inked.min(1.0)) as u8;
        }
    }
}
