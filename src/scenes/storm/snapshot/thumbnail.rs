//! Draws a landscape in flat daylight colours and without a GPU, for the list of kept work.

use bevy::prelude::*;
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Transform};

use super::Snapshot;
use crate::geometry::landscape::tree::Species;
use crate::scenes::storm::model::WORLD;
use crate::scenes::storm::model::ground::Ground;
use crate::scenes::storm::model::land::{Look, Water};
use crate::scenes::storm::model::terrain::Terrain;
use crate::scenes::storm::model::tree::Tree;

const SKY: u32 = 0x9cc0e8;
const WOOD: u32 = 0x3a2a20;
/// The colours of the crowns, so that neighbours stand apart.
const LEAVES: [u32; 3] = [0x2f8040, 0x58a848, 0x8cc458];
/// The distance between the points of a skyline, which is one pixel of the picture.
const STEP: usize = 10;

pub(super) fn draw(snapshot: &Snapshot, picture: &mut Pixmap) {
    let scale = picture.width() as f32 / WORLD.x;
    let to_pixels = Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, picture.height() as f32);
    let mut fill = |shape: Option<Path>, colour: Srgba| {
        let [red, green, blue, _] = colour.to_u8_array();
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        if let Some(shape) = shape {
            picture.fill_path(&shape, &paint, FillRule::Winding, to_pixels, None);
        }
    };
    let landscape = &snapshot.landscape;
    let [sky, rock, water, ground] = match &landscape.look {
        Look::Flat(it) => [it.sky, it.ground, it.water, it.ground],
        Look::Lit(it) if landscape.water == Water::Dry => [SKY, it.rock[0], it.plain[0], it.shore],
        Look::Lit(it) => [SKY, it.rock[0], it.water, it.shore],
    }
    .map(colour);
    let below =
        |height: f32| corners(Rect::new(0.0, 0.0, WORLD.x, height)).map(PathBuilder::from_rect);
    fill(below(WORLD.y), sky);
    fill(below(landscape.horizon()), water);

    let terrains = snapshot.terrains();
    let land = Ground::new(landscape, &terrains);
    let trees = Vec::from_iter(snapshot.trees().iter().map(|tree| tree.standing_on(&land)));
    for terrain in &terrains {
        let haze = 0.6 * (1.0 - (terrain.rank + 1) as f32 / land.ridges().len() as f32).max(0.0);
        let is_shore = terrain.rank == land.shore().rank;
        fill(
            skyline(terrain),
            if is_shore {
                ground
            } else {
                rock.mix(&sky, haze)
            },
        );
        let is_here = |it: &&Tree| land.terrain_behind(it.region, it.root.y).rank == terrain.rank;
        for (index, tree) in trees.iter().filter(is_here).enumerate() {
            let root = tree.root;
            if is_shore {
                let trunk =
                    Rect::from_corners(root - Vec2::X * 4.0, root + vec2(4.0, tree.height / 2.0));
                fill(corners(trunk).map(PathBuilder::from_rect), colour(WOOD));
            }
            let leaves = colour(LEAVES[index % LEAVES.len()]).mix(&sky, haze);
            fill(crown(tree, root).filter(|_| !tree.is_submerged), leaves);
        }
    }
}

fn skyline(terrain: &Terrain) -> Option<Path> {
    let foot = terrain.foot.max(0.0);
    let mut path = PathBuilder::new();
    path.move_to(0.0, foot);
    for x in (0..=WORLD.x as usize).step_by(STEP) {
        path.line_to(x as f32, terrain.height_at(x as f32).max(foot));
    }
    path.line_to(WORLD.x, foot);
    path.finish()
}

fn crown(tree: &Tree, root: Vec2) -> Option<Path> {
    let low = root + vec2(-tree.half_width(), 0.22 * tree.height);
    let high = root + vec2(tree.half_width(), tree.height);
    if tree.species != Species::Spruce {
        return PathBuilder::from_oval(corners(Rect::from_corners(low, high))?);
    }
    let mut path = PathBuilder::new();
    path.move_to(low.x, low.y);
    path.line_to(root.x, high.y);
    path.line_to(high.x, low.y);
    path.finish()
}

fn corners(area: Rect) -> Option<tiny_skia::Rect> {
    tiny_skia::Rect::from_ltrb(area.min.x, area.min.y, area.max.x, area.max.y)
}

fn colour(hex: u32) -> Srgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    Srgba::rgb_u8(red, green, blue)
}
