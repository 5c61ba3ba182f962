//! Writes a drawing as a PNG of any size, with the figure centred on white.

use std::io::{self, Write};

use glam::{DVec2, UVec2, Vec2};
use tiny_skia::PathBuilder;
use ttf_parser::{Face, OutlineBuilder};

use super::drawing::{Drawing, Ink, Label};
use super::svg::{MARGIN, WIDTH, pen_width};
use crate::export::print::BUILT_IN_FONT;
use crate::export::raster::Raster;

/// The longer side of a picture whose size is not given.
const DEFAULT_SIDE_PX: f64 = 2048.0;
const MIN_TEXT_PX: f64 = 6.0;

pub(super) fn write(
    drawing: &Drawing,
    size: Option<UVec2>,
    title: &str,
    out: impl Write,
) -> io::Result<()> {
    let padded = padded_size(drawing);
    let default_size = (padded / padded.max_element() * DEFAULT_SIDE_PX).ceil();
    let size = size.unwrap_or(default_size.as_uvec2());
    let mut encoder = png::Encoder::new(out, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_itxt_chunk("Title".into(), title.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels(drawing, size).as_flattened())?;
    Ok(writer.finish()?)
}

fn padded_size(drawing: &Drawing) -> DVec2 {
    drawing.high - drawing.low + 4.0 * MARGIN * drawing.extent / WIDTH
}

/// Paints `drawing` as large as fits `size`, and returns the pixels row by row from the top.
pub(super) fn pixels(drawing: &Drawing, size: UVec2) -> Vec<Ink> {
    let svg_unit = drawing.extent / WIDTH;
    let scale = (size.as_dvec2() / padded_size(drawing)).min_element();
    let to_pixels = |point: DVec2| {
        let offset = (point - drawing.low.midpoint(drawing.high)) * DVec2::new(scale, -scale);
        (size.as_dvec2() / 2.0 + offset).as_vec2()
    };

    let mut raster = Raster::new(size);
    let mut pixels = vec![[u8::MAX; 3]; size.element_product() as usize];
    for layer in &drawing.layers {
        let shapes = (layer.shapes()).map(|shape| shape.iter().copied().map(to_pixels));
        match pen_width(layer.style, svg_unit.recip()) {
            Some(width) => raster.stroke(shapes, (width * svg_unit * scale).max(1.0) as f32),
            None => raster.fill(shapes),
        }
        raster.paint(&mut pixels, layer.ink);
    }
    let font = Face::parse(BUILT_IN_FONT, 0).expect("the built-in font is valid");
    let is_readable = |label: &&Label| label.size * scale >= MIN_TEXT_PX;
    let mut labels = Vec::from_iter(drawing.labels.iter().filter(is_readable));
    labels.sort_by_key(|label| label.ink);
    for same_ink in labels.chunk_by(|a, b| a.ink == b.ink) {
        for label in same_ink {
            let baseline = to_pixels(label.baseline());
            let size_px = (label.size * scale) as f32;
            raster.fill_path(text_outline(&label.text, baseline, size_px, &font));
        }
        raster.paint(&mut pixels, same_ink[0].ink);
    }
    pixels
}

/// Returns the outline of `text`, centred on the point `baseline`.
fn text_outline(text: &str, baseline: Vec2, size_px: f32, font: &Face) -> PathBuilder {
    let scale = size_px / f32::from(font.units_per_em());
    let glyphs = text.chars().filter_map(|it| font.glyph_index(it));
    let advance = |glyph| f32::from(font.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
    let mut origin = baseline - Vec2::X * glyphs.clone().map(advance).sum::<f32>() / 2.0;
    let mut path = PathBuilder::new();
    for glyph in glyphs {
        // The font is light, so each digit is set twice, a little apart.
        for shift in [-0.015, 0.015] {
            let origin = origin + Vec2::new(shift, -shift) * size_px;
            let path = &mut path;
            font.outline_glyph(
                glyph,
                &mut GlyphPath {
                    path,
                    origin,
                    scale,
                },
            );
        }
        origin.x += advance(glyph);
    }
    path
}

/// Adds a glyph's outline to a path. The font has y up, and the path y down.
struct GlyphPath<'a> {
    path: &'a mut PathBuilder,
    origin: Vec2,
    scale: f32,
}

impl GlyphPath<'_> {
    fn place(&self, x: f32, y: f32) -> Vec2 {
        self.origin + Vec2::new(x, -y) * self.scale
    }
}

impl OutlineBuilder for GlyphPath<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(control.x, control.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (a, b, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
