//! Describes each cell in view for the shader, so that a frame costs the same in any size of maze.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bytemuck::{Pod, Zeroable};

use crate::geometry::maze::{Carver, Cell, Direction, Grid, Kind};
use crate::scenes::maze::model::Overlays;
use crate::scenes::maze::model::making::Finished;
use crate::scenes::maze::model::walker::Walker;
use crate::shell::picture::texture::{self, to_byte};

/// In `Tile::openings`, above the four sides.
const CARVED: u8 = 1 << 4;
/// The times in which a new passage cools, and an erased loop fades.
const COOLING_S: f32 = 0.9;
const FADING_S: f32 = 0.45;
/// The bright front of the flood, as a share of the longest distance.
const CREST: f32 = 0.06;
const OLD_TRAIL_OPACITY: u8 = 90;

/// One texel. The first four fields are sets of sides, and the rest go from 0 to 255.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tile {
    openings: u8,
    /// The walk being carved, or the player's way back.
    path: u8,
    /// Erased loops, or where the player has turned back.
    old_path: u8,
    solution: u8,
    old_path_opacity: u8,
    heat: u8,
    flood_opacity: u8,
    flood_tint: u8,
}

/// What lingers in each cell of a maze being carved, by its index in the grid.
#[derive(Component, Default)]
pub(super) struct Embers(Vec<Ember>);

#[derive(Clone, Copy, Default)]
struct Ember {
    was_carved: bool,
    heat: f32,
    path: u8,
    path_opacity: f32,
}

/// The tiles of a rectangle of cells.
pub(super) struct Tiles {
    area: URect,
    tiles: Vec<Tile>,
}

impl Tiles {
    pub fn of_rock(area: URect) -> Self {
        Self {
            area,
            tiles: vec![Tile::default(); area.size().element_product() as usize],
        }
    }

    /// The corner of the first tile, in the maze.
    pub fn origin(&self) -> Vec2 {
        self.area.min.as_vec2()
    }

    pub fn to_image(&self) -> Image {
        let bytes = bytemuck::cast_slice(&self.tiles).to_vec();
        texture::from_bytes(self.area.size(), TextureFormat::Rg32Uint, bytes)
    }

    fn get(&mut self, Cell { x, y }: Cell) -> Option<&mut Tile> {
        let at = uvec2(x, y).wrapping_sub(self.area.min);
        at.cmplt(self.area.size())
            .all()
            .then(|| &mut self.tiles[(at.y * self.area.width() + at.x) as usize])
    }

    fn for_each(&mut self, grid: &Grid, mut describe: impl FnMut(usize, &mut Tile)) {
        for (y, row) in (self.area.min.y..).zip(self.tiles.chunks_mut(self.area.width() as usize)) {
            let first = grid.index(Cell {
                x: self.area.min.x,
                y,
            });
            (first..)
                .zip(row)
                .for_each(|(index, tile)| describe(index, tile));
        }
    }

    /// Shows the passages so far and the `path` being worked on, with what `seconds` leave of the embers.
    pub fn show_carving(
        &mut self,
        carver: &Carver,
        path: &[usize],
        embers: &mut Embers,
        seconds: f32,
    ) {
        let grid = carver.grid();
        for pair in path.windows(2) {
            for side in Direction::ALL
                .into_iter()
                .filter(|&side| grid.beside(pair[0], side) == pair[1])
            {
                for (index, side) in [(pair[0], side), (pair[1], side.opposite())] {
                    self.get(grid.cell(index))
                        .into_iter()
                        .for_each(|tile| tile.path |= side.bit());
                }
            }
        }

        embers.0.resize(grid.index_count(), Ember::default());
        self.for_each(grid, |index, tile| {
            let (ember, is_carved) = (&mut embers.0[index], grid.kind(index) != Kind::Rock);
            ember.heat = if is_carved && !ember.was_carved {
                1.0
            } else {
                ember.heat - seconds / COOLING_S
            };
            ember.was_carved = is_carved;
            ember.path_opacity -= seconds / FADING_S;
            if tile.path != 0 {
                (ember.path, ember.path_opacity) = (tile.path, 0.6);
            }
            tile.openings = grid.openings(index) | (CARVED * u8::from(is_carved));
            tile.heat = to_byte(ember.heat * 0.6);
            (tile.old_path, tile.old_path_opacity) = (ember.path, to_byte(ember.path_opacity));
        });
    }

    pub fn show_finished(&mut self, finished: &Finished, walker: &Walker, overlays: &Overlays) {
        let grid = finished.maze.grid();
        let longest = finished.statistics.solution_length.max(1) as f32;
        let flood_front = overlays.flood.reach * (1.0 + CREST);
        self.for_each(grid, |index, tile| {
            let (openings, distance) = (
                grid.openings(index),
                finished.distances[index] as f32 / longest,
            );
            tile.openings = openings | CARVED;
            if distance < flood_front {
                let behind_front = (flood_front - distance) / CREST;
                (tile.flood_opacity, tile.flood_tint) =
                    (to_byte(4.0 * behind_front), to_byte(distance));
                tile.heat = to_byte(0.7 * (1.0 - behind_front));
            }
            if grid.kind(index) == Kind::Marked
                && overlays.solution.is_on
                && distance <= overlays.solution.reach
            {
                let marked = Direction::ALL
                    .into_iter()
                    .filter(|&side| grid.kind(grid.beside(index, side)) == Kind::Marked);
                tile.solution = openings & marked.map(Direction::bit).sum::<u8>();
            }
        });
        for (cell, footprints) in walker.trail() {
            if let Some(tile) = self.get(cell) {
                (tile.path, tile.old_path, tile.old_path_opacity) =
                    (footprints.way_back, footprints.ever, OLD_TRAIL_OPACITY);
            }
        }
    }
}
