//! The black ground that fire and lightning leave, which greens again in time.

use bevy::prelude::*;

use super::SCENERY;
use super::ground::{Ground, Region};

const CELL_SIDE: f32 = 4.0;
pub(crate) const CELLS: UVec2 = uvec2(
    ((SCENERY.max.x - SCENERY.min.x) / CELL_SIDE) as u32,
    ((SCENERY.max.y - SCENERY.min.y) / CELL_SIDE) as u32,
);
/// A cell heals by one step in this many ticks, so the blackest takes 150 seconds.
pub(crate) const HEALING_TICKS: u64 = 35;

/// How black each cell of the scenery is, row by row from the bottom. It is empty while all is green.
#[derive(Resource, Default)]
pub(crate) struct Scars(Vec<u8>);

impl Scars {
    pub fn cells(&self) -> &[u8] {
        &self.0
    }

    /// Gives how black the ground is at a point, from 0 to 1.
    pub fn at(&self, point: Vec2) -> f32 {
        let black = self.0.get(index_of(cell_of(point))).copied();
        f32::from(black.unwrap_or(0)) / 255.0
    }

    /// Makes a patch of one region at least this `black` in its middle, and less so toward its rim.
    pub fn blacken(&mut self, ground: &Ground, region: Region, patch: Rect, black: f32) {
        self.0.resize(CELLS.element_product() as usize, 0);
        let radii = patch.half_size().max(Vec2::splat(CELL_SIDE));
        let [first, last] = [-radii, radii].map(|corner| cell_of(patch.center() + corner));
        for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| uvec2(x, y))) {
            let middle = SCENERY.min + (cell.as_vec2() + 0.5) * CELL_SIDE;
            let nearness = 1.0 - ((middle - patch.center()) / radii).length_squared();
            let seen = ground.terrain_at(middle).map(|it| ground.region_of(it));
            // The ridge behind a burning one stays green.
            if seen.is_none_or(|seen| seen == region) {
                let old = &mut self.0[index_of(cell)];
                *old = (*old).max((255.0 * black * (2.0 * nearness).min(1.0)) as u8);
            }
        }
    }

    pub fn heal(&mut self) {
        for black in &mut self.0 {
            *black = black.saturating_sub(1);
        }
        if self.0.iter().all(|&black| black == 0) {
            self.0.clear();
        }
    }
}

fn cell_of(point: Vec2) -> UVec2 {
    ((point - SCENERY.min) / CELL_SIDE)
        .as_uvec2()
        .min(CELLS - 1)
}

fn index_of(cell: UVec2) -> usize {
    (cell.y * CELLS.x + cell.x) as usize
}
