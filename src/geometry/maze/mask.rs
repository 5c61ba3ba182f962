//! Cuts a grid to the shape in a black and white picture.

use glam::{UVec2, Vec2, vec2};

use super::layout::Layout;
use super::tiling::Tiling;
use super::{outline, pieces};

/// Each cell samples the mask in this many columns and rows.
const SAMPLES: u8 = 4;
/// Wilson's walks are slow in a mask of this many pieces, on a grid of over [`MANY_CELLS`].
const MANY_PIECES: usize = 20;
const MANY_CELLS: usize = 100 * 100;

/// A picture in black and white, whose black part a maze fills.
#[derive(Debug, PartialEq)]
pub(crate) struct Mask {
    size: UVec2,
    dark: Vec<bool>,
}

impl Mask {
    /// Makes a mask from its pixels, row by row from the top.
    pub(crate) fn new(size: UVec2, dark: Vec<bool>) -> Self {
        Self { size, dark }
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn pixels(&self) -> &[bool] {
        &self.dark
    }

    /// Darkens what the thin, closed lines of `drawing` enclose. The two masks have the same size.
    pub(crate) fn fill_outlines_of(&mut self, drawing: &Self) {
        for pixel in outline::enclosed(drawing.size, &drawing.dark) {
            self.dark[pixel] = true;
        }
    }

    /// Returns the distance in pixels from the middle to the farthest dark pixel.
    pub(crate) fn radius(&self) -> f32 {
        let dark = (0..).zip(&self.dark).filter(|(_, is_dark)| **is_dark);
        let places = dark.map(|(at, _)| UVec2::new(at % self.size.x, at / self.size.x).as_vec2());
        let distances = places.map(|place| place.distance(self.size.as_vec2() / 2.0 - 0.5));
        distances.fold(0.0, f32::max) + 0.5
    }

    /// Keeps the cells of a `whole` grid that lie under the mask, and joins them into one piece.
    pub(crate) fn cut(&self, whole: Layout) -> Layout {
        let mut inside = self.cells_under(&whole);
        let piece_count = pieces::join(&whole, &mut inside);
        let mut layout = whole.keep_only(inside);
        layout.carves_bridges_first =
            piece_count >= MANY_PIECES && layout.index_count() > MANY_CELLS;
        layout
    }

    /// Centres the mask on the grid, as large as fits, and picks at least one cell.
    fn cells_under(&self, whole: &Layout) -> Vec<bool> {
        let ((min, max), size) = (whole.bounds(), self.size.as_vec2());
        let pixels_per_cell = match whole.tiling() {
            Tiling::Round => self.radius() / whole.rows() as f32,
            _ => (size / (max - min)).max_element(),
        };
        let is_dark =
            |place: Vec2| self.is_dark((place - min.midpoint(max)) * pixels_per_cell + size / 2.0);
        let mut darkness = vec![0; whole.index_count()];
        for cell in whole.cells() {
            let shares = (0..SAMPLES * SAMPLES).map(|n| {
                (vec2((n % SAMPLES).into(), (n / SAMPLES).into()) + 0.5) / f32::from(SAMPLES)
            });
            let dark = shares.filter(|&share| is_dark(whole.tiling().place_in(cell, share)));
            darkness[whole.index(cell)] = dark.count();
        }
        // Thin lines cover no cell fully, so a cell needs only half the darkness of the darkest.
        let enough = darkness.iter().max().map_or(1, |most| most.div_ceil(2));
        let mut inside = Vec::from_iter(darkness.iter().map(|&dark| dark >= enough.max(1)));
        inside[0] |= enough == 0;
        inside
    }

    fn is_dark(&self, place_px: Vec2) -> bool {
        let pixel = place_px.as_uvec2();
        (place_px.min_element() >= 0.0 && pixel.cmplt(self.size).all())
            && self.dark[(pixel.y * self.size.x + pixel.x) as usize]
    }
}
