//! Cuts mazes to pictures and figures from the command line.

use std::path::Path;

use png::{BitDepth, ColorType};
use tempfile::tempdir;

use crate::commands::{assert_refused, run_in};
use crate::maze_export::{assert_picture_shows, printed};

pub const HOUSE: [&str; 5] = ["...#...", "..###..", "#######", ".##.##.", ".#####."];

/// Saves the house with `scale` pixels to a sign, and these bytes for its ground and its ink.
pub fn save_house(path: &Path, colours: ColorType, [ground, ink]: [&[u8]; 2], scale: usize) {
    let (width, height) = (7 * scale, 5 * scale);
    let pixel = |at: usize| match HOUSE[at / width / scale].as_bytes()[at % width / scale] {
        b'#' => ink,
        _ => ground,
    };
    let file = std::fs::File::create(path).unwrap();
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(colours);
    if ink.len() > colours.samples() {
        encoder.set_depth(BitDepth::Sixteen);
    }
    if colours == ColorType::Indexed {
        encoder.set_palette(&[250, 250, 250, 200, 30, 30]);
    }
    let bytes = Vec::from_iter((0..width * height).flat_map(pixel).copied());
    (encoder.write_header().unwrap().write_image_data(&bytes)).unwrap();
}

/// A `#` for each cell that the text of a maze has.
fn cells_of(text: &str) -> Vec<String> {
    let sign = |square| if square == '#' { '.' } else { '#' };
    let row = |line: &str| line.chars().skip(1).step_by(2).map(sign).collect();
    text.lines().skip(1).step_by(2).map(row).collect()
}

#[test]
fn a_picture_gives_the_same_maze_however_it_was_saved() {
    let folder = tempdir().unwrap();
    let (here, path) = (folder.path(), folder.path().join("house.PNG"));
    save_house(&path, ColorType::Grayscale, [&[255], &[0]], 1);
    let text = printed(here, "--mask house.PNG");
    assert_eq!(cells_of(&text), HOUSE);
    let ways: [(_, [&[u8]; 2], _); 8] = [
        (ColorType::Grayscale, [&[170], &[110]], 3),
        (ColorType::Grayscale, [&[255, 255], &[9, 9]], 1),
        (ColorType::Indexed, [&[0], &[1]], 10),
        (ColorType::Rgb, [&[255; 3], &[255, 240, 0]], 200),
        (ColorType::Rgb, [&[255, 255, 0], &[0; 3]], 2),
        (ColorType::Rgba, [&[255; 4], &[0, 0, 0, 255]], 2),
        (ColorType::Rgba, [&[0; 4], &[255; 4]], 2),
        (ColorType::GrayscaleAlpha, [&[0, 0], &[0, 255]], 2),
    ];
    for (colours, inks, scale) in ways {
        save_house(&path, colours, inks, scale);
        let again = printed(here, "--mask house.PNG --width 7");
        assert_eq!(again, text, "{inks:?}");
    }
    run_in(
        here,
        "maze --seed 7 --mask house.PNG --width 7 --export a.png",
    )
    .success();
    assert_picture_shows(&here.join("a.png"), &text, 16);
}

#[test]
fn a_maze_in_sierpinskis_triangle_has_its_corners_and_its_hole() {
    let cells = cells_of(&printed(Path::new("."), "--mask Sierpinski --width 64"));
    let has = |x: usize, y: usize| cells[y].as_bytes()[x] == b'#';
    // An equilateral triangle is √3/2 as high as it is wide.
    assert_eq!((cells[0].len(), cells.len().abs_diff(55) <= 1), (64, true));
    assert!(has(32, 3) && has(3, 53) && has(60, 53));
    assert!(!has(32, 38) && !has(5, 5) && !has(58, 5));
}

#[test]
fn a_mask_or_grid_that_cannot_be_used_is_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    let here = folder.path();
    let grey = ColorType::Grayscale;
    save_house(&here.join("blank.png"), grey, [&[255], &[250]], 1);
    save_house(&here.join("house.png"), grey, [&[255], &[0]], 9);
    let whole = std::fs::read(here.join("house.png")).unwrap();
    std::fs::write(here.join("short.png"), &whole[..whole.len() / 2]).unwrap();
    std::fs::write(here.join("photo.png"), b"\xFF\xD8\xFF\xE0 JFIF").unwrap();
    for (flags, status, message) in [
        ("--mask none.png --export a.svg", 1, "cannot use none.png"),
        ("--mask blank.png --export a.svg", 1, "it is blank"),
        ("--mask short.png --export a.svg", 1, "cut short"),
        ("--mask photo.png --export a.svg", 1, "not a PNG"),
        ("--mask square --export a.svg", 2, "one of sierpinski, koch"),
        ("--mask house.png --export house.png", 2, "is read by"),
        ("--mask koch --width 1 --export a.svg", 2, "larger --width"),
        ("--grid hex --width 501 --export a.svg", 2, "up to 500"),
        ("--grid round --export -", 2, ".pdf, .svg or .png"),
    ] {
        assert_refused(run_in(here, &format!("maze {flags}")), status, message);
    }
    assert_eq!(here.read_dir().unwrap().count(), 4);
    assert_eq!(std::fs::read(here.join("house.png")).unwrap(), whole);
}
