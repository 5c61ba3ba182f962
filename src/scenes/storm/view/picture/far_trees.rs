//! Draws the trees of the hills and the plain: one batch for each terrain, into that terrain's cache.
//!
//! A cache is renewed too slowly for a sapling that the player watches. So a new tree is also in a
//! second, small batch, which is drawn in every frame until the cache has caught up.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;

use super::assets::StormAssets;
use super::caches::{Cached, MOST_SWEEP_FRAMES};
use super::material::Part;
use super::quads::{self, Quad};
use super::terrain::{Canopy, TerrainPicture};
use super::tree_sprites::TreeSprites;
use super::{Picture, is_lit, trees};
use crate::scenes::storm::model::SCENERY;
use crate::scenes::storm::model::ground::{CurrentGround, Ground};
use crate::scenes::storm::model::terrain::Terrain;
use crate::scenes::storm::model::tree::{Growing, Near, Stump, Tree};
use crate::shell::picture::cache::Cache;

/// Slow changes, such as burning or wild growth, reach the batches once in this many frames.
const REFRESH_FRAMES: u32 = 10;
/// A burnt tree stands as a snag of this share of its height, which sinks as it rots.
const SNAG_HEIGHT: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    let systems = (mark_new_trees, batch_cached_trees, batch_new_trees).chain();
    app.init_resource::<Batches>()
        .add_observer(
            |added: On<Add, Tree>, trees: Query<&Tree>, mut batches: ResMut<Batches>| {
                // A grown tree appears when an edit is undone.
                batches.redraw_around(
                    trees
                        .get(added.entity)
                        .ok()
                        .filter(|tree| tree.growth == 1.0),
                );
            },
        )
        .add_observer(
            |gone: On<Remove, Tree>, trees: Query<&Tree>, mut batches: ResMut<Batches>| {
                batches.redraw_around(trees.get(gone.entity).ok().filter(|tree| !tree.must_fall()));
            },
        )
        .add_observer(
            |gone: On<Remove, Stump>, stumps: Query<&Stump>, mut batches: ResMut<Batches>| {
                let cleared = stumps
                    .get(gone.entity)
                    .ok()
                    .filter(|stump| stump.decay < 1.0);
                batches.redraw_around(cleared.map(|stump| &stump.tree));
            },
        )
        .add_systems(Update, systems.run_if(is_lit).in_set(Picture::Plant));
}

#[derive(Resource)]
struct Batches {
    sprites: TreeSprites,
    /// The part of the world in which the player has changed trees since the last frame.
    outdated: Rect,
    has_slow_changes: bool,
    had_new_trees: bool,
}

impl Default for Batches {
    fn default() -> Self {
        Self {
            sprites: default(),
            outdated: Rect::EMPTY,
            has_slow_changes: false,
            had_new_trees: false,
        }
    }
}

impl Batches {
    fn redraw_around(&mut self, tree: Option<&Tree>) {
        self.has_slow_changes = true;
        if let Some(tree) = tree.filter(|tree| !tree.is_near()) {
            self.outdated = self
                .outdated
                .union(tree.bounds().inflate(2.0 + 0.4 * tree.height));
        }
    }

    /// Sorts the trees by terrain, and each terrain's from back to front.
    fn sorted<'a>(
        &mut self,
        trees: impl Iterator<Item = (&'a Tree, Option<&'a Stump>)>,
        ground: &Ground,
        assets: &mut StormAssets,
    ) -> Vec<Vec<Quad>> {
        let mut batches = vec![Vec::new(); ground.shore().rank];
        for (tree, stump) in trees.filter(|(tree, _)| !tree.is_submerged) {
            let flora = &ground.landscape.flora;
            let sprite =
                (self.sprites).get(tree, flora, &assets.shared.tree_sprites, &mut assets.images);
            let (growth, damage) = match stump {
                Some(stump) => (SNAG_HEIGHT * (1.0 - stump.decay.powi(4)), 1.0),
                None => (tree.growth, trees::damage(tree)),
            };
            let rank = ground.terrain_behind(tree.region, tree.root.y).rank;
            if let Some(batch) = batches.get_mut(rank) {
                batch.push(Quad {
                    at: tree.root,
                    size: tree.height,
                    shape: vec3(
                        sprite.index as f32,
                        sprite.reach,
                        trees::girth(tree, ground.landscape),
                    ),
                    paint: vec4(
                        growth,
                        damage,
                        f32::from(tree.species as u8),
                        tree.quirk.abs(),
                    ),
                });
            }
        }
        for batch in &mut batches {
            batch
                .sort_unstable_by(|a, b| b.at.y.total_cmp(&a.at.y).then(a.at.x.total_cmp(&b.at.x)));
        }
        batches
    }
}

