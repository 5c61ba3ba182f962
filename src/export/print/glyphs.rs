//! Finds the outlines of letters, in the built-in font or in one of the system's.

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::Path;

/// Ubuntu Light, which has Latin, Greek and Cyrillic, with `× − ≈ √ ∞ ½ ² ⁴`, but no arrows.
pub(crate) static BUILT_IN_FONT: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;

/// The size of the font in the units of an [`Outline`].
pub(super) const EM: f32 = 1000.0;
const SMALL_LETTER_HEIGHT: f32 = 530.0;
/// The built-in font is too light to photocopy, so its outlines are stroked too.
const BUILT_IN_STROKE: f32 = 18.0;
const BOLD_STROKE: f32 = 32.0;

const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36F}';
/// Scripts whose letters change their shape or order with their neighbours: Hebrew to Myanmar,
/// the parts of Hangul, Khmer and Mongolian, and the other forms of Hebrew and Arabic.
const NEEDS_SHAPING: [RangeInclusive<char>; 5] = [
    '\u{590}'..='\u{109F}',
    '\u{1100}'..='\u{11FF}',
    '\u{1780}'..='\u{18AF}',
    '\u{FB1D}'..='\u{FDFF}',
    '\u{FE70}'..='\u{FEFC}',
];
/// The soft hyphen, joiners, marks of direction, variation selectors and the byte order mark.
const INVISIBLE: [RangeInclusive<char>; 6] = [
    '\u{AD}'..='\u{AD}',
    '\u{200B}'..='\u{200F}',
    '\u{202A}'..='\u{202E}',
    '\u{2060}'..='\u{2069}',
    '\u{FE00}'..='\u{FE0F}',
    '\u{FEFF}'..='\u{FEFF}',
];

pub(crate) struct Font {
    #[cfg_attr(not(feature = "game"), allow(dead_code, reason = "for the screen"))]
    pub(crate) name: String,
    pub(crate) file: Vec<u8>,
    /// The number of the face within the file.
    pub(crate) index: u32,
}

/// Finds a font for a letter that the built-in one lacks, as `platform::fonts::with_letter` does.
pub(crate) type FindFont = fn(char) -> Option<Font>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unprintable {
    #[error("cannot print {0} (U+{code:04X}): no font here has it; leave it out", code = u32::from(*.0))]
    NoFont(char),
    #[error(
        "cannot print {0} (U+{code:04X}): scripts that join their letters or run from right to \
         left are not supported; leave it out",
        code = u32::from(*.0)
    )]
    NeedsShaping(char),
}

/// Finds the first letter of `text` that would make a document fail.
pub(crate) fn check_text(text: &str, find_font: FindFont) -> Result<(), Unprintable> {
    let mut faces = Faces::new(find_font);
    (clusters(text).iter()).try_for_each(|cluster| faces.outline(cluster, false).map(drop))
}

/// Splits `text` into letters with their accents. Line ends and the like become spaces.
pub(super) fn clusters(text: &str) -> Vec<String> {
    let is_visible = |letter: &char| !INVISIBLE.iter().any(|range| range.contains(letter));
    let mut clusters = Vec::<String>::new();
    for letter in text.chars().filter(is_visible) {
        match clusters.last_mut() {
            Some(last) if ACCENTS.contains(&letter) => last.push(letter),
            _ if letter.is_whitespace() || letter.is_control() => clusters.push(' '.into()),
            _ => clusters.push(letter.into()),
        }
    }
    clusters
}

/// The shape of a cluster, from its origin on the baseline, with y up.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) path: Path,
    pub(super) advance: f32,
    /// The width of a line along the path that gives the letter its weight.
    pub(super) stroke: f32,
    pub(super) min: Vec2,
    pub(super) max: Vec2,
}

/// The fonts that have been needed so far.
pub(super) struct Faces {
    find_font: FindFont,
    found: Vec<Font>,
}

