//! The shape that a maze is cut to: that of a picture, or of a fractal.

mod figure;
mod picture;

use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::layout::MAX_SHAPED_SIDE;
use super::tiling::HEX_ROW;
use super::{Size, Tiling};
use crate::geometry::fractal::exhibit::Figure;

/// The longer side of a shaped maze whose size is not given. A third and a ninth of it are whole.
const USUAL_SIDE: u32 = 54;
/// A thin figure is made up to half as large again, to have so many cells.
const LEAST_USUAL_CELLS: f32 = 1100.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Figure(Figure),
    Picture(Arc<Mask>),
}

impl Shape {
    /// One word, for reports and titles.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Figure(figure) => figure.name(),
            Self::Picture(_) => "picture",
        }
    }

    /// A figure has as much detail as a maze of this `size` can show.
    pub(super) fn mask_for(&self, tiling: Tiling, size: Size) -> Arc<Mask> {
        let sized = |width, height| self.mask(Size::new(width, height).unwrap_or(size));
        match tiling {
            Tiling::Square => self.mask(size),
            Tiling::Hex => sized(
                size.width(),
                (size.height() as f32 * HEX_ROW).round() as u32,
            ),
            Tiling::Round => {
                // Its corners have to fit in the circle.
                let large = sized(size.width(), size.width());
                let share = large.size().max_element() / (2.0 * large.radius());
                let side = ((size.width() as f32 * share).ceil() as u32).clamp(1, size.width());
                sized(side, side)
            }
        }
    }

    fn mask(&self, size: Size) -> Arc<Mask> {
        match self {
            Self::Figure(figure) => Arc::new(figure::mask(*figure, size)),
            Self::Picture(mask) => mask.clone(),
        }
    }

    /// The size of a maze in this shape. A side that is not given follows from its proportions.
    pub(crate) fn size(
        &self,
        tiling: Tiling,
        width: Option<u32>,
        height: Option<u32>,
    ) -> (u32, u32) {
        let usual = Size::new(USUAL_SIDE, USUAL_SIDE).expect("within the limits");
        let mask = self.mask(usual);
        // A small picture is a plan, with a pixel for each cell.
        let mut scale = (USUAL_SIDE as f32 / mask.size().max_element()).min(1.0);
        if let Self::Figure(_) = self {
            let cells = mask.dark.iter().filter(|&&it| it).count() as f32 * scale * scale;
            scale *= (LEAST_USUAL_CELLS / cells).sqrt().clamp(1.0, 1.5);
        }
        let pixels = match tiling {
            Tiling::Square => mask.size(),
            Tiling::Hex => mask.size() / Vec2::new(1.0, HEX_ROW),
            Tiling::Round => Vec2::splat(2.0 * mask.radius()),
        };
        if let Some((cells, side)) = width.zip(Some(pixels.x)).or(height.zip(Some(pixels.y))) {
            scale = cells as f32 / side;
        }
        let cells = (pixels * scale).round().as_uvec2();
        let cells = cells.clamp(UVec2::ONE, UVec2::splat(MAX_SHAPED_SIDE));
        (width.unwrap_or(cells.x), height.unwrap_or(cells.y))
    }
}

/// A picture in black and white. The maze fills the black.
#[derive(Debug, PartialEq)]
pub(crate) struct Mask {
    size: UVec2,
    /// Row after row.
    dark: Vec<bool>,
}

impl Mask {
    pub(super) fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// `place` is in pixels from the top left.
    pub(super) fn is_dark(&self, place: Vec2) -> bool {
        let pixel = place.as_uvec2();
        (place.min_element() >= 0.0 && pixel.cmplt(self.size).all())
            && self.dark[(pixel.y * self.size.x + pixel.x) as usize]
    }

    /// From the middle to the farthest dark pixel.
    pub(super) fn radius(&self) -> f32 {
        let dark = (0..).zip(&self.dark).filter(|(_, is_dark)| **is_dark);
        let places = dark.map(|(at, _)| UVec2::new(at % self.size.x, at / self.size.x).as_vec2());
        let distances = places.map(|place| place.distance(self.size() / 2.0 - 0.5));
        distances.fold(0.0, f32::max) + 0.5
    }
}
