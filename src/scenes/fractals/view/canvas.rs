//! Paints shapes into pixels by the exact area they cover.
//!
//! A fractal has pieces as small as a pixel, which a mesh without multisampling would turn into
//! noise. Here each edge notes how it changes the paint from one pixel to the next, and a running
//! sum along each row gives the picture. So a shape costs its outline, however large it is.

use bevy::ecs::component::Component;
use bevy::math::{DVec2, UVec2, Vec4};
use rayon::prelude::*;

/// The glow has one texel for each square of this many pixels a side.
pub(super) const GLOW_PX: usize = 8;
/// The share of its light that a texel passes to the next in the narrow glow.
const NEAR_GLOW: f32 = 0.35;
/// The share of its light that a texel passes to the next in the wide glow.
const FAR_GLOW: f32 = 0.8;

/// Amounts of three paints, which add up where shapes overlap. The shader gives them colours.
#[derive(Clone, Copy)]
pub(super) struct Paint(Vec4);

impl Paint {
    /// The paint for bright, glowing lines.
    pub(super) const LIGHT: Self = Self(Vec4::Z);
    /// The paint for a figure's dark interior, which nearby lines light up.
    pub(super) const BODY: Self = Self(Vec4::W);

    /// Returns a bright colour of the dusk, from 0 (the horizon's) to 1 (the lightning's).
    pub(super) fn colour(tint: f64) -> Self {
        Self(Vec4::new(1.0, tint.clamp(0.0, 1.0) as f32, 0.0, 0.0))
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    pub(super) fn times(self, amount: f64) -> Self {
        Self(self.0 * amount as f32)
    }
}

/// The picture being painted, in pixels from the bottom left, with y up.
#[derive(Component, Default)]
pub(super) struct Canvas {
    size: UVec2,
    /// Each pixel's paint minus that of the pixel to its left.
    changes: Vec<Vec4>,
}

impl Canvas {
    pub(super) fn resize(&mut self, size: UVec2) {
        self.size = size;
        self.changes
            .resize(size.element_product() as usize, Vec4::ZERO);
    }

    pub(super) fn size(&self) -> DVec2 {
        self.size.as_dvec2()
    }

    pub(super) fn glow_size(&self) -> UVec2 {
        self.size.map(|side| side.div_ceil(GLOW_PX as u32))
    }

    /// Fills a polygon whose corners go anticlockwise.
    pub(super) fn fill(&mut self, corners: &[DVec2], paint: Paint) {
        let Some(mut from) = corners.last().copied() else {
            return;
        };
        for &to in corners {
            match from.y > to.y {
                true => self.add_right_of(to, from, paint.0),
                false => self.add_right_of(from, to, -paint.0),
            }
            from = to;
        }
    }

    pub(super) fn line(&mut self, from: DVec2, to: DVec2, width: f64, paint: Paint) {
        let aside = (to - from).normalize_or_zero().perp() * (width / 2.0);
        self.fill(&[from - aside, to - aside, to + aside, from + aside], paint);
    }

    pub(super) fn polygon<const SIDES: usize>(&mut self, centre: DVec2, radius: f64, paint: Paint) {
        let turn = DVec2::from_angle(std::f64::consts::TAU / SIDES as f64);
        let mut spoke = DVec2::Y * radius;
        let corners = [(); SIDES].map(|()| {
            spoke = turn.rotate(spoke);
            centre + spoke
        });
        self.fill(&corners, paint);
    }

    /// Paints a dot of one pixel's area, shared among the four pixels around `point`.
    pub(super) fn speck(&mut self, point: DVec2, paint: Paint) {
        let corner = (point - 0.5).as_vec2();
        if corner.min_element() < 0.0 {
            return;
        }
        let (x, y, width) = (corner.x as usize, corner.y as usize, self.size.x as usize);
        let (right, up) = (corner.x - x as f32, corner.y - y as f32);
        for (y, share) in [(y, 1.0 - up), (y + 1, up)] {
            if x < width && y < self.size.y as usize {
                let row = &mut self.changes[y * width + x..(y + 1) * width];
                for (change, amount) in row.iter_mut().zip([1.0 - right, 2.0 * right - 1.0, -right])
                {
                    *change += paint.0 * (share * amount);
                }
            }
        }
    }

    /// Paints a round dot of any size.
    pub(super) fn dot(&mut self, centre: DVec2, radius: f64, paint: Paint) {
        if radius < 1.0 {
            self.speck(centre, paint.times(std::f64::consts::PI * radius * radius));
        } else if centre.clamp(DVec2::ZERO, self.size()).distance(centre) < radius {
            self.polygon::<10>(centre, radius, paint);
        }
    }

