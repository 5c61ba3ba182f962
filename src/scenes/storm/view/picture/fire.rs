//! Draws flames, smoke and embers, as one batch for each terrain, and the sparks of a strike.

use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::assets::StormAssets;
use super::material::{Part, tag};
use super::quads::{self, Quad};
use super::terrain::TerrainPicture;
use super::{Picture, is_lit, particles, trees};
use crate::geometry::landscape::tree::TreeShape;
use crate::scenes::storm::model::bolt::{Hit, Sparks};
use crate::scenes::storm::model::fire::{Burning, GrassFire};
use crate::scenes::storm::model::ground::CurrentGround;
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::terrain::Terrain;
use crate::scenes::storm::model::tree::{Near, Tree};

/// The trees of the shore share this many tongues of flame, puffs of smoke and embers. So a large
/// blaze costs no more than a small one, and still has flames on every tree.
const NEAR_TONGUES: usize = 300;
const NEAR_PUFFS: usize = 30;
const NEAR_EMBERS: usize = 240;
const MOST_PER_TREE: [usize; 3] = [26, 9, 22];
/// This share of the far fires smoke, up to so many on one terrain.
const SMOKING_SHARE: f32 = 0.5;
const MOST_FAR_PUFFS: usize = 50;
const PARTICLES_PER_STRIKE: u16 = 110;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (find_joints, draw_sparks).in_set(Picture::Build),
            (draw_fires.run_if(is_lit), move_sparks).in_set(Picture::Animate),
        ),
    );
}

/// The kinds of particle in `fire.wgsl`, from back to front.
#[derive(Clone, Copy)]
enum Particle {
    Smoke,
    Halo,
    Flame,
    Ember,
}

impl Particle {
    /// Makes a particle's quad. `own` seeds its random numbers, so it must not change between
    /// frames. Without an `age`, the particle loops.
    fn at(self, at: Vec2, size: f32, heat: f32, own: f32, age: Option<f32>) -> Quad {
        let chance = |salt: f32| (own * salt).rem_euclid(1.0);
        Quad {
            at,
            size,
            shape: vec3(f32::from(self as u8), age.unwrap_or(-1.0), 0.0),
            paint: vec4(chance(17.31), chance(41.73), chance(7.97), heat),
        }
    }
}

/// The places on a near tree's thickest limbs, from which its flames rise.
#[derive(Component)]
struct Joints(Vec<Vec2>);

fn find_joints(
    burning: Query<(Entity, &Tree), (With<Near>, With<Burning>, Without<Joints>)>,
    landscape: Res<Landscape>,
    mut commands: Commands,
) {
    // Growing a shape takes a while, so a blaze gets its flames over a few frames.
    for (entity, tree) in burning.iter().take(3) {
        commands
            .entity(entity)
            .insert(joints(tree.shape(&landscape.flora)));
    }
}

fn joints(shape: TreeShape) -> Joints {
    let shape = shape.simplified(240);
    let wood = shape
        .limbs
        .iter()
        .flat_map(|limb| limb.points.iter().copied());
    let points = Vec::from_iter(wood.chain(shape.squares.iter().map(|square| square.foot())));
    let scattered =
        (0..MOST_PER_TREE[0]).filter_map(|index| points.get(index * 37 % points.len().max(1)));
    Joints(scattered.copied().collect())
}

fn draw_fires(
    near: Query<(&Tree, &Burning, &Joints)>,
    far: Query<(&Tree, &Burning), Without<Near>>,
    grass: Query<&GrassFire>,
    terrains: Query<(&Terrain, &TerrainPicture)>,
    ground: CurrentGround,
    mut was_burning: Local<bool>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    let is_burning = !(near.is_empty() && far.is_empty() && grass.is_empty());
    if !std::mem::replace(&mut *was_burning, is_burning) && !is_burning {
        return;
    }
    let ground = ground.get();
    let mut batches = vec![Vec::new(); ground.shore().rank + 1];
    let fires = near.count();
    for (tree, fire, joints) in &near {
        let batch = &mut batches[ground.shore().rank];
        add_near_fire(batch, tree, fire.heat, joints, fires, ground.landscape);
    }
    let smoking_share = SMOKING_SHARE.min(MOST_FAR_PUFFS as f32 / far.count() as f32);
    for (tree, fire) in &far {
        let batch = &mut batches[ground.terrain_behind(tree.region, tree.root.y).rank];
        add_far_fire(batch, tree, fire.heat, smoking_share);
    }
    for fire in &grass {
        let batch = &mut batches[ground
            .terrain_behind(fire.place.region, fire.place.at.y)
            .rank];
        add_grass_fire(batch, fire);
    }
    for (terrain, picture) in &terrains {
        let batch = &mut batches[terrain.rank];
        batch.sort_by_key(|particle| particle.shape.x as u8);
        let mut flames = commands.entity(picture.flames);
        if batch.is_empty() {
            flames.remove::<Mesh2d>();
        } else {
            flames.insert(assets.draw(Part::Fire, quads::mesh(batch)));
        }
    }
}

