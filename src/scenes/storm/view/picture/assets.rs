//! What all the parts of the picture share, and the light that falls on them each frame.

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::system::SystemParam;
use bevy::mesh::MeshTag;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use super::caches::Cached;
use super::conditions::Conditions;
use super::material::{Part, StormMaterial, Variant};
use super::{Picture, grid, light_map, profile, quads, scars, terrain, textures, tree_sprites};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::weather::Air;
use crate::shell::picture::cache::{AimCaches, Cache};
use crate::shell::picture::strokes::Strokes;
use crate::shell::settings::Settings;

/// Shaders are warmed up after this delay, so that they do not hold up the first frame.
const WARM_UP_DELAY_S: f64 = 0.1;

pub(super) fn plugin(app: &mut App) {
    let warm_up = warm_up_pipelines.run_if(not(any_with_component::<PipelineWarmUp>));
    app.add_systems(OnEnter(SCENE), open)
        .add_systems(OnExit(SCENE), |mut commands: Commands| {
            commands.remove_resource::<SharedAssets>()
        })
        .add_systems(Update, warm_up.in_set(Picture::Build))
        .add_systems(
            PostUpdate,
            light
                .run_if(in_state(SCENE))
                .after(AimCaches)
                .before(AssetEventSystems),
        );
}

#[derive(Resource)]
pub(super) struct SharedAssets {
    noise: Handle<Image>,
    pub light_map: Handle<Image>,
    pub shore_profile: Handle<Image>,
    pub thunderhead: Handle<Image>,
    pub scars: Handle<Image>,
    pub tree_sprites: Handle<Image>,
    pub sky: Handle<Image>,
    pub water: Handle<Image>,
    pub crowd: Handle<Image>,
    pub overcast: Handle<Image>,
    materials: HashMap<Part, Handle<StormMaterial>>,
}

pub(super) type Paint = (MeshMaterial2d<StormMaterial>, MeshTag, NoFrustumCulling);

/// Gives entities what they need to be drawn.
#[derive(SystemParam)]
pub(super) struct StormAssets<'w> {
    pub landscape: Res<'w, Landscape>,
    pub shared: ResMut<'w, SharedAssets>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub images: ResMut<'w, Assets<Image>>,
    server: Res<'w, AssetServer>,
    pub materials: ResMut<'w, Assets<StormMaterial>>,
}

impl StormAssets<'_> {
    /// Returns the components that paint a part, with the material that all its entities share.
    pub fn paint(&mut self, part: Part) -> Paint {
        if !self.shared.materials.contains_key(&part) {
            let baked = match part {
                Part::Sky => &self.shared.thunderhead,
                Part::CachedSky | Part::Water => &self.shared.sky,
                Part::Surface | Part::Sea => &self.shared.water,
                Part::Crowd => &self.shared.crowd,
                Part::Overcast => &self.shared.overcast,
                _ => &self.shared.noise,
            };
            let material = self.material(part, baked.clone());
            self.shared
                .materials
                .insert(part, self.materials.add(material));
        }
        paint_with(&self.shared.materials[&part])
    }

    pub fn draw(&mut self, part: Part, mesh: impl Into<Mesh>) -> (Mesh2d, Paint) {
        (Mesh2d(self.meshes.add(mesh)), self.paint(part))
    }

    pub fn material(&self, part: Part, baked: Handle<Image>) -> StormMaterial {
        StormMaterial {
            variant: Variant {
                shader: self.server.load(part.shader_path()),
                part,
                flat: self.landscape.materials().is_none(),
                fine: false,
                sudden: false,
            },
            conditions: Conditions::default(),
            noise: self.shared.noise.clone(),
            light_map: self.shared.light_map.clone(),
            profile: self.shared.shore_profile.clone(),
            baked,
            ridge: default(),
            scars: self.shared.scars.clone(),
        }
    }
}

pub(super) fn paint_with(material: &Handle<StormMaterial>) -> Paint {
    // Shaders move vertices about, so a mesh's own bounds say little.
    (
        MeshMaterial2d(material.clone()),
        MeshTag(0),
        NoFrustumCulling,
    )
}

