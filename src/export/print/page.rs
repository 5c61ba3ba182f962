//! Draws on one page.

use glam::Vec2;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};

use super::fonts::font_name;
use super::glyphs::EM;
use super::path::rounded;
use super::{Area, Document, Path, compressed};

/// A colour, as red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl Colour {
    pub(crate) const BLACK: Self = Self([0; 3]);
    pub(crate) const GREY: Self = Self([100; 3]);
    pub(crate) const WHITE: Self = Self([255; 3]);
    pub(crate) const RED: Self = Self([255, 0, 0]);
}

/// The width and colour of a line, whose ends and corners are round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    width: f32,
    colour: Colour,
}

impl Pen {
    pub(crate) const fn new(width: f32, colour: Colour) -> Self {
        Self { width, colour }
    }
}

/// Which part of a line of text is at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    size: f32,
    is_bold: bool,
    colour: Colour,
    align: Align,
    max_width: f32,
}

impl TextStyle {
    /// Makes a black, plain, left-aligned style. Capitals and digits are 0.7 of the `size` high.
    pub(crate) const fn sized(size: f32) -> Self {
        Self {
            size,
            is_bold: false,
            colour: Colour::BLACK,
            align: Align::Left,
            max_width: f32::INFINITY,
        }
    }

    pub(crate) const fn bold(mut self) -> Self {
        self.is_bold = true;
        self
    }

    pub(crate) const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(crate) const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Limits the width. A line that would be wider is set in smaller letters.
    pub(crate) const fn within(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }
}

/// A page being drawn. What is drawn later covers what was drawn before.
pub(crate) struct Page<'a> {
    document: &'a mut Document,
    size: Vec2,
    content: Content,
}

impl<'a> Page<'a> {
    pub(super) fn new(document: &'a mut Document, size: Vec2) -> Self {
        let mut content = Content::new();
        content
            .transform([1.0, 0.0, 0.0, -1.0, 0.0, size.y])
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        Self {
            document,
            size,
            content,
        }
    }

    /// Returns the part of the page within the margins.
    pub(crate) fn area(&self) -> Area {
        Area::within_margins(self.size)
    }

    pub(crate) fn stroke(&mut self, path: &Path, pen: Pen) {
        if !path.is_empty() {
            self.use_colour(pen.colour);
            self.content.set_line_width(rounded(pen.width).max(0.01));
            path.write(&mut self.content);
            self.content.stroke();
        }
    }

    /// Fills a path by the non-zero rule: an inner shape is a hole if it winds the other way.
    pub(crate) fn fill(&mut self, path: &Path, colour: Colour) {
        if !path.is_empty() {
            self.use_colour(colour);
            path.write(&mut self.content);
            self.content.fill_nonzero();
        }
    }

    /// Writes one line, with `at` on its baseline, and returns its width.
    pub(crate) fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        let glyphs = self.document.fonts.glyphs(text, style.is_bold);
        let ems = glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() / EM;
        let size = style.size.min(style.max_width / ems);
        let left = match style.align {
            Align::Left => at.x,
            Align::Centre => at.x - size * ems / 2.0,
            Align::Right => at.x - size * ems,
        };
        self.use_colour(style.colour);
        self.content.begin_text();
        (self.content).set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(left), rounded(at.y)]);
        for run in glyphs.chunk_by(|a, b| a.font == b.font) {
            let codes = Vec::from_iter(run.iter().map(|glyph| glyph.code));
            self.content
                .set_font(Name(font_name(run[0].font).as_bytes()), rounded(size))
                .show(Str(&codes));
        }
        self.content.end_text();
        size * ems
    }

    /// Returns the width that [`Self::text`] would take.
    pub(crate) fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        let glyphs = self.document.fonts.glyphs(text, style.is_bold);
        let ems = glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() / EM;
        (style.size * ems).min(style.max_width)
    }

    /// Sets the colour of both strokes and fills, since a letter uses both.
    fn use_colour(&mut self, colour: Colour) {
        let [red, green, blue] = (colour.0).map(|part| rounded(f32::from(part) / 255.0));
        self.content
            .set_stroke_rgb(red, green, blue)
            .set_fill_rgb(red, green, blue);
    }
}

impl Drop for Page<'_> {
    fn drop(&mut self) {
        let content = compressed(self.content.as_bytes());
        self.document.pages.push((self.size, content));
    }
}
