//! Draws the trees from a pool of meshes, with less detail in a crowd.

use std::f32::consts::FRAC_PI_4;

use bevy::mesh::MeshTag;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::Picture;
use super::assets::StormAssets;
use super::material::{Part, tag};
use crate::geometry::tree::{self, Species, TreeShape};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::Style;
use crate::scenes::storm::model::tree::{Falling, LIVES, Stump, Tree};
use crate::shell::picture::strokes::{StrokePoint, Strokes};
use crate::shell::settings::Settings;

/// Up to this many trees, the leaves or squares of a shrub, an understorey tree and a canopy tree.
const DETAIL: [(usize, [usize; 3]); 4] = [
    (64, [2048; 3]),
    (160, [256, 256, 1024]),
    (400, [64, 128, 1024]),
    (usize::MAX, [16, 96, 512]),
];
/// High quality keeps each level of detail for this many times the trees.
const HIGH_QUALITY_CROWD: usize = 8;
/// A root stands this far down in the grass.
const SUNK: f32 = 4.0;
/// In a point's paint, in place of a leaf's exposure.
const WOOD: f32 = -1.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pool>()
        .add_systems(OnExit(SCENE), |mut pool: ResMut<Pool>| {
            *pool = Pool::default()
        })
        .add_systems(
            Update,
            (
                (draw_trees, draw_stumps).in_set(Picture::Build),
                (pose_trees, pose_remains).in_set(Picture::Animate),
            ),
        );
}

#[derive(Resource, Default)]
struct Pool {
    /// By storey.
    pieces: [usize; 3],
    meshes: HashMap<(Species, u8, usize), Handle<Mesh>>,
}

impl Pool {
    fn mesh(&mut self, tree: &Tree, assets: &mut StormAssets) -> Mesh2d {
        let pieces = self.pieces[tree.storey as usize];
        let mesh = self
            .meshes
            .entry((tree.species, tree.variant, pieces))
            .or_insert_with(|| {
                let shape = match *assets.style {
                    Style::Classic => TreeShape::pythagoras(tree.variant.into(), FRAC_PI_4),
                    Style::Living => TreeShape::grow(tree.species, tree.variant.into()),
                };
                assets.meshes.add(mesh(&shape.simplified(pieces)))
            });
        Mesh2d(mesh.clone())
    }
}

/// A point's paint is the point that it grows out of, when it starts to, and its exposure or [`WOOD`].
fn mesh(shape: &TreeShape) -> Mesh {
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

fn draw_trees(
    trees: Query<(Entity, &Tree, Has<Mesh2d>)>,
    falling: Query<(Entity, &Falling), Without<Mesh2d>>,
    settings: Res<Settings>,
    (mut pool, mut assets): (ResMut<Pool>, StormAssets),
    mut commands: Commands,
) {
    let crowd = trees.count()
        / if settings.high_quality() {
            HIGH_QUALITY_CROWD
        } else {
            1
        };
    let pieces = DETAIL[DETAIL.partition_point(|level| level.0 < crowd)].1;
    let redraw_all = pieces != pool.pieces;
    if redraw_all {
        *pool = Pool {
            pieces,
            ..default()
        };
    }
    let standing = trees
        .iter()
        .filter(|(.., drawn)| redraw_all || !drawn)
        .map(|(entity, tree, _)| (entity, tree));
    for (entity, tree) in standing.chain(
        falling
            .iter()
            .map(|(entity, falling)| (entity, &falling.tree)),
    ) {
        commands
            .entity(entity)
            .insert(pool.mesh(tree, &mut assets))
            .insert_if_new(assets.paint(Part::Tree));
    }
}

fn draw_stumps(
    stumps: Query<(Entity, &Stump), Added<Stump>>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    for (entity, stump) in &stumps {
        let mut strokes = Strokes::default();
        for (across, height) in [(-0.3, 1.5), (0.0, 2.3), (0.3, 1.8)] {
            let point = |x, y, width| StrokePoint {
                at: vec2(x, y) * stump.width,
                width: width * stump.width,
                paint: vec4(0.0, 0.0, 0.0, WOOD),
            };
            strokes.line([
                point(1.6 * across, -0.5, 0.7),
                point(across, 0.6 * height, 0.5),
                point(across, height, 0.05),
            ]);
        }
        commands
            .entity(entity)
            .insert(assets.draw(Part::Tree, strokes.build()));
    }
}

fn pose(tree: &Tree, style: Style) -> Transform {
    let quirk = if style == Style::Classic {
        0.0
    } else {
        tree.quirk
    };
    let girth = quirk.signum() * (1.0 + 0.2 * (quirk * 7.0).sin());
    Transform {
        translation: (tree.root - Vec2::Y * SUNK).extend(0.0),
        rotation: Quat::from_rotation_z(0.04 * (quirk * 11.0).sin()),
        scale: (vec2(girth, 1.0) * (tree.height + SUNK) / tree::HEIGHT).extend(1.0),
    }
}

/// Growth, opacity, damage, and the species with the quirk as its fraction.
fn looks(tree: &Tree, opacity: f32) -> MeshTag {
    let damage = (f32::from(LIVES - tree.lives) / f32::from(LIVES - 1))
        .max(1.3 * tree.charring)
        .min(1.0);
    tag([
        tree.growth,
        opacity,
        damage,
        (f32::from(tree.species as u8) + 0.9 * tree.quirk.abs() + 0.05) / 8.0,
    ])
}

fn pose_trees(
    style: Res<Style>,
    mut trees: Query<(&Tree, &mut Transform, &mut MeshTag), Changed<Tree>>,
) {
    for (tree, mut transform, mut tag) in &mut trees {
        (*transform, *tag) = (pose(tree, *style), looks(tree, 1.0));
    }
}

fn pose_remains(
    mut falling: Query<(&Falling, &mut Transform, &mut MeshTag), Without<Stump>>,
    mut stumps: Query<(&Stump, &mut Transform, &mut MeshTag)>,
) {
    for (falling, mut transform, mut tag) in &mut falling {
        let (tree, progress) = (&falling.tree, falling.progress);
        // Slowly at first, as a pole falls. It fades once it is down.
        let angle = (1.7 * progress).min(1.0).powf(2.6) * 1.5;
        *transform = pose(tree, Style::Living);
        transform.rotate_z(-falling.side * angle);
        *tag = looks(tree, (2.5 * (1.0 - progress)).min(1.0));
    }
    for (stump, mut transform, mut looks) in &mut stumps {
        transform.translation = stump.root.extend(0.0);
        *looks = tag([1.0, (4.0 * (1.0 - stump.decay)).clamp(0.0, 1.0), 1.0, 0.0]);
    }
}
