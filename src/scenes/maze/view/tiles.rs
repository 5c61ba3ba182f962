//! Describes each cell in view for the shader, so that a frame costs the same in any size of maze.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bytemuck::{Pod, Zeroable};

use crate::geometry::maze::tiling::{SIDES, sides_in};
use crate::geometry::maze::{AnyCarver, Cell, Kind, Layout};
use crate::scenes::maze::model::Overlays;
use crate::scenes::maze::model::making::Finished;
use crate::scenes::maze::model::walker::Walker;
use crate::shell::picture::texture::{self, to_byte};

/// In `Tile::openings`, above the six sides. A tile with neither is not part of the maze.
const CARVED: u8 = 1 << 6;
const ROCK: u8 = 1 << 7;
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
    pub fn empty(area: URect) -> Self {
        Self {
            area,
            tiles: vec![Tile::default(); area.size().element_product() as usize],
        }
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

    fn for_each(&mut self, layout: &Layout, mut describe: impl FnMut(Cell, &mut Tile)) {
        for (y, row) in (self.area.min.y..).zip(self.tiles.chunks_mut(self.area.width() as usize)) {
            let cells = (self.area.min.x..).map(|x| Cell { x, y });
            (cells.zip(row))
                .filter(|(cell, _)| layout.contains(*cell))
                .for_each(|(cell, tile)| describe(cell, tile));
        }
    }

    /// Shows the passages so far and the `path` being worked on, with what `seconds` leave of the embers.
    pub fn show_carving(
        &mut self,
        layout: &Layout,
        carver: &AnyCarver,
        path: &[Cell],
        embers: &mut Embers,
        seconds: f32,
    ) {
        for pair in path.windows(2) {
            let door = (0..SIDES).find_map(|side| {
                let (next, back) = layout.tiling().beside(pair[0], side)?;
                (next == pair[1]).then_some([side, back])
            });
            for (&cell, side) in pair.iter().zip(door.into_iter().flatten()) {
                if let Some(tile) = self.get(cell) {
                    tile.path |= 1 << side;
                }
            }
        }

        let cells = carver.cells();
        embers.0.resize(cells.index_count(), Ember::default());
        self.for_each(layout, |cell, tile| {
            let ember = &mut embers.0[cells.index(cell)];
            let is_carved = cells.kind(cell) != Kind::Uncarved;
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
            tile.openings = cells.openings(cell) | if is_carved { CARVED } else { ROCK };
            tile.heat = to_byte(ember.heat * 0.6);
            (tile.old_path, tile.old_path_opacity) = (ember.path, to_byte(ember.path_opacity));
        });
    }

    pub fn show_finished(&mut self, finished: &Finished, walker: &Walker, overlays: &Overlays) {
        let (layout, cells) = (finished.maze.layout(), finished.maze.cells());
        let longest = finished.farthest.max(1) as f32;
        let solution_front = overlays.solution.reach * finished.statistics.solution_length as f32;
        let flood_front = overlays.flood.reach * (1.0 + CREST);
        self.for_each(layout, |cell, tile| {
            let steps = finished.distances[cells.index(cell)] as f32;
            let (openings, distance) = (cells.openings(cell), steps / longest);
            tile.openings = openings | CARVED;
            if distance < flood_front {
                let behind_front = (flood_front - distance) / CREST;
                (tile.flood_opacity, tile.flood_tint) =
                    (to_byte(4.0 * behind_front), to_byte(distance));
                tile.heat = to_byte(0.7 * (1.0 - behind_front));
            }
            let is_marked = |cell| cells.kind(cell) == Kind::Marked;
            if overlays.solution.is_on && steps <= solution_front && is_marked(cell) {
                let goes_on =
                    |&side: &u8| layout.beside(cell, side).is_some_and(|it| is_marked(it.0));
                tile.solution = sides_in(openings).filter(goes_on).map(|it| 1 << it).sum();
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