impl Faces {
    pub(super) fn new(find_font: FindFont) -> Self {
        let found = Vec::new();
        Self { find_font, found }
    }

    pub(super) fn outline(&mut self, cluster: &str, is_bold: bool) -> Result<Outline, Unprintable> {
        let mut outline = Outline::default();
        for (place, letter) in cluster.chars().enumerate() {
            let (face, glyph, is_built_in) = self.find(letter)?;
            let scale = EM / f32::from(face.units_per_em());
            let (min, max) =
                face.glyph_bounding_box(glyph)
                    .map_or((Vec2::ZERO, Vec2::ZERO), |bounds| {
                        let corner = |x: i16, y: i16| scale * vec2(x.into(), y.into());
                        let min = corner(bounds.x_min, bounds.y_min);
                        (min, corner(bounds.x_max, bounds.y_max))
                    });
            let mut shift = Vec2::ZERO;
            if place == 0 {
                outline.stroke = f32::from(is_built_in) * BUILT_IN_STROKE;
                outline.stroke += f32::from(is_bold) * BOLD_STROKE;
                let advance = scale * f32::from(face.glyph_hor_advance(glyph).unwrap_or(0));
                outline.advance = (advance + outline.stroke / 2.0).round();
                (outline.min, outline.max) = (min, max);
            } else {
                // An accent is drawn for a small letter, and goes higher over a tall one.
                shift.x = outline.min.midpoint(outline.max).x - min.midpoint(max).x;
                shift.y = f32::from(min.y > 0.0) * (outline.max.y - SMALL_LETTER_HEIGHT).max(0.0);
                outline.min = outline.min.min(min + shift);
                outline.max = outline.max.max(max + shift);
            }
            let mut tracer = Tracer {
                path: &mut outline.path,
                scale,
                shift,
                last: Vec2::ZERO,
            };
            face.outline_glyph(glyph, &mut tracer);
        }
        Ok(outline)
    }

    fn find(&mut self, letter: char) -> Result<(Face<'_>, GlyphId, bool), Unprintable> {
        if NEEDS_SHAPING.iter().any(|range| range.contains(&letter)) {
            return Err(Unprintable::NeedsShaping(letter));
        }
        if self.known(letter).is_none() {
            self.found.extend((self.find_font)(letter));
        }
        self.known(letter).ok_or(Unprintable::NoFont(letter))
    }

    /// Looks for a letter in the fonts loaded so far, and also tells whether the built-in one has it.
    fn known(&self, letter: char) -> Option<(Face<'_>, GlyphId, bool)> {
        let found = self.found.iter().map(|font| (&*font.file, font.index));
        let mut files = [(BUILT_IN_FONT, 0)].into_iter().chain(found).enumerate();
        files.find_map(|(place, (file, index))| {
            let face = Face::parse(file, index).ok()?;
            let glyph = face.glyph_index(letter)?;
            let is_drawn = letter == ' ' || face.glyph_bounding_box(glyph).is_some();
            is_drawn.then_some((face, glyph, place == 0))
        })
    }
}

struct Tracer<'a> {
    path: &'a mut Path,
    scale: f32,
    shift: Vec2,
    last: Vec2,
}

impl Tracer<'_> {
    fn reach(&mut self, x: f32, y: f32) -> Vec2 {
        self.last = self.scale * vec2(x, y) + self.shift;
        self.last
    }
}

impl OutlineBuilder for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.reach(x, y);
        self.path.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.reach(x, y);
        self.path.line_to(to);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (from, control, to) = (self.last, self.reach(x1, y1), self.reach(x, y));
        let controls = [from, to].map(|end| end.lerp(control, 2.0 / 3.0));
        self.path.cubic_to(controls, to);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (controls, to) = ([self.reach(x1, y1), self.reach(x2, y2)], self.reach(x, y));
        self.path.cubic_to(controls, to);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
