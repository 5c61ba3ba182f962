//! Says which cells a maze has: all of a grid, or those under a mask.

use glam::{Vec2, vec2};

use super::tiling::{SIDES, ring_length};
use super::{Cell, Mask, Size, Tiling, bridges};

/// The greatest width and height of a maze that is not a plain rectangle.
pub(crate) const MAX_SHAPED_SIDE: u32 = 500;
/// A cell looks at the mask in so many columns and rows.
const SAMPLES: u8 = 4;

#[derive(Debug)]
pub(crate) struct Layout {
    tiling: Tiling,
    /// Of a round maze, the cells of the last ring and the number of rings.
    columns: u32,
    rows: u32,
    /// By index. Empty without a mask.
    inside: Vec<bool>,
    cell_count: u32,
    start: Cell,
    bounds: (Vec2, Vec2),
}

impl Layout {
    /// A round maze is as many cells across as `size` is wide.
    pub(crate) fn new(tiling: Tiling, size: Size, mask: Option<&Mask>) -> Self {
        let rings = size.width().div_ceil(2);
        let (columns, rows) = match tiling {
            Tiling::Round => (ring_length(rings - 1), rings),
            _ => (size.width(), size.height()),
        };
        let mut layout = Self {
            tiling,
            columns,
            rows,
            inside: Vec::new(),
            cell_count: columns * rows,
            start: Cell::START,
            bounds: (Vec2::ZERO, vec2(columns as f32, rows as f32)),
        };
        if tiling != Tiling::Square {
            layout.measure();
        }
        if let Some(mask) = mask {
            layout.inside = bridges::joined(&layout, layout.cells_under(mask));
            layout.measure();
            // At one of the shape's far ends, so that the solution leads through all of it.
            let end = layout.farthest_from(layout.start);
            let ends = [end, layout.farthest_from(end)];
            layout.start = ends[usize::from(layout.index(ends[1]) < layout.index(ends[0]))];
        }
        layout
    }

    /// As if there were no walls inside.
    fn farthest_from(&self, cell: Cell) -> Cell {
        let piece = bridges::piece_from(self, cell, &mut self.inside.clone());
        piece.last().copied().unwrap_or(cell)
    }

    fn measure(&mut self) {
        let start = self.cells().next().unwrap_or(Cell::START);
        (self.start, self.cell_count) = (start, self.cells().count() as u32);
        let sides = (self.cells()).flat_map(|cell| (0..SIDES).map(move |side| (cell, side)));
        let rim = sides.filter(|&(cell, side)| self.beside(cell, side).is_none());
        let walls = rim.filter_map(|(cell, side)| self.tiling.wall(cell, side));
        let places = walls.flat_map(|wall| [0.0, 0.5, 1.0].map(|share| wall.at(share)));
        let nothing = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        self.bounds = places.fold(nothing, |(min, max), at| (min.min(at), max.max(at)));
        if self.tiling != Tiling::Hex {
            // Sines and cosines leave them a hair off the whole numbers.
            self.bounds = (self.bounds.0.round(), self.bounds.1.round());
        }
    }

    /// The mask is as large as fits, in the middle. At least one cell is under it.
    fn cells_under(&self, mask: &Mask) -> Vec<bool> {
        let (min, max) = self.bounds;
        let pixels_per_cell = match self.tiling {
            Tiling::Round => mask.radius() / self.rows as f32,
            _ => (mask.size() / (max - min)).max_element(),
        };
        let is_dark = |place: Vec2| {
            mask.is_dark((place - min.midpoint(max)) * pixels_per_cell + mask.size() / 2.0)
        };
        let mut darkness = vec![0; self.index_count()];
        for cell in self.cells() {
            let shares = (0..SAMPLES * SAMPLES).map(|n| {
                (vec2((n % SAMPLES).into(), (n / SAMPLES).into()) + 0.5) / f32::from(SAMPLES)
            });
            let dark = shares.filter(|&share| is_dark(self.tiling.place_in(cell, share)));
            darkness[self.index(cell)] = dark.count();
        }
        // A drawing in thin lines fills no cell, so half of the most will do.
        let enough = darkness.iter().max().map_or(1, |most| most.div_ceil(2));
        let mut inside = Vec::from_iter(darkness.iter().map(|&dark| dark >= enough.max(1)));
        inside[0] |= enough == 0;
        inside
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.tiling
    }

    pub(crate) fn is_masked(&self) -> bool {
        !self.inside.is_empty()
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        self.tiling == Tiling::Square && !self.is_masked()
    }

    pub(crate) fn columns(&self) -> u32 {
        self.columns
    }

    pub(crate) fn rows(&self) -> u32 {
        self.rows
    }

    pub(crate) fn cell_count(&self) -> u32 {
        self.cell_count
    }

    /// The top left cell, the centre of the rings, or an end of the mask.
    pub(crate) fn start(&self) -> Cell {
        self.start
    }

    /// A full circle is left by its rim. Any other maze may end anywhere.
    pub(super) fn may_end_at(&self, cell: Cell) -> bool {
        self.tiling != Tiling::Round || self.is_masked() || cell.y + 1 == self.rows
    }

    /// The top left and bottom right corners of the box around the cells.
    pub(crate) fn bounds(&self) -> (Vec2, Vec2) {
        self.bounds
    }

    pub(super) fn index(&self, Cell { x, y }: Cell) -> usize {
        y as usize * self.columns as usize + x as usize
    }

    pub(super) fn index_count(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    fn row_length(&self, y: u32) -> u32 {
        match self.tiling {
            Tiling::Round => ring_length(y),
            _ => self.columns,
        }
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (cell.y < self.rows && cell.x < self.row_length(cell.y))
            && (!self.is_masked() || self.inside[self.index(cell)])
    }

    /// Row after row, or ring after ring.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        let all = (0..self.rows).flat_map(|y| (0..self.row_length(y)).map(move |x| Cell { x, y }));
        all.filter(|&cell| self.contains(cell))
    }

    /// The cell beyond a side, and its number for that side.
    pub(crate) fn beside(&self, cell: Cell, side: u8) -> Option<(Cell, u8)> {
        (self.tiling.beside(cell, side)).filter(|&(beyond, _)| self.contains(beyond))
    }

    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        (0..SIDES).filter_map(move |side| Some(self.beside(cell, side)?.0))
    }
}
