//! Writes a maze of any layout as a PNG: black walls on white, with both ends red.

use std::f32::consts::TAU;
use std::io::{self, Write};

use glam::Vec2;
use png::{ColorType, Encoder};

use super::lines::{END_RADIUS, PATH_WIDTH, WALL_WIDTH};
use super::picture::Picture;
use super::png::{BLACK, BLUE, RED, WHITE, add_title};
use crate::export::raster::Raster;
use crate::geometry::maze::tiling::Wall;

const MARGIN_CELLS: f32 = 0.5;
/// The palette has this many strengths of each ink, so that a pixel takes one byte.
const STRENGTHS: u8 = 32;
const PIECES_PER_CURVE: u8 = 6;

pub(super) fn write(
    picture: Picture,
    out: &mut dyn Write,
    title: &str,
    square_px: u32,
) -> io::Result<()> {
    let (min, max) = picture.layout.bounds();
    let cell_px = 2.0 * square_px as f32;
    let size = ((max - min + 2.0 * MARGIN_CELLS) * cell_px)
        .ceil()
        .as_uvec2();
    let to_px = |place: Vec2| (place - min + MARGIN_CELLS) * cell_px;
    let pen_px = |width: f32| (width * cell_px).max(1.0);
    let polyline = |pieces: u8, at: &dyn Fn(f32) -> Vec2| {
        Vec::from_iter((0..=pieces).map(|n| to_px(at(f32::from(n) / f32::from(pieces)))))
    };

    let mut raster = Raster::new(size);
    let (mut pixels, mut palette) = (vec![0; raster.coverage().len()], Vec::new());
    // Where two inks meet on a pixel, the stronger stays.
    let mut paint = |raster: &mut Raster, ink| {
        let first_shade = (palette.len() / 3) as u8;
        palette.extend(shades(ink));
        for (pixel, &covered) in pixels.iter_mut().zip(raster.coverage()) {
            let strength = covered / (u8::MAX / STRENGTHS + 1);
            if strength >= (*pixel % STRENGTHS).max(1) {
                *pixel = first_shade + strength;
            }
        }
        raster.clear();
    };

    let bends = (picture.path()).map(|bend| polyline(PIECES_PER_CURVE, &|share| bend.at(share)));
    raster.stroke(bends, pen_px(PATH_WIDTH));
    paint(&mut raster, if picture.exit.is_some() { BLUE } else { RED });
    if let Some([start, exit]) = picture.ends() {
        let ring = |share| start + END_RADIUS * Vec2::from_angle(share * TAU);
        raster.stroke([polyline(4 * PIECES_PER_CURVE, &ring)], pen_px(WALL_WIDTH));
        raster.stroke([[to_px(exit)]], pen_px(2.0 * END_RADIUS + WALL_WIDTH));
        paint(&mut raster, RED);
    }
    let walls = picture.walls().map(|wall| match wall {
        Wall::Straight(from, to) => vec![to_px(from), to_px(to)],
        Wall::Arc { .. } => polyline(PIECES_PER_CURVE, &|share| wall.at(share)),
    });
    raster.stroke(walls, pen_px(WALL_WIDTH));
    paint(&mut raster, BLACK);
    drop(raster);

    let mut encoder = Encoder::new(out, size.x, size.y);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette);
    add_title(&mut encoder, title)?;
    let mut file = encoder.write_header()?;
    file.write_image_data(&pixels)?;
    Ok(file.finish()?)
}

/// Returns the palette entries from white to `ink`, as bytes of red, green and blue.
fn shades(ink: [u8; 3]) -> impl Iterator<Item = u8> {
    (0..STRENGTHS).flat_map(move |strength| {
        let share = f32::from(strength) / f32::from(STRENGTHS - 1);
        (WHITE.into_iter().zip(ink)).map(move |(paper, ink)| {
            (f32::from(paper) * (1.0 - share) + f32::from(ink) * share).round() as u8
        })
    })
}
