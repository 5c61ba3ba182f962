//! Writes a maze of any layout as a PNG: black walls on white, with both ends red.

use std::io::{self, Write};

use glam::{UVec2, Vec2, uvec2};
use png::{ColorType, Encoder};

use super::Picture;
use super::lines::{END_RADIUS, PATH_WIDTH, WALL_WIDTH};
use super::png::{BLACK, BLUE, RED, WHITE, add_title};
use crate::geometry::maze::tiling::Wall;

/// The whole picture is in memory, at a byte a pixel.
pub(super) const MAX_SIDE_PX: u32 = 16_384;
/// In cells.
const MARGIN: f32 = 0.5;
/// A pixel is one of the inks, at one of so many strengths.
const INKS: [[u8; 3]; 3] = [BLUE, RED, BLACK];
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
    let size = ((max - min + 2.0 * MARGIN) * cell_px).ceil().as_uvec2();
    let mut canvas = Canvas {
        size,
        pixels: vec![0; size.element_product() as usize],
        origin: min - MARGIN,
        cell_px,
    };
    let path_ink = if picture.exit.is_some() { BLUE } else { RED };
    for bend in picture.path() {
        canvas.curve(|share| bend.at(share), PATH_WIDTH, path_ink);
    }
    if let Some([start, exit]) = picture.ends() {
        for quarter in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let turn = |share: f32| Vec2::from_angle(share * std::f32::consts::FRAC_PI_2);
            let ring = |share| start + END_RADIUS * turn(share).rotate(quarter);
            canvas.curve(ring, WALL_WIDTH, RED);
        }
        canvas.line([exit; 2], 2.0 * END_RADIUS + WALL_WIDTH, RED);
    }
    for wall in picture.walls() {
        match wall {
            Wall::Straight(from, to) => canvas.line([from, to], WALL_WIDTH, BLACK),
            Wall::Arc { .. } => canvas.curve(|share| wall.at(share), WALL_WIDTH, BLACK),
        }
    }

    let mut encoder = Encoder::new(out, size.x, size.y);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(INKS.into_iter().flat_map(shades)));
    add_title(&mut encoder, title)?;
    let mut file = encoder.write_header()?;
    file.write_image_data(&canvas.pixels)?;
    Ok(file.finish()?)
}

/// From the paper to the ink, as red, green and blue.
fn shades(ink: [u8; 3]) -> impl Iterator<Item = u8> {
    (0..STRENGTHS).flat_map(move |strength| {
        let share = f32::from(strength) / f32::from(STRENGTHS - 1);
        (WHITE.into_iter().zip(ink)).map(move |(paper, ink)| {
            (f32::from(paper) * (1.0 - share) + f32::from(ink) * share).round() as u8
        })
    })
}

struct Canvas {
    size: UVec2,
    pixels: Vec<u8>,
    /// The top left corner, in cells.
    origin: Vec2,
    cell_px: f32,
}

impl Canvas {
    fn curve(&mut self, at: impl Fn(f32) -> Vec2, width: f32, ink: [u8; 3]) {
        for piece in 0..PIECES_PER_CURVE {
            let ends = [piece, piece + 1].map(|n| at(f32::from(n) / f32::from(PIECES_PER_CURVE)));
            self.line(ends, width, ink);
        }
    }

    /// With round ends, and at least a pixel wide. Of two inks on a pixel the stronger stays.
    fn line(&mut self, ends: [Vec2; 2], width: f32, ink: [u8; 3]) {
        let [from, to] = ends.map(|end| (end - self.origin) * self.cell_px);
        let reach = (width * self.cell_px).max(1.0) / 2.0 + 0.5;
        let first = (from.min(to) - reach).as_uvec2();
        let last = (from.max(to) + reach).ceil().as_uvec2().min(self.size);
        let shades = INKS.iter().take_while(|&&it| it != ink).count() as u8 * STRENGTHS;
        let along = to - from;
        for pixel in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| uvec2(x, y))) {
            let place = pixel.as_vec2() + 0.5 - from;
            let share = (place.dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
            let cover = (reach - place.distance(share * along)).min(1.0);
            let strength = (cover * f32::from(STRENGTHS - 1)).round() as u8;
            let pixel = &mut self.pixels[(pixel.y * self.size.x + pixel.x) as usize];
            if strength >= (*pixel % STRENGTHS).max(1) {
                *pixel = shades + strength;
            }
        }
    }
}
