//! Writes a drawing as a PNG of any size: the figure in the middle, on white.

use std::f64::consts::TAU;
use std::io::{self, Write};

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use glam::{DVec2, UVec2};
use ttf_parser::{Face, OutlineBuilder};

use super::drawing::{Drawing, Ink, Label, Layer};
use super::svg::{HALF_DIGIT, MARGIN, WIDTH, pen_width};
use crate::export::print::BUILT_IN_FONT;

/// The longer side of a picture whose size is not given.
const USUAL_SIDE: f64 = 2048.0;
const LEAST_TEXT_PX: f64 = 6.0;
/// A disc has a corner for each pixel of its radius, within these.
const DISC_CORNERS: (f64, f64) = (6.0, 32.0);

impl Drawing {
    pub(super) fn write_png(
        &self,
        size: Option<UVec2>,
        title: &str,
        out: impl Write,
    ) -> io::Result<()> {
        let unit = self.extent / WIDTH;
        let needed = self.high - self.low + 4.0 * MARGIN * unit;
        let size = size.unwrap_or(
            (needed / needed.max_element() * USUAL_SIDE)
                .ceil()
                .as_uvec2(),
        );
        let scale = (size.as_dvec2() / needed).min_element();
        let mut sheet = Sheet {
            coverage: Rasterizer::new(size.x as usize, size.y as usize),
            pixels: vec![[u8::MAX; 3]; size.element_product() as usize],
            size: size.as_dvec2(),
            centre: self.low.midpoint(self.high),
            scale,
        };
        for layer in &self.layers {
            let width = pen_width(layer.style, unit.recip()).map(|width| width * unit);
            sheet.trace(layer, width.map(|width| width.max(scale.recip()) / 2.0));
            sheet.paint(layer.ink);
        }
        let face = Face::parse(BUILT_IN_FONT, 0).map_err(io::Error::other)?;
        let readable = self
            .labels
            .iter()
            .filter(|it| it.size * scale >= LEAST_TEXT_PX);
        let mut labels = Vec::from_iter(readable);
        labels.sort_by_key(|label| label.ink);
        for alike in labels.chunk_by(|a, b| a.ink == b.ink) {
            alike.iter().for_each(|label| sheet.write(label, &face));
            sheet.paint(alike[0].ink);
        }

        let mut encoder = png::Encoder::new(out, size.x, size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.add_itxt_chunk("Title".into(), title.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(sheet.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

struct Sheet {
    coverage: Rasterizer,
    pixels: Vec<Ink>,
    size: DVec2,
    /// The point of the drawing that is in the middle, and the pixels to its unit.
    centre: DVec2,
    scale: f64,
}

impl Sheet {
    fn pixel(&self, at: DVec2) -> Point {
        let at = self.size / 2.0 + (at - self.centre) * DVec2::new(self.scale, -self.scale);
        // The rasterizer does not clip.
        let at = at.clamp(DVec2::ZERO, self.size).as_vec2();
        point(at.x, at.y)
    }

    fn polygon(&mut self, corners: impl Iterator<Item = DVec2> + Clone) {
        for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
            self.coverage.draw_line(self.pixel(from), self.pixel(to));
        }
    }

    /// Filled, or with a round pen of this `radius`.
    fn trace(&mut self, layer: &Layer, radius: Option<f64>) {
        let Some(radius) = radius else {
            return (layer.shapes()).for_each(|shape| self.polygon(shape.iter().copied()));
        };
        let corners = (4.0 * radius * self.scale)
            .clamp(DISC_CORNERS.0, DISC_CORNERS.1)
            .round();
        let spoke = |index| DVec2::from_angle(TAU * f64::from(index) / corners) * radius;
        let disc = Vec::from_iter((0..corners as u32).map(spoke));
        for shape in layer.shapes() {
            for pair in shape.windows(2) {
                let aside = (pair[1] - pair[0]).normalize_or_zero().perp() * radius;
                let [from, to] = [pair[0], pair[1]];
                self.polygon([from - aside, to - aside, to + aside, from + aside].into_iter());
            }
            // The joints of a thin line are too small to see.
            let is_thin = radius * self.scale < 1.0;
            for &joint in shape.iter().take(if is_thin { 1 } else { usize::MAX }) {
                self.polygon(disc.iter().map(|&spoke| joint + spoke));
            }
        }
    }

    fn write(&mut self, label: &Label, face: &Face) {
        let scale = label.size / f64::from(face.units_per_em());
        let glyphs = label.text.chars().filter_map(|it| face.glyph_index(it));
        let advance = |glyph| f64::from(face.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
        let width: f64 = glyphs.clone().map(advance).sum();
        let mut origin = label.centre - DVec2::new(width / 2.0, HALF_DIGIT * label.size);
        for glyph in glyphs {
            // The font is light, so each digit is set twice, a little apart.
            for shift in [-0.015, 0.015] {
                let mut tracer = Tracer {
                    origin: origin + DVec2::splat(shift * label.size),
                    scale,
                    last: Point::default(),
                    sheet: self,
                };
                face.outline_glyph(glyph, &mut tracer);
            }
            origin.x += advance(glyph);
        }
    }

    /// Inks what has been traced since the last time.
    fn paint(&mut self, ink: Ink) {
        self.coverage.for_each_pixel(|index, covered| {
            if covered > 0.004 {
                for (part, ink) in self.pixels[index].iter_mut().zip(ink) {
                    let (before, ink) = (f32::from(*part), f32::from(ink));
                    *part = (before + (ink - before) * covered.min(1.0) + 0.5) as u8;
                }
            }
        });
        self.coverage.clear();
    }
}

struct Tracer<'a> {
    sheet: &'a mut Sheet,
    origin: DVec2,
    scale: f64,
    last: Point,
}

impl Tracer<'_> {
    fn reach(&mut self, x: f32, y: f32) -> Point {
        let offset = DVec2::new(x.into(), y.into()) * self.scale;
        self.last = self.sheet.pixel(self.origin + offset);
        self.last
    }
}

impl OutlineBuilder for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.reach(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (from, to) = (self.last, self.reach(x, y));
        self.sheet.coverage.draw_line(from, to);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (from, control, to) = (self.last, self.reach(x1, y1), self.reach(x, y));
        self.sheet.coverage.draw_quad(from, control, to);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (from, first, second) = (self.last, self.reach(x1, y1), self.reach(x2, y2));
        let to = self.reach(x, y);
        self.sheet.coverage.draw_cubic(from, first, second, to);
    }

    /// TrueType has drawn the last line already.
    fn close(&mut self) {}
}
