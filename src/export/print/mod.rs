//! Writes pages of lines, shapes and text as a PDF.
//!
//! Lengths are in points, 72 to the inch, from the top left corner of the page, with y down.
//!
//! ```text
//! let mut document = Document::new(Paper::A4, "Koch", platform::fonts::with_letter);
//! let mut page = document.page(Orientation::Portrait);
//! let (heading, rest) = page.area().split_top(30.0);
//! let style = TextStyle::sized(18.0).bold().within(heading.size().x);
//! page.text("Koch", heading.bottom_left(), style);
//! page.stroke(Path::new().polyline(points), Pen::new(0.5, Colour::BLACK));
//! page.fill(Path::new().circle(rest.centre(), 4.0), Colour::RED);
//! drop(page);
//! let bytes = document.finish()?;
//! ```
//!
//! Any text may be a user's. A letter that cannot be printed makes [`Document::finish`] fail, with
//! a message that names it. [`check_text`] finds that out before the work.

mod fonts;
mod glyphs;
mod page;
mod paper;
mod path;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use glam::Vec2;
use pdf_writer::{Filter, Finish, Pdf, Rect, Ref, TextStr};

use self::fonts::Fonts;
pub(crate) use self::glyphs::{BUILT_IN_FONT, FindFont, Font, Unprintable, check_text};
pub(crate) use self::page::{Align, Colour, Page, Pen, TextStyle};
pub(crate) use self::paper::{Area, MAX_TITLE_LETTERS, Orientation, Paper, PrintOptions};
pub(crate) use self::path::Path;

/// A PDF that is being written. The same calls give the same bytes.
pub(crate) struct Document {
    paper: Paper,
    title: String,
    fonts: Fonts,
    /// The size and the compressed content of each page.
    pages: Vec<(Vec2, Vec<u8>)>,
}

impl Document {
    /// Starts a document. The `title` is metadata for a viewer's window, and is not printed.
    pub(crate) fn new(paper: Paper, title: &str, find_font: FindFont) -> Self {
        Self {
            paper,
            title: title.into(),
            fonts: Fonts::new(find_font),
            pages: Vec::new(),
        }
    }

    /// Begins the next page, which is added when it is dropped.
    pub(crate) fn page(&mut self, orientation: Orientation) -> Page<'_> {
        let size = self.paper.size(orientation);
        Page::new(self, size)
    }

    /// Returns the file's bytes, or the first letter that could not be printed.
    pub(crate) fn finish(self) -> Result<Vec<u8>, Unprintable> {
        let mut pdf = Pdf::new();
        let mut ids = Ref::new(1);
        let [catalog, info, tree] = [(); 3].map(|()| ids.bump());
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info)
            .title(TextStr(&self.title))
            .creator(TextStr("Thunderhead"));
        let fonts = self.fonts.write(&mut pdf, &mut ids)?;

        let mut pages = Vec::new();
        for (size, content) in &self.pages {
            let [page_id, content_id] = [(); 2].map(|()| ids.bump());
            pdf.stream(content_id, content).filter(Filter::FlateDecode);
            let mut page = pdf.page(page_id);
            page.parent(tree)
                .media_box(Rect::new(0.0, 0.0, size.x, size.y))
                .contents(content_id);
            page.resources().pair(pdf_writer::Name(b"Font"), fonts);
            page.finish();
            pages.push(page_id);
        }
        pdf.pages(tree).count(pages.len() as i32).kids(pages);
        Ok(pdf.finish())
    }
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
    (encoder.write_all(bytes).and_then(|()| encoder.finish())).expect("a Vec takes every write")
}

#[cfg(test)]
mod tests;
