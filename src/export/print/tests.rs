//! Reads documents back with poppler.

use std::process::Command;

use glam::vec2;

use super::*;
use crate::platform::fonts::with_letter;

/// Runs one of poppler's tools, which must have no complaint, and returns what it prints.
fn poppler(tool: &str, flags: &[&str], pdf: &[u8], after: &[&str]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pdf).unwrap();
    let output = (Command::new(tool).args(flags).arg(file.path()).args(after))
        .output()
        .expect("the tests need poppler-utils");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    output.stdout
}

fn line_of(text: &str, style: TextStyle) -> Result<Vec<u8>, Unprintable> {
    let mut document = Document::new(Paper::A4, text, with_letter);
    (document.page(Orientation::Portrait)).text(text, vec2(100.0, 100.0), style);
    document.finish()
}

#[test]
fn text_comes_back_as_it_was_typed() {
    let many = String::from_iter(('\u{4E00}'..).take(300));
    for text in [
        "Maze 1 of 2",
        r"Class 4b (room \7) ) Tj <b>&amp; 100%",
        "Größe, élève, Łódź, İstanbul, Tiếng Việt",
        "Cafe\u{301} E\u{301}cole",
        "Лабиринт λαβύρινθος 迷路 めいろ 미로 🎃",
        &many,
    ] {
        let pdf = line_of(text, TextStyle::sized(14.0).bold().within(450.0)).unwrap();
        let read = poppler("pdftotext", &["-raw"], &pdf, &["-"]);
        assert_eq!(String::from_utf8(read).unwrap().trim(), text);
        let info = String::from_utf8(poppler("pdfinfo", &[], &pdf, &[])).unwrap();
        assert!(info.contains(text) && info.contains("(A4)"), "{info}");
    }
}

#[test]
fn the_built_in_font_has_the_signs_of_mathematics() {
    assert_eq!(check_text("× − ≈ √ ∞ ½ ² ⁴ · Σ", |_| None), Ok(()));
}

#[test]
fn a_letter_that_cannot_be_printed_is_named() {
    let failure = line_of("a متاهة", TextStyle::sized(14.0)).unwrap_err();
    assert_eq!(failure, Unprintable::NeedsShaping('م'));
    let failure = check_text("a 迷", |_| None).unwrap_err();
    assert!(failure.to_string().contains("迷 (U+8FF7)"));
}

#[test]
fn a_line_that_is_too_wide_is_set_to_its_limit() {
    let style = TextStyle::sized(40.0).within(200.0);
    let pdf = line_of("HHHHHHHHHHHH", style).unwrap();
    let flags = ["-gray", "-r", "72", "-W", "400", "-H", "200"];
    let picture = poppler("pdftoppm", &flags, &pdf, &[]);
    let pixels = picture[picture.len() - 400 * 200..].iter().enumerate();
    let inked = pixels.filter(|(_, grey)| **grey < 128);
    let (columns, rows): (Vec<_>, Vec<_>) = inked.map(|(at, _)| (at % 400, at / 400)).unzip();
    assert!((100..104).contains(columns.iter().min().unwrap()));
    assert!((296..=300).contains(columns.iter().max().unwrap()));
    assert!((98..=101).contains(rows.iter().max().unwrap()));
}

#[test]
fn a_filled_circle_covers_pi_r_squared() {
    let mut document = Document::new(Paper::Letter, "", with_letter);
    let mut page = document.page(Orientation::Landscape);
    page.fill(Path::new().circle(vec2(150.0, 150.0), 100.0), Colour::BLACK);
    page.stroke(&Path::new(), Pen::new(f32::NAN, Colour::BLACK));
    drop(page);
    let pdf = document.finish().unwrap();
    let picture = poppler("pdftoppm", &["-gray", "-r", "72"], &pdf, &[]);
    assert!(picture.starts_with(b"P5\n792 612\n"));
    let pixels = picture[picture.len() - 792 * 612..].iter();
    let ink: f32 = pixels.map(|&grey| 1.0 - f32::from(grey) / 255.0).sum();
    assert!((ink / (std::f32::consts::PI * 1e4) - 1.0).abs() < 0.01);
}
