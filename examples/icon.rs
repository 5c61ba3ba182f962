//! Draws the program's icon: a cloud of ever smaller billows, a bolt and a ridge.
//!
//! `cargo run --no-default-features --example icon -- 512 icon.png`

use std::f32::consts::PI;

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, vec2, vec3};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

const NIGHT: Vec3 = vec3(0.05, 0.06, 0.17);
const DUSK: Vec3 = vec3(0.29, 0.22, 0.5);
const AFTERGLOW: Vec3 = vec3(0.98, 0.6, 0.45);
const CLOUD_SHADE: Vec3 = vec3(0.3, 0.27, 0.56);
const CLOUD_LIT: Vec3 = vec3(0.84, 0.8, 1.0);
const GLOW: Vec3 = vec3(0.7, 0.66, 1.0);
const CLOUD_BASE: f32 = 0.53;

/// The icon's shapes, in a unit square with y up.
struct Icon {
    /// Each billow is a centre and a radius. They are listed from the back to the front.
    billows: Vec<(Vec2, f32)>,
    bolt: Vec<Vec2>,
    ridge: Vec<Vec2>,
}

/// Adds a billow, and behind it three smaller ones on its upper rim.
fn add_billow(all: &mut Vec<(Vec2, f32)>, centre: Vec2, radius: f32, depth: u32, rng: &mut Rng) {
    for turn in [0.14, 0.5, 0.86].into_iter().filter(|_| depth > 0) {
        let way = Vec2::from_angle(PI * (turn + rng.random_range(-0.07..0.07)));
        add_billow(
            all,
            centre + 0.78 * radius * way,
            0.47 * radius,
            depth - 1,
            rng,
        );
    }
    all.push((centre, radius));
}

/// Roughens a line by midpoint displacement, at right angles to each segment.
fn roughen(line: &[Vec2], roughness: f32, depth: u32, rng: &mut Rng) -> Vec<Vec2> {
    (0..depth).fold(line.to_vec(), |line, _| {
        let halves = line.windows(2).flat_map(|ends| {
            let shift = (ends[1] - ends[0]).perp() * rng.random_range(-roughness..roughness);
            [ends[0].midpoint(ends[1]) + shift, ends[1]]
        });
        [line[0]].into_iter().chain(halves).collect()
    })
}

fn distance_to_line(at: Vec2, line: &[Vec2]) -> f32 {
    let to_segment = |ends: &[Vec2]| {
        let (along, offset) = (ends[1] - ends[0], at - ends[0]);
        offset.distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0))
    };
    line.windows(2).map(to_segment).fold(f32::MAX, f32::min)
}

impl Icon {
    fn new() -> Self {
        let rng = &mut Rng::seed_from_u64(3);
        let mut billows = Vec::new();
        for (x, y, radius) in [
            (0.52, 0.68, 0.16),
            (0.27, 0.6, 0.115),
            (0.74, 0.6, 0.12),
            (0.48, 0.56, 0.12),
        ] {
            add_billow(&mut billows, vec2(x, y), radius, 2, rng);
        }
        let bolt = [(0.55, 0.6), (0.43, 0.41), (0.56, 0.34), (0.47, 0.14)];
        let ridge = [
            (0.0, 0.17),
            (0.2, 0.25),
            (0.48, 0.14),
            (0.8, 0.23),
            (1.0, 0.15),
        ];
        Self {
            billows,
            bolt: roughen(&bolt.map(Vec2::from), 0.2, 3, rng),
            ridge: roughen(&ridge.map(Vec2::from), 0.13, 4, rng),
        }
    }

    /// Returns red, green, blue and opacity at a point. Edges are blurred over one `pixel`.
    fn colour(&self, at: Vec2, pixel: f32) -> [u8; 4] {
        let within = |distance: f32| (0.5 - distance / pixel).clamp(0.0, 1.0);
        let afterglow = ((0.62 - at.y) / 0.47).clamp(0.0, 1.0).powi(2);
        let mut colour = DUSK.lerp(NIGHT, at.y).lerp(AFTERGLOW, afterglow);
        let to_bolt = distance_to_line(at, &self.bolt);
        colour = colour.lerp(GLOW, 0.9 * (-16.0 * to_bolt).exp());
        colour = colour.lerp(Vec3::ONE, within(to_bolt - 0.005 - 0.03 * at.y));

        let stretch = self.ridge.windows(2).find(|ends| ends[1].x >= at.x);
        let above = stretch.map(|ends| (ends[1] - ends[0]).normalize().perp_dot(at - ends[0]));
        colour = colour.lerp(NIGHT, above.map_or(0.0, within));
        for &(centre, radius) in &self.billows {
            let light = 0.2 + 0.22 * (at.y - centre.y) / radius + 1.9 * (at.y - CLOUD_BASE);
            let cover = within((at.distance(centre) - radius).max(CLOUD_BASE - at.y));
            colour = colour.lerp(CLOUD_SHADE.lerp(CLOUD_LIT, light.clamp(0.0, 1.0)), cover);
        }
        let past_corner = ((at - 0.5).abs() - 0.27).max(Vec2::ZERO).length() - 0.2;
        let shades = colour.extend(within(past_corner)).to_array();
        shades.map(|shade| (255.0 * shade).round() as u8)
    }
}

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    let (side, path) = (words.next().zip(words.next())).context("give a size and a file's name")?;
    let (side, icon): (u32, _) = (side.parse()?, Icon::new());
    let pixel = 1.0 / side as f32;
    let places = (0..side)
        .rev()
        .flat_map(|y| (0..side).map(move |x| vec2(x as f32, y as f32)));
    let bytes = Vec::from_iter(places.flat_map(|at| icon.colour((at + 0.5) * pixel, pixel)));
    let mut encoder = png::Encoder::new(std::fs::File::create(path)?, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    Ok(encoder.write_header()?.write_image_data(&bytes)?)
}