fn open(mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    commands.insert_resource(SharedAssets {
        noise: images.add(textures::noise()),
        light_map: images.add(textures::blank(light_map::SIZE, TextureFormat::Rgba8Unorm)),
        shore_profile: images.add(profile::blank()),
        scars: images.add(scars::blank()),
        tree_sprites: images.add(tree_sprites::blank()),
        thunderhead: images.add(Cache::blank(UVec2::ONE)),
        sky: images.add(Cache::blank(UVec2::ONE)),
        water: images.add(Cache::blank(UVec2::ONE)),
        crowd: images.add(Cache::blank(UVec2::ONE)),
        overcast: images.add(Cache::blank(UVec2::ONE)),
        materials: HashMap::new(),
    });
}

/// Marks an entity drawn with no size, so that its shader is compiled before the first bolt or the
/// next land needs it.
#[derive(Component)]
struct PipelineWarmUp;

fn warm_up_pipelines(air: Res<Air>, mut assets: StormAssets, mut commands: Commands) {
    if air.elapsed_s < WARM_UP_DELAY_S {
        return;
    }
    let unseen = || {
        (
            PipelineWarmUp,
            Transform::from_scale(Vec3::ZERO),
            DespawnOnExit(SCENE),
        )
    };
    let sheet = || grid::mesh([[Vec2::ZERO; 2]; 2], 1);
    for part in [Part::Fire, Part::NewFarTree] {
        commands.spawn((unseen(), assets.draw(part, quads::mesh(&[]))));
    }
    let far_tree = assets.draw(Part::FarTree, quads::mesh(&[]));
    commands.spawn((unseen(), far_tree, Cached::Terrain(0).layers()));
    for part in [Part::Bolt, Part::Sparks] {
        commands.spawn((unseen(), assets.draw(part, Strokes::default().build())));
    }
    commands.spawn((unseen(), assets.draw(Part::Glow, Rectangle::default())));

    for (part, is_sudden) in Part::WITH_SUDDEN_LIGHT
        .into_iter()
        .flat_map(|it| [(it, false), (it, true)])
    {
        let mut material = assets.material(part, assets.shared.noise.clone());
        material.variant.sudden = is_sudden;
        let paint = paint_with(&assets.materials.add(material));
        match part {
            Part::CachedRidge | Part::CachedShore => {
                let triangle = vec![Vec2::ZERO, Vec2::X, Vec2::Y];
                terrain::fill(commands.spawn(unseen()), triangle, paint);
            }
            _ => _ = commands.spawn((unseen(), Mesh2d(assets.meshes.add(sheet())), paint)),
        }
    }
}

/// A changed material gets new buffers, so only those that this frame draws are brought up to date.
fn light(
    parts: Query<
        (&MeshMaterial2d<StormMaterial>, Option<&RenderLayers>),
        (With<Mesh2d>, Without<PipelineWarmUp>),
    >,
    caches: Query<(&Camera, &RenderLayers), With<Cache>>,
    now: Res<Conditions>,
    landscape: Res<Landscape>,
    settings: Res<Settings>,
    mut materials: ResMut<Assets<StormMaterial>>,
) {
    let active = caches.iter().filter(|(camera, _)| camera.is_active);
    let active = active.fold(RenderLayers::default(), |all, (_, layers)| {
        all.union(layers)
    });
    let drawn = parts
        .iter()
        .filter(|(_, layers)| layers.is_none_or(|it| it.intersects(&active)));
    let has_sudden_light = now.flash > 0.0 || now.has_local_light > 0.0;
    for id in HashSet::<_>::from_iter(drawn.map(|(material, _)| material.id())) {
        if let Some(mut material) = materials.get_mut(id) {
            material.conditions = now.clone();
            let variant = &mut material.variant;
            variant.flat = landscape.materials().is_none();
            variant.fine = settings.high_quality() && variant.part == Part::Cloud;
            variant.sudden = has_sudden_light && Part::WITH_SUDDEN_LIGHT.contains(&variant.part);
        }
    }
}
