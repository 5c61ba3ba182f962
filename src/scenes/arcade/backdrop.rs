//! Draws dusk over a mountain lake, cheaply enough to stand behind a game.

use bevy::asset::embedded_asset;
use bevy::image::ImageAddressMode;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use crate::geometry::displacement::displace;
use crate::geometry::landscape::field::Field;
use crate::shell::layer::Layer;
use crate::shell::picture::{cover, texture};
use crate::shell::seed::Seed;

/// The seed of the ridges and clouds. It was picked for its looks, and never changes.
const LANDSCAPE: Seed = Seed(3);
/// The number of points in each ridge. It must match the constant in `backdrop.wgsl`.
const RIDGE_POINTS: usize = 513;
/// The lowest and highest point of each ridge, far to near, in window heights above the shore.
const RIDGES: [(f32, f32); 4] = [(0.1, 0.235), (0.07, 0.16), (0.025, 0.1), (-0.012, 0.045)];
/// The number of points from one peak or pass to the next.
const RIDGE_SPAN: usize = 64;
/// The heights of a ridge's peaks and passes, in halves of [`RIDGE_SPAN`].
const SKYLINE: [f32; 4] = [1.0, -0.6, 0.3, -1.0];
const CLOUD_TEXELS: usize = 384;
/// The slope of the clouds is measured over this many rows.
const SLOPE_ROWS: usize = 3;

const SHADER: &str = "embedded://thunderhead/scenes/arcade/backdrop.wgsl";

/// Adds the backdrop's material. Both games call this, and the second call does nothing.
pub(super) fn plugin(app: &mut App) {
    if app.is_plugin_added::<Material2dPlugin<BackdropMaterial>>() {
        return;
    }
    embedded_asset!(app, "backdrop.wgsl");
    app.add_plugins(Material2dPlugin::<BackdropMaterial>::default())
        .add_systems(
            PostUpdate,
            update_material.before(bevy::asset::AssetEventSystems),
        );
}

/// A backdrop that fills the window. Its material follows any change to this component.
#[derive(Component, ShaderType, Clone, Copy, PartialEq)]
#[require(Layer = Layer::Sky)]
pub(crate) struct Backdrop {
    /// The light within the clouds, with the flash limiter's level as alpha.
    pub flash: LinearRgba,
    /// The time that moves the clouds and the waves.
    pub time_s: f32,
    /// The strength of the sunset, from 1 down to 0 at night.
    pub afterglow: f32,
}

impl Default for Backdrop {
    fn default() -> Self {
        Self {
            flash: LinearRgba::NONE,
            time_s: 0.0,
            afterglow: 1.0,
        }
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct BackdropMaterial {
    #[uniform(0)]
    weather: Backdrop,
    #[texture(1)]
    #[sampler(2)]
    clouds: Handle<Image>,
    #[texture(3, filterable = false)]
    ridges: Handle<Image>,
}

impl Material2d for BackdropMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn update_material(
    backdrop: Query<
        (Entity, &Backdrop, Option<&MeshMaterial2d<BackdropMaterial>>),
        Changed<Backdrop>,
    >,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<BackdropMaterial>>,
    mut commands: Commands,
) {
    for (entity, &weather, material) in &backdrop {
        if let Some(mut material) = material.and_then(|handle| materials.get_mut(handle)) {
            material.weather = weather;
            continue;
        }
        let material = BackdropMaterial {
            weather,
            clouds: images.add(clouds()),
            ridges: images.add(ridges()),
        };
        let window = cover::window(&mut meshes, materials.add(material));
        // The backdrop has its own `Layer`, which must not be replaced.
        commands.entity(entity).try_insert_if_new(window);
    }
}

fn ridges() -> Image {
    let mut rng = LANDSCAPE.stream("ridges");
    let ridges = RIDGES.map(|(lowest, highest)| {
        let mut heights = [0.0; RIDGE_POINTS];
        // Each span is displaced by itself, or the whole range would be one great slope.
        for (span, start) in (0..RIDGE_POINTS - 1).step_by(RIDGE_SPAN).enumerate() {
            heights[start + RIDGE_SPAN] = SKYLINE[span % SKYLINE.len()] * RIDGE_SPAN as f32 * 0.5;
            displace(&mut heights[start..=start + RIDGE_SPAN], 1.0, &mut rng);
        }
        let (least, most) = heights.iter().fold((0.0_f32, 0.0_f32), |(a, b), &height| {
            (a.min(height), b.max(height))
        });
        heights.map(|height| height.remap(least, most, lowest, highest))
    });
    let texels =
        Vec::from_iter((0..RIDGE_POINTS).map(|point| ridges.each_ref().map(|ridge| ridge[point])));
    texture::from_bytes(
        uvec2(RIDGE_POINTS as u32, 1),
        TextureFormat::Rgba32Float,
        bytemuck::cast_slice(&texels).to_vec(),
    )
}

/// Makes the texture of the cloud layer: its thickness, and its slope towards the horizon.
fn clouds() -> Image {
    let noise = Field::fractal_noise(CLOUD_TEXELS as u32, 7, 5, &mut LANDSCAPE.stream("clouds"));
    let towards_sun = noise.values.iter().cycle().skip(SLOPE_ROWS * CLOUD_TEXELS);
    let texels = noise.values.iter().zip(towards_sun);
    let channels = texels
        .flat_map(|(here, beyond)| [0.5 + 0.2 * here, 0.5 + 0.6 * (here - beyond) - 0.13 * here]);
    let bytes = channels.map(texture::to_byte).collect();
    let image = texture::from_bytes(
        UVec2::splat(CLOUD_TEXELS as u32),
        TextureFormat::Rg8Unorm,
        bytes,
    );
    texture::with_edges(image, ImageAddressMode::Repeat)
}