    /// Adds `paint` to all that lies to the right of the edge from `low` up to `high`.
    fn add_right_of(&mut self, low: DVec2, high: DVec2, paint: Vec4) {
        let (mut y, top) = (low.y.max(0.0), high.y.min(self.size.y.into()));
        let slant = (high.x - low.x) / (high.y - low.y);
        let width = self.size.x as usize;
        while y < top {
            let row = y as usize;
            let next_y = top.min((row + 1) as f64);
            let [a, b] = [y, next_y].map(|y| low.x + (y - low.y) * slant);
            let (left, right) = (a.min(b), a.max(b));
            // The area between the edge and the vertical at `x`, in a row of height 1.
            let area_to = |x: f64| match x {
                _ if x >= right => x - (left + right) / 2.0,
                _ if x > left => (x - left).powi(2) / (2.0 * (right - left)),
                _ => 0.0,
            };
            let first = left as usize;
            let (mut area, mut covered) = (area_to(first as f64), 0.0);
            for x in first..width.min(right as usize + 2) {
                let next_area = area_to((x + 1) as f64);
                let change = (next_area - area - covered) * (next_y - y);
                self.changes[row * width + x] += paint * change as f32;
                (area, covered) = (next_area, next_area - area);
            }
            y = next_y;
        }
    }

    /// Turns what was painted into two images, and leaves the canvas blank.
    ///
    /// A pixel's channels are colour, tint, light and body. The glow's are the square roots of
    /// colour and light, first with a narrow blur and then with a wide one.
    pub(super) fn resolve(&mut self, pixels: &mut [[u8; 4]], glow: &mut [[u8; 4]]) {
        let (width, glow_width) = (self.size.x as usize, self.glow_size().x as usize);
        let mut blocks = vec![Vec4::ZERO; glow.len()];
        (self.changes.par_chunks_mut(width * GLOW_PX))
            .zip(pixels.par_chunks_mut(width * GLOW_PX))
            .zip(blocks.par_chunks_mut(glow_width))
            .for_each(|((changes, pixels), blocks)| {
                for (changes, pixels) in changes.chunks_mut(width).zip(pixels.chunks_mut(width)) {
                    resolve_row(changes, pixels, blocks);
                }
            });

        blur(&mut blocks, glow_width);
        for (texel, block) in glow.iter_mut().zip(blocks) {
            *texel = to_bytes((block / (GLOW_PX * GLOW_PX) as f32).map(f32::sqrt));
        }
    }
}

fn resolve_row(changes: &mut [Vec4], pixels: &mut [[u8; 4]], blocks: &mut [Vec4]) {
    let (mut paint, mut bytes, mut shine) = (Vec4::ZERO, [0; 4], Vec4::ZERO);
    for (x, (change, pixel)) in changes.iter_mut().zip(pixels).enumerate() {
        if *change != Vec4::ZERO {
            paint += std::mem::take(change);
            let shown = paint
                .with_y(paint.y / paint.x.max(1e-3))
                .clamp(Vec4::ZERO, Vec4::ONE);
            bytes = to_bytes(shown);
            shine = Vec4::new(shown.x, shown.z, shown.x, shown.z);
        }
        *pixel = bytes;
        blocks[x / GLOW_PX] += shine;
    }
}

/// Blurs along each row and column, forward and back twice, which comes close to a Gaussian.
fn blur(blocks: &mut [Vec4], width: usize) {
    let height = blocks.len() / width;
    let passed_on = Vec4::new(NEAR_GLOW, NEAR_GLOW, FAR_GLOW, FAR_GLOW);
    let rows = (0..height).map(|y| (y * width, 1, width));
    let columns = (0..width).map(|x| (x, width, height));
    for (first, stride, count) in rows.chain(columns) {
        for backward in [false, true, false, true] {
            let mut light = Vec4::ZERO;
            for step in 0..count {
                let block =
                    &mut blocks[first + stride * if backward { count - 1 - step } else { step }];
                // The floor keeps the tail of the light from becoming slow, subnormal numbers.
                light = (*block + (light - *block) * passed_on).max(Vec4::splat(1e-9));
                *block = light;
            }
        }
    }
}

#[inline]
fn to_bytes(shares: Vec4) -> [u8; 4] {
    (shares * 255.0 + 0.5).as_u8vec4().to_array()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the area that `paint` covers on a canvas of 20 by 10 pixels.
    fn covered(paint: impl FnOnce(&mut Canvas)) -> f64 {
        let mut canvas = Canvas::default();
        canvas.resize(UVec2::new(20, 10));
        paint(&mut canvas);
        let mut pixels = [[0; 4]; 200];
        canvas.resolve(&mut pixels, &mut [[0; 4]; 6]);
        pixels.iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
    }

    #[test]
    fn a_shape_covers_its_own_area_within_the_canvas() {
        for (corners, area) in [
            ([(1.3, 1.2), (9.3, 1.2), (4.0, 6.2)], 20.0),
            ([(-1e6, -1e6), (1e6, -1e6), (1e6, 1e6)], 150.0),
            ([(-1e3, 4.0), (1e3, 5.0), (10.0, 1e6)], 20.0 * (5.5 - 0.005)),
            ([(30.0, 0.0), (40.0, 0.0), (35.0, 9.0)], 0.0),
        ] {
            let painted = covered(|canvas| canvas.fill(&corners.map(DVec2::from), Paint::BODY));
            assert!((painted - area).abs() < 0.1, "{painted} is not {area}");
        }
        let speck = covered(|canvas| canvas.speck(DVec2::new(3.3, 4.9), Paint::BODY));
        assert!((speck - 1.0).abs() < 0.01);
    }
}
