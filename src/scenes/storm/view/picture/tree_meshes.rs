//! The meshes of a tree and of a stump.

use bevy::prelude::*;

use crate::geometry::landscape::tree::{Species, TreeShape};
use crate::scenes::storm::model::tree::{Stump, Tree};
use crate::shell::picture::strokes::{StrokePoint, Strokes};

/// A point of wood has this in place of a leaf's exposure.
const WOOD: f32 = -1.0;
/// A stump is this share of its tree's height wide.
const STUMP_WIDTH: f32 = 0.045;

/// What trees that share a mesh or a sprite have in common.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Species(Species, u8),
    Figure(String),
}

impl Shape {
    pub fn of(tree: &Tree, variant: u8) -> Self {
        match &tree.figure {
            Some(figure) => Self::Figure(figure.text.clone()),
            None => Self::Species(tree.species, variant),
        }
    }
}

/// A point's paint is the point that it grows out of, when it starts to, and its exposure or [`WOOD`].
pub(super) fn tree(shape: &TreeShape) -> Mesh {
    let point = |at, width, anchor: Vec2, born, exposure| StrokePoint {
        at,
        width,
        paint: vec4(anchor.x, anchor.y, born, exposure),
    };
    let mut strokes = Strokes::default();
    for limb in &shape.limbs {
        let width = |joint: usize| {
            limb.widths
                .0
                .lerp(limb.widths.1, joint as f32 / (limb.points.len() - 1) as f32)
        };
        let points = limb.points.iter().enumerate();
        strokes.line(
            points.map(|(joint, &at)| point(at, width(joint), limb.points[0], limb.born, WOOD)),
        );
        // Fills the notch where thick limbs fork.
        if let Some(&tip) = limb.points.last().filter(|_| limb.widths.1 > 2.0) {
            strokes.disc(point(tip, limb.widths.1, limb.points[0], limb.born, WOOD));
        }
    }
    for leaf in &shape.leaves {
        strokes.oval(
            point(
                leaf.at,
                leaf.width,
                leaf.at,
                leaf.born,
                leaf.exposure.clamp(0.0, 1.0),
            ),
            leaf.axis,
        );
    }
    let order = shape.squares.last().map_or(1, |square| square.level.max(1));
    for square in &shape.squares {
        let (rise, level) = (square.rise(), square.level as f32 / order as f32);
        strokes.square(
            point(
                square.foot() + rise / 2.0,
                rise.length(),
                square.foot(),
                level,
                level,
            ),
            rise.normalize(),
        );
    }
    strokes.build()
}

pub(super) fn stump(stump: &Stump) -> Mesh {
    let girth = STUMP_WIDTH * stump.tree.height;
    let mut strokes = Strokes::default();
    for (across, height) in [(-0.3, 1.5), (0.0, 2.3), (0.3, 1.8)] {
        let point = |x, y, width| StrokePoint {
            at: vec2(x, y) * girth,
            width: width * girth,
            paint: vec4(0.0, 0.0, 0.0, WOOD),
        };
        strokes.line([
            point(1.6 * across, -0.5, 0.7),
            point(across, 0.6 * height, 0.5),
            point(across, height, 0.05),
        ]);
    }
    strokes.build()
}
