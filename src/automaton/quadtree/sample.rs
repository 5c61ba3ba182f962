//! Picks one cell's state for each pixel of a picture, at a cost that depends only on the pixels.

use super::{Density, Planes, Square, Stack, TILE_LEVEL, low_bits};

impl Planes {
    /// Returns the state of one cell in each pixel of `picture`. With `prefers_odd`, it picks an
    /// odd state if there is one.
    pub fn sample(&self, picture: &Density, prefers_odd: bool) -> Vec<u8> {
        let mut sampler = Sampler {
            picture,
            prefers_odd,
            states: vec![0; picture.pixels.len()],
        };
        sampler.visit(self.root(), Square::ROOT);
        sampler.states
    }
}

struct Sampler<'a> {
    picture: &'a Density,
    prefers_odd: bool,
    states: Vec<u8>,
}

impl Sampler<'_> {
    fn visit(&mut self, stack: Stack, square: Square) {
        let &Density {
            origin,
            scale_log2: scale,
            width,
            height,
            ..
        } = self.picture;
        let pixels = 1i128 << (square.level - scale);
        let [left, top] = [(square.x, origin.0), (square.y, origin.1)]
            .map(|(at, first)| i128::from(at >> scale) - i128::from(first >> scale));
        let [columns, rows] = [(left, width), (top, height)]
            .map(|(first, length)| first.max(0)..(first + pixels).min(length as i128));
        if stack.is_empty() || columns.is_empty() || rows.is_empty() {
            return;
        }
        if square.level > scale.max(TILE_LEVEL) {
            let children = stack.children().into_iter().enumerate();
            return children.for_each(|(corner, child)| self.visit(child, square.quadrant(corner)));
        }
        let (tile, side) = (
            self.some_tile(stack, square.level),
            1 << scale.min(TILE_LEVEL),
        );
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let index = y as usize * width + x as usize;
            if self.picture.pixels[index] > 0 {
                self.states[index] = self.some_state(
                    tile,
                    (x - left) as usize * side,
                    (y - top) as usize * side,
                    side,
                );
            }
        }
    }

    fn some_tile<'a>(&self, stack: Stack<'a>, level: u32) -> Stack<'a> {
        let rank = |child: &Stack| {
            (
                !child.is_empty(),
                self.prefers_odd && !child.0[0].is_empty(),
            )
        };
        (TILE_LEVEL..level).fold(stack, |stack, _| {
            stack
                .children()
                .into_iter()
                .max_by_key(rank)
                .unwrap_or(stack)
        })
    }

    fn some_state(&self, tile: Stack, left: usize, top: usize, side: usize) -> u8 {
        let first_in = |planes: usize| {
            (top..top + side).find_map(|y| {
                let cells = tile.0[..planes]
                    .iter()
                    .fold(0, |all, plane| all | plane.rows()[y]);
                let cells = cells & low_bits(side as u64) << left;
                (cells != 0).then(|| tile.state(cells.trailing_zeros() as usize, y))
            })
        };
        let odd = self.prefers_odd.then(|| first_in(1)).flatten();
        odd.or_else(|| first_in(tile.0.len())).unwrap_or(0)
    }
}

#[test]
fn a_pixel_has_the_state_of_a_cell_in_it_at_every_scale() {
    let cells = [
        ((-300, 5), 7),
        ((70, -9), 2),
        ((900, 640), 200),
        ((901, 640), 3),
    ];
    let planes = Planes::from_cells(cells);
    for scale in 1..9 {
        let picture = planes.occupied().density(planes.bounds().unwrap(), scale);
        let mut states = planes.sample(&picture, true);
        states.retain(|&state| state != 0);
        assert_eq!(states, [2, 7, 3], "{scale}");
    }
}
