//! Draws how full each part of the board is, at a cost that depends on the pixels and not the
//! cells.

use super::{Quadtree, Rows, Square, TILE_LEVEL, TILE_SIDE, low_bits};
use crate::automaton::Rect;

/// A grey picture of part of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Density {
    /// The top left cell of the top left pixel: a multiple of 2^`scale_log2` on both axes.
    pub origin: (i64, i64),
    /// The side of a pixel is 2^`scale_log2` cells.
    pub scale_log2: u32,
    pub width: usize,
    pub height: usize,
    /// The share of each pixel's cells that are alive, in 255ths, row by row. It is rounded up, so
    /// 0 means empty.
    pub pixels: Vec<u8>,
}

impl Quadtree {
    pub fn density(&self, area: Rect, scale_log2: u32) -> Density {
        let scale = scale_log2.min(Square::ROOT.level - 4);
        let Some(area) = area.intersection(Rect::EVERYTHING) else {
            return Density {
                scale_log2: scale,
                ..Density::default()
            };
        };
        let (left, top) = (area.x >> scale, area.y >> scale);
        let (width, height) = (
            (area.right() >> scale) - left + 1,
            (area.bottom() >> scale) - top + 1,
        );
        let covered = Rect::new(
            left << scale,
            top << scale,
            (width as u64) << scale,
            (height as u64) << scale,
        );
        let mut picture = Density {
            origin: (covered.x, covered.y),
            scale_log2: scale,
            width: width as usize,
            height: height as usize,
            pixels: vec![0; width as usize * height as usize],
        };
        self.root.visit(
            Square::ROOT,
            covered,
            scale.max(TILE_LEVEL),
            &mut |square, node| {
                let (x, y) = ((square.x >> scale) - left, (square.y >> scale) - top);
                match scale {
                    0 => picture.draw_tile::<0>(x, y, node.rows()),
                    1 => picture.draw_tile::<1>(x, y, node.rows()),
                    2 => picture.draw_tile::<2>(x, y, node.rows()),
                    3 => picture.draw_tile::<3>(x, y, node.rows()),
                    4 => picture.draw_tile::<4>(x, y, node.rows()),
                    5 => picture.draw_tile::<5>(x, y, node.rows()),
                    _ => {
                        picture.pixels[(y * width + x) as usize] =
                            (node.population() * 255).div_ceil(1 << (2 * scale)) as u8
                    }
                }
                Some(())
            },
        );
        picture
    }
}

impl Density {
    /// Draws a tile that spans several pixels, with its top left at pixel (`left`, `top`).
    fn draw_tile<const SCALE: usize>(&mut self, left: i64, top: i64, rows: &Rows) {
        let side = 1 << SCALE;
        let visible = (-left).max(0) as usize
            ..(self.width as i64 - left).min((TILE_SIDE / side) as i64) as usize;
        for (y, band) in (top..).zip(rows.chunks_exact(side)) {
            if !(0..self.height as i64).contains(&y) || band.iter().all(|&row| row == 0) {
                continue;
            }
            let mut shades = [0; TILE_SIDE];
            for (shade, count) in shades.iter_mut().zip(block_counts::<SCALE>(band)) {
                *shade = (count * 255).div_ceil(1 << (2 * SCALE)) as u8;
            }
            let start = (y * self.width as i64 + left + visible.start as i64) as usize;
            self.pixels[start..start + visible.len()].copy_from_slice(&shades[visible.clone()]);
        }
    }
}

/// Counts the live cells in each square block of a band of 2^`SCALE` rows, from left to right.
fn block_counts<const SCALE: usize>(band: &[u64]) -> impl Iterator<Item = u32> {
    let side = 1 << SCALE;
    // This mask has ones in the lower half of every field of twice `bits` bits.
    let lower_halves = |bits: usize| u64::MAX / ((1 << bits) + 1);
    // The first rounds of a population count leave each block's count in its own field. Even and
    // odd blocks are summed apart, which doubles the fields so that they cannot overflow.
    let mut sums = [0; 2];
    for &row in band {
        let counts = (0..SCALE).fold(row, |counts, round| {
            let (bits, mask) = (1 << round, lower_halves(1 << round));
            (counts & mask) + (counts >> bits & mask)
        });
        sums[0] += counts & lower_halves(side);
        sums[1] += counts >> side & lower_halves(side);
    }
    (0..TILE_SIDE / side).map(move |block| {
        (sums[block % 2] >> (block / 2 * 2 * side) & low_bits(2 * side as u64)) as u32
    })
}