/// Marks a far tree that the player has just planted, for this many frames after it has grown.
#[derive(Component)]
struct New(u32);

fn mark_new_trees(
    saplings: Query<(Entity, &Growing), (Added<Growing>, Without<Near>)>,
    mut new_trees: Query<(Entity, &mut New), Without<Growing>>,
    mut commands: Commands,
) {
    for (entity, _) in saplings
        .iter()
        .filter(|(_, pace)| **pace == Growing::PLANTED)
    {
        commands
            .entity(entity)
            .insert(New(MOST_SWEEP_FRAMES + 2 * REFRESH_FRAMES));
    }
    for (entity, mut frames) in &mut new_trees {
        frames.0 -= 1;
        if frames.0 == 0 {
            commands.entity(entity).remove::<New>();
        }
    }
}

fn batch_cached_trees(
    trees: Query<(Ref<Tree>, Has<New>), Without<Near>>,
    stumps: Query<&Stump>,
    mut terrains: Query<(Ref<Terrain>, &TerrainPicture, &mut Canopy)>,
    mut caches: Query<(&Cached, &mut Cache)>,
    ground: CurrentGround,
    frame: Res<FrameCount>,
    time: Res<Time<Real>>,
    mut batches: ResMut<Batches>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    if assets.landscape.is_changed() {
        batches.sprites = default();
    }
    let outdated = std::mem::replace(&mut batches.outdated, Rect::EMPTY);
    batches.has_slow_changes |= !stumps.is_empty() || trees.iter().any(|it| it.0.is_changed());
    // A frame in which no time passes is a screenshot.
    let is_due = frame.0.is_multiple_of(REFRESH_FRAMES) || time.delta().is_zero();
    let is_urgent = !outdated.is_empty() || terrains.iter().any(|it| it.0.is_changed());
    if !(is_urgent || is_due && batches.has_slow_changes) {
        return;
    }
    batches.has_slow_changes = false;

    let settled = trees
        .iter()
        .filter(|(tree, is_new)| !is_new || tree.growth == 1.0);
    let settled = settled.map(|(tree, _)| (tree.into_inner(), None));
    let snags = stumps.iter().filter(|stump| !stump.tree.is_near());
    let all = settled.chain(snags.map(|stump| (&stump.tree, Some(stump))));
    let sorted = batches.sorted(all, &ground.get(), &mut assets);
    for (terrain, picture, mut canopy) in &mut terrains {
        let Some(batch) = sorted.get(terrain.rank) else {
            continue;
        };
        let bounds = |it: &Quad| {
            let reach = 1.2 * it.shape.y * it.size;
            Rect::from_corners(
                it.at - vec2(reach, 0.1 * it.size),
                it.at + vec2(reach, 1.15 * it.size),
            )
        };
        canopy.set_if_neq(Canopy::over(batch.iter().map(bounds)));
        show(
            commands.entity(picture.cached_trees),
            batch,
            picture,
            Part::FarTree,
            &mut assets,
        );
    }
    for (cached, mut cache) in caches.iter_mut().filter(|_| !outdated.is_empty()) {
        match cached {
            Cached::Terrain(_) => cache.redraw_part(outdated),
            Cached::Water => {
                cache.redraw_part(outdated.union_point(outdated.min.with_y(SCENERY.min.y)))
            }
            _ => {}
        }
    }
}

fn batch_new_trees(
    trees: Query<&Tree, With<New>>,
    terrains: Query<(&Terrain, &TerrainPicture)>,
    ground: CurrentGround,
    mut batches: ResMut<Batches>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    if !std::mem::replace(&mut batches.had_new_trees, !trees.is_empty()) && trees.is_empty() {
        return;
    }
    let sorted = batches.sorted(
        trees.iter().map(|tree| (tree, None)),
        &ground.get(),
        &mut assets,
    );
    for (terrain, picture) in &terrains {
        if let Some(batch) = sorted.get(terrain.rank) {
            show(
                commands.entity(picture.new_trees),
                batch,
                picture,
                Part::NewFarTree,
                &mut assets,
            );
        }
    }
}

fn show(
    mut entity: EntityCommands,
    batch: &[Quad],
    picture: &TerrainPicture,
    part: Part,
    assets: &mut StormAssets,
) {
    if batch.is_empty() {
        entity.remove::<Mesh2d>();
    } else {
        entity.insert((
            Mesh2d(assets.meshes.add(quads::mesh(batch))),
            picture.paint(part),
        ));
    }
}
