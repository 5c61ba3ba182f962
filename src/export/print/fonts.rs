//! Puts the letters that a document uses into it, as Type 3 fonts.
//!
//! Such a font is a drawing for each letter, so outlines from any font file will do, and a table
//! tells viewers which letter each one is, so the text can be searched and copied.

use std::collections::HashMap;

use glam::Vec2;
use pdf_writer::types::{LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};

use super::glyphs::{EM, Faces, Outline, clusters};
use super::{FindFont, Unprintable, compressed};

const GLYPHS_PER_FONT: usize = 256;

/// The font and code by which a page refers to a letter.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) font: usize,
    pub(super) code: u8,
    pub(super) advance: f32,
}

pub(super) struct Fonts {
    faces: Faces,
    /// The glyphs used so far, by their text and whether they are bold.
    glyphs: HashMap<(String, bool), Glyph>,
    /// The text and outline of each glyph, in the order of their fonts and codes.
    outlines: Vec<(String, Outline)>,
    failure: Option<Unprintable>,
}

pub(super) fn font_name(font: usize) -> String {
    format!("F{font}")
}

impl Fonts {
    pub(super) fn new(find_font: FindFont) -> Self {
        Self {
            faces: Faces::new(find_font),
            glyphs: HashMap::new(),
            outlines: Vec::new(),
            failure: None,
        }
    }

    pub(super) fn glyphs(&mut self, text: &str, is_bold: bool) -> Vec<Glyph> {
        let clusters = clusters(text).into_iter();
        (clusters.map_while(|cluster| self.glyph((cluster, is_bold)))).collect()
    }

    fn glyph(&mut self, key: (String, bool)) -> Option<Glyph> {
        if self.failure.is_none() && !self.glyphs.contains_key(&key) {
            let outline = self.faces.outline(&key.0, key.1);
            let outline = outline.map_err(|cause| self.failure = Some(cause)).ok()?;
            if self.outlines.len().is_multiple_of(GLYPHS_PER_FONT) {
                // Poppler takes a font's first glyph to be half an em wide, and judges spaces by it.
                let blank = Outline {
                    advance: EM / 2.0,
                    ..Outline::default()
                };
                self.outlines.push((" ".into(), blank));
            }
            let glyph = Glyph {
                font: self.outlines.len() / GLYPHS_PER_FONT,
                code: (self.outlines.len() % GLYPHS_PER_FONT) as u8,
                advance: outline.advance,
            };
            self.outlines.push((key.0.clone(), outline));
            self.glyphs.insert(key.clone(), glyph);
        }
        self.glyphs.get(&key).copied()
    }

    /// Writes the fonts, and returns the dictionary that lists them by name.
    pub(super) fn write(&self, pdf: &mut Pdf, ids: &mut Ref) -> Result<Ref, Unprintable> {
        self.failure.map_or(Ok(()), Err)?;
        let fonts = self.outlines.chunks(GLYPHS_PER_FONT);
        let fonts = Vec::from_iter(fonts.map(|outlines| write_font(outlines, pdf, ids)));
        let id = ids.bump();
        let mut dictionary = pdf.indirect(id).dict();
        for (font, id) in fonts.into_iter().enumerate() {
            dictionary.pair(Name(font_name(font).as_bytes()), id);
        }
        Ok(id)
    }
}

fn write_font(outlines: &[(String, Outline)], pdf: &mut Pdf, ids: &mut Ref) -> Ref {
    let system = SystemInfo {
        registry: Str(b"Adobe"),
        ordering: Str(b"UCS"),
        supplement: 0,
    };
    let mut letters = UnicodeCmap::<u8>::new(Name(b"Letters"), system);
    let mut drawings = Vec::new();
    let (mut min, mut max) = (Vec2::ZERO, Vec2::ZERO);
    for (code, (text, outline)) in (0..=u8::MAX).zip(outlines) {
        letters.pair_with_multiple(code, text.chars());
        min = min.min(outline.min - outline.stroke);
        max = max.max(outline.max + outline.stroke);
        let id = ids.bump();
        (pdf.stream(id, &compressed(drawing(outline).as_bytes()))).filter(Filter::FlateDecode);
        drawings.push((format!("g{code}"), id));
    }
    let [id, letters_id] = [(); 2].map(|()| ids.bump());
    pdf.stream(letters_id, &letters.finish());

    let named = || (drawings.iter()).map(|(name, id)| (Name(name.as_bytes()), *id));
    let mut font = pdf.type3_font(id);
    font.bbox(Rect::new(min.x, min.y, max.x, max.y))
        .matrix([1.0 / EM, 0.0, 0.0, 1.0 / EM, 0.0, 0.0])
        .first_char(0)
        .last_char((outlines.len() - 1) as u8)
        .widths(outlines.iter().map(|(_, outline)| outline.advance))
        .to_unicode(letters_id);
    font.char_procs().pairs(named());
    (font.encoding_custom().differences()).consecutive(0, named().map(|(name, _)| name));
    font.finish();
    id
}

fn drawing(outline: &Outline) -> Content {
    let (min, max) = (outline.min - outline.stroke, outline.max + outline.stroke);
    let mut content = Content::new();
    content.start_shape_glyph(outline.advance, min.x, min.y, max.x, max.y);
    if !outline.path.is_empty() {
        content
            .set_line_width(outline.stroke)
            .set_line_join(LineJoinStyle::RoundJoin);
        outline.path.write(&mut content);
        match outline.stroke > 0.0 {
            true => content.fill_nonzero_and_stroke(),
            false => content.fill_nonzero(),
        };
    }
    content
}
