//! Small pictures of the tree shapes, in one texture, from which the far trees are drawn.
//!
//! Red is the leaves' exposure to the light, and green their coverage. Blue is the wood's coverage,
//! and alpha the light along the middle of each limb, which makes it look round.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::textures;
use super::tree_meshes::Shape;
use crate::geometry::landscape::tree::{self, TreeShape};
use crate::scenes::storm::model::land::Flora;
use crate::scenes::storm::model::tree::Tree;

/// The texture has this many sprites each way, each of this many texels. `far_tree.wgsl` knows both.
const COLUMNS: usize = 8;
const SIDE: usize = 128;
const MIP_LEVELS: usize = 6;
/// Far trees use this many of their species' shapes.
const VARIANTS: u8 = 4;
/// A sprite reaches from this far under the root to this high, in heights of the tree.
const BOTTOM: f32 = -0.08;
const TOP: f32 = 1.12;
const LEAVES: usize = 500;
/// Leaves and twigs are drawn this much thicker, or a tree of a few pixels would be see-through.
const BOLDNESS: f32 = 1.35;

#[derive(Clone, Copy)]
pub(super) struct Sprite {
    pub index: usize,
    /// How far the picture reaches to each side of the trunk, in heights of the tree.
    pub reach: f32,
}

#[derive(Default)]
pub(super) struct TreeSprites(HashMap<Shape, Sprite>);

pub(super) fn blank() -> Image {
    let side = (COLUMNS * SIDE) as u32;
    let mut image = textures::blank(UVec2::splat(side), TextureFormat::Rgba8Unorm);
    image.texture_descriptor.mip_level_count = MIP_LEVELS as u32;
    // Bevy would write only the first level into a texture that can be written to. Now it makes a new one.
    image.texture_descriptor.usage = TextureUsages::TEXTURE_BINDING;
    image.data = Some(vec![0; 4 * level_start(MIP_LEVELS)]);
    image
}

/// Gives the index of the first texel of a mip level.
fn level_start(level: usize) -> usize {
    (0..level)
        .map(|level| ((COLUMNS * SIDE) >> level).pow(2))
        .sum()
}

impl TreeSprites {
    /// Gives a tree's sprite, and draws that into `atlas` if it is the first of its shape.
    pub fn get(
        &mut self,
        tree: &Tree,
        flora: &Flora,
        atlas: &Handle<Image>,
        images: &mut Assets<Image>,
    ) -> Sprite {
        let variant = tree.variant % VARIANTS;
        let key = Shape::of(tree, variant);
        // Only figures that have come and gone can fill the texture.
        if self.0.len() == COLUMNS * COLUMNS && !self.0.contains_key(&key) {
            self.0.clear();
        }
        let index = self.0.len();
        *self.0.entry(key).or_insert_with(|| {
            let shape = Tree {
                variant,
                ..tree.clone()
            }
            .shape(flora)
            .simplified(LEAVES);
            let reach = shape.half_width() + 0.1;
            if let Some((texels, mut atlas)) = rasterise(&shape, reach).zip(images.get_mut(atlas)) {
                store(texels, index, atlas.data.as_deref_mut().unwrap_or_default());
            }
            Sprite { index, reach }
        })
    }
}

fn rasterise(shape: &TreeShape, reach: f32) -> Option<Vec<[u8; 4]>> {
    // A narrow tree keeps its proportions, so that it blurs alike both ways. A wide one is squeezed.
    let size = vec2((2.0 * reach).max(TOP - BOTTOM), TOP - BOTTOM) * tree::HEIGHT;
    let scale = SIDE as f32 / size;
    let origin = vec2(SIDE as f32 / 2.0, -BOTTOM * tree::HEIGHT * scale.y);
    let to_texels = Transform::from_row(scale.x, 0.0, 0.0, scale.y, origin.x, origin.y);
    let grey = |shade: f32| {
        let mut paint = Paint::default();
        let shade = (255.0 * shade) as u8;
        paint.set_color_rgba8(shade, shade, shade, u8::MAX);
        paint
    };
    let mut wood = Pixmap::new(SIDE as u32, SIDE as u32)?;
    let mut leaves = wood.clone();
    for limb in &shape.limbs {
        let mut path = PathBuilder::new();
        path.move_to(limb.points[0].x, limb.points[0].y);
        limb.points
            .iter()
            .for_each(|point| path.line_to(point.x, point.y));
        let width = limb.widths.0.midpoint(limb.widths.1);
        let width = width.max((BOLDNESS * width).min(3.0));
        let Some(path) = path.finish() else { continue };
        for (share, shade) in [(1.0, 0.15), (0.5, 1.0)] {
            let (width, line_cap) = (share * width, tiny_skia::LineCap::Round);
            let stroke = Stroke {
                width,
                line_cap,
                ..default()
            };
            wood.stroke_path(&path, &grey(shade), &stroke, to_texels, None);
        }
    }
    let disc = PathBuilder::from_circle(0.0, 0.0, 0.5)?;
    for leaf in &shape.leaves {
        let [across, along] = [leaf.axis.normalize_or(Vec2::Y).perp(), leaf.axis]
            .map(|it| it * leaf.width * BOLDNESS);
        let placed =
            Transform::from_row(across.x, across.y, along.x, along.y, leaf.at.x, leaf.at.y);
        let paint = grey(leaf.exposure.clamp(0.0, 1.0));
        leaves.fill_path(
            &disc,
            &paint,
            FillRule::Winding,
            to_texels.pre_concat(placed),
            None,
        );
    }
    for square in &shape.squares {
        let mut path = PathBuilder::new();
        let [first, rest @ ..] = square.corners();
        path.move_to(first.x, first.y);
        rest.iter()
            .for_each(|corner| path.line_to(corner.x, corner.y));
        let layer = if square.level < 2 {
            &mut wood
        } else {
            &mut leaves
        };
        layer.fill_path(
            &path.finish()?,
            &grey(first.y / tree::HEIGHT),
            FillRule::Winding,
            to_texels,
            None,
        );
    }
    let texels = leaves.pixels().iter().zip(wood.pixels());
    Some(
        texels
            .map(|(leaf, wood)| [leaf.red(), leaf.alpha(), wood.alpha(), wood.red()])
            .collect(),
    )
}

/// Writes a sprite into its place on every mip level.
fn store(mut texels: Vec<[u8; 4]>, index: usize, atlas: &mut [u8]) {
    let atlas = atlas.as_chunks_mut::<4>().0;
    for level in 0..MIP_LEVELS {
        let side = SIDE >> level;
        let corner =
            level_start(level) + (index / COLUMNS * side * COLUMNS + index % COLUMNS) * side;
        for (y, row) in texels.chunks(side).enumerate() {
            atlas[corner + y * side * COLUMNS..][..side].copy_from_slice(row);
        }
        let mean = |texel: usize| {
            let first = 2 * (texel / (side / 2) * side + texel % (side / 2));
            let four = [0, 1, side, side + 1].map(|step| texels[first + step]);
            std::array::from_fn(|channel| {
                (four.iter().map(|it| u16::from(it[channel])).sum::<u16>() / 4) as u8
            })
        };
        texels = (0..side * side / 4).map(mean).collect();
    }
}
