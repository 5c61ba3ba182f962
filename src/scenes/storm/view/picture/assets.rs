//! What all the parts of the picture share, and the light that falls on them each frame.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::mesh::MeshTag;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use super::material::{Conditions, Part, StormMaterial, Variant};
use super::palette::Palette;
use super::{Picture, light_map, ridges, textures};
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::weather::{Air, Weather};
use crate::scenes::storm::model::{Sky, Style};
use crate::shell::clock::BetweenTicks;
use crate::shell::flash::FlashLimiter;
use crate::shell::picture::strokes::Strokes;
use crate::shell::settings::Settings;

/// The first frame comes first.
const WARM_UP_DELAY_S: f64 = 0.1;
/// Shaders see the time and the drift modulo these, since an `f32` of many hours would stutter.
const TIME_LOOP_S: f64 = 2000.0;
const DRIFT_LOOP_M: f64 = 20_000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(SCENE), open)
        .add_systems(OnExit(SCENE), |mut commands: Commands| {
            commands.remove_resource::<SharedAssets>()
        })
        .add_systems(
            Update,
            (
                warm_up_pipelines
                    .run_if(not(any_with_component::<PipelineWarmUp>))
                    .in_set(Picture::Build),
                light.in_set(Picture::Light),
            ),
        );
}

#[derive(Resource)]
pub(super) struct SharedAssets {
    noise: Handle<Image>,
    pub light_map: Handle<Image>,
    pub profile: Handle<Image>,
    materials: HashMap<Part, Handle<StormMaterial>>,
}

type Paint = (MeshMaterial2d<StormMaterial>, MeshTag, NoFrustumCulling);

/// Gives entities what they need to be drawn.
#[derive(SystemParam)]
pub(super) struct StormAssets<'w> {
    pub style: Res<'w, Style>,
    pub shared: ResMut<'w, SharedAssets>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub images: ResMut<'w, Assets<Image>>,
    server: Res<'w, AssetServer>,
    materials: ResMut<'w, Assets<StormMaterial>>,
}

impl StormAssets<'_> {
    /// The material that all entities of this part share.
    pub fn paint(&mut self, part: Part) -> Paint {
        if !self.shared.materials.contains_key(&part) {
            let material = self.material(part, self.shared.profile.clone());
            self.shared.materials.insert(part, material);
        }
        // Shaders move vertices about, so a mesh's own bounds say little.
        (
            MeshMaterial2d(self.shared.materials[&part].clone()),
            MeshTag(0),
            NoFrustumCulling,
        )
    }

    pub fn draw(&mut self, part: Part, mesh: impl Into<Mesh>) -> (Mesh2d, Paint) {
        (Mesh2d(self.meshes.add(mesh)), self.paint(part))
    }

    pub fn material(&mut self, part: Part, baked: Handle<Image>) -> Handle<StormMaterial> {
        self.materials.add(StormMaterial {
            variant: Variant {
                shader: self.server.load(part.shader_path()),
                part,
                classic: *self.style == Style::Classic,
                fine: false,
            },
            conditions: Conditions::default(),
            noise: self.shared.noise.clone(),
            light_map: self.shared.light_map.clone(),
            baked,
        })
    }
}

fn open(mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    commands.insert_resource(SharedAssets {
        noise: images.add(textures::noise()),
        light_map: images.add(textures::blank(light_map::SIZE, TextureFormat::Rgba8Unorm)),
        profile: images.add(textures::blank(
            ridges::PROFILE_SIZE,
            TextureFormat::Rgba16Float,
        )),
        materials: HashMap::new(),
    });
}

/// Drawn with no size, so that its shader is compiled before the first bolt needs it.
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
    for part in [Part::Bolt, Part::Sparks, Part::Fire] {
        commands.spawn((unseen(), assets.draw(part, Strokes::default().build())));
    }
    commands.spawn((unseen(), assets.draw(Part::Glow, Rectangle::default())));
}

fn light(
    (style, weather, air, sky): (Res<Style>, Res<Weather>, Res<Air>, Single<&Sky>),
    (limiter, settings, between): (Res<FlashLimiter>, Res<Settings>, BetweenTicks),
    mut materials: ResMut<Assets<StormMaterial>>,
) {
    let flash = limiter.flash();
    let [from, to] = flash.source;
    let conditions = Conditions {
        palette: Palette::new(*style, weather.time_of_day),
        flash_source: vec4(from.x, from.y, to.x, to.y),
        flash: flash.level,
        time_s: (air.elapsed_s % TIME_LOOP_S) as f32 - between.lag_s(),
        wind: air.wind,
        drift: (air.drift_m % DRIFT_LOOP_M) as f32 - air.wind * between.lag_s(),
        rain: weather.rain,
        sun_x: sky.sun_x,
        flicker: f32::from(!settings.calm),
    };
    for (_, material) in materials.iter_mut() {
        material.conditions = conditions.clone();
        material.variant.fine = settings.high_quality();
    }
}