fn add_near_fire(
    batch: &mut Vec<Quad>,
    tree: &Tree,
    heat: f32,
    joints: &Joints,
    fires: usize,
    landscape: &Landscape,
) {
    let shares = [NEAR_TONGUES, NEAR_PUFFS, NEAR_EMBERS].map(|all| all.div_ceil(fires));
    let [tongues, puffs, embers] =
        std::array::from_fn(|kind| shares[kind].min(MOST_PER_TREE[kind]));
    let pose = trees::pose(tree, landscape);
    for (index, joint) in joints.0.iter().enumerate() {
        let at = pose.transform_point(joint.extend(0.0)).truncate();
        let own = tree.quirk + 0.618 * index as f32;
        // The fire starts at the top, where the bolt came, and dies down once the leaves are gone.
        let front = 100.0 - 55.0 * heat - 400.0 * tree.charring;
        let heat = heat * ((joint.y - front) / 14.0).clamp(0.0, 1.0) * (1.0 - 0.6 * tree.charring);
        if index < tongues {
            batch.push(Particle::Flame.at(at, 5.0 + 0.14 * tree.height, heat, own, None));
        }
        if index < embers {
            batch.push(Particle::Ember.at(at, 0.4 * tree.height, heat, own, None));
        }
        if index < puffs {
            let crown = tree
                .root
                .lerp(at, 0.5)
                .with_y(tree.root.y + 0.85 * tree.height);
            batch.push(Particle::Smoke.at(crown, 12.0 + 0.18 * tree.height, heat, own, None));
        }
    }
}

fn add_far_fire(batch: &mut Vec<Quad>, tree: &Tree, heat: f32, smoking_share: f32) {
    let own = tree.quirk + tree.root.x;
    let blaze = heat * (1.0 - tree.charring.powf(1.5));
    let crown = tree.root + Vec2::Y * 0.3 * tree.height;
    batch.push(Particle::Flame.at(crown, 2.6 + 0.5 * tree.height, blaze, own, None));
    batch.push(Particle::Halo.at(crown, 5.0 + 0.6 * tree.height, blaze, own, None));
    if (own * 5.13).rem_euclid(1.0) < smoking_share {
        let size = 30.0 + 0.7 * tree.height;
        batch.push(Particle::Smoke.at(tree.top(), size, heat, own, Some(tree.charring)));
    }
}

fn add_grass_fire(batch: &mut Vec<Quad>, fire: &GrassFire) {
    let (at, patch) = (fire.place.at, GrassFire::patch_size(&fire.place));
    for tongue in 0..5_u8 {
        let own = at.x + 0.618 * f32::from(tongue);
        let offset = vec2(f32::from(tongue) / 5.0, (own * 3.7).rem_euclid(1.0)) - 0.5;
        let size = patch.x * (0.25 + 0.4 * (own * 9.1).rem_euclid(1.0).powi(2));
        batch.push(Particle::Flame.at(at + offset * patch, size, fire.heat(), own, None));
    }
    batch.push(Particle::Ember.at(at, 2.0 * patch.x, fire.heat(), at.x, None));
    batch.push(Particle::Smoke.at(at, 1.2 * patch.x, 0.5, at.x, Some(fire.progress)));
}

fn draw_sparks(
    mut sparks: Query<(Entity, &Sparks, &mut Transform), Added<Sparks>>,
    mut assets: StormAssets,
    mut commands: Commands,
) {
    for (entity, sparks, mut transform) in &mut sparks {
        transform.translation = sparks.at.extend(0.0);
        transform.scale = Vec2::splat(sparks.scale.powf(0.4)).extend(1.0);
        commands
            .entity(entity)
            .insert(assets.draw(Part::Sparks, particles::mesh(PARTICLES_PER_STRIKE)));
    }
}

fn move_sparks(mut sparks: Query<(&Sparks, &mut MeshTag)>) {
    for (sparks, mut looks) in &mut sparks {
        let is_on_water = f32::from(sparks.hit == Hit::Water);
        *looks = tag([
            sparks.progress,
            is_on_water,
            sparks.at.x.rem_euclid(1.0),
            0.0,
        ]);
    }
}
