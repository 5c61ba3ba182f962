//! Says how often the backdrop, the crowd of trees and the clouds are shaded, and at what size.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use super::Picture;
use super::assets::SharedAssets;
use super::conditions::Conditions;
use crate::scenes::storm::SCENE;
use crate::scenes::storm::model::cloud::Cloud;
use crate::scenes::storm::model::land::Landscape;
use crate::scenes::storm::model::terrain::Terrain;
use crate::shell::picture::cache::Cache;
use crate::shell::settings::Settings;
use crate::shell::viewport::Viewport;

/// The fewest and the most, at low quality and at high.
const BACKDROP_STRIPS: [[f32; 2]; 2] = [[20.0, 96.0], [1.0, 4.0]];
/// Left to itself, the weather changes more slowly than this.
const SUDDEN_SEAMS_PER_S: f32 = 4.0;
pub(super) const CROWD_STRIPS: u32 = 24;
/// At low quality the clouds, which are soft, have at most this many rows, and half of the window's.
const CLOUD_ROWS: f32 = 400.0;
/// What may differ between two strips before their seam shows: hours, gloom, units and anvil.
const SEAM: Vec4 = vec4(0.06, 0.025, 3.0, 0.02);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CrowdHeights>().add_systems(
        Update,
        (
            spawn
                .run_if(not(any_with_component::<Cached>))
                .in_set(Picture::Build),
            pace.in_set(Picture::Light),
        ),
    );
}

/// What a cache holds. Each has a render layer of its own.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Cached {
    Backdrop = 1,
    Crowd,
    Overcast,
}

impl Cached {
    pub fn layers(self) -> RenderLayers {
        RenderLayers::layer(self as usize)
    }
}

/// The heights in the world between which there are trees in the crowd's cache.
#[derive(Resource, Default)]
pub(super) struct CrowdHeights(pub Option<[f32; 2]>);

pub(super) fn cloud_base<'a>(clouds: impl IntoIterator<Item = &'a Cloud>) -> f32 {
    let bases = clouds
        .into_iter()
        .map(|cloud| cloud.centre.y - 0.46 * cloud.size.y);
    bases.fold(f32::MAX, f32::min)
}

fn spawn(shared: Res<SharedAssets>, mut commands: Commands) {
    let images = [&shared.backdrop, &shared.crowd, &shared.overcast];
    for (cached, image) in [Cached::Backdrop, Cached::Crowd, Cached::Overcast]
        .into_iter()
        .zip(images)
    {
        let camera = Cache::camera(cached as usize, image.clone());
        commands.spawn((Name::new("Cache"), cached, camera, DespawnOnExit(SCENE)));
    }
}

fn pace(
    mut caches: Query<(&Cached, &mut Cache)>,
    (landscape, reshaped, clouds): (Res<Landscape>, Query<(), Changed<Terrain>>, Query<&Cloud>),
    (now, crowd): (Res<Conditions>, Res<CrowdHeights>),
    (settings, viewport, time): (Res<Settings>, Res<Viewport>, Res<Time<Real>>),
    mut before: Local<Vec4>,
) {
    let state = vec4(
        now.hour,
        now.gloom,
        now.thunderhead.x + now.thunderhead.z,
        now.anvil,
    );
    let change = ((state - std::mem::replace(&mut *before, state)).abs() / SEAM).max_element();
    let [fewest, most] = BACKDROP_STRIPS[usize::from(settings.high_quality())];
    // Wider strips make a slow frame slower still, so only a sudden change may go under the fewest.
    let is_sudden = change > SUDDEN_SEAMS_PER_S * time.delta_secs();
    let strips = change
        .recip()
        .clamp(if is_sudden { 1.0 } else { fewest }, most);
    for (cached, mut cache) in &mut caches {
        if !reshaped.is_empty() || settings.is_changed() {
            cache.redraw();
        }
        match cached {
            _ if landscape.materials().is_none() => cache.strips = 0,
            Cached::Backdrop => cache.strips = strips as u32,
            Cached::Crowd => {
                cache.strips = crowd.0.map_or(0, |_| CROWD_STRIPS.min(2 * strips as u32));
                let heights = crowd.0.unwrap_or_default();
                if std::mem::replace(&mut cache.heights, heights) != heights {
                    cache.redraw();
                }
            }
            Cached::Overcast => {
                let rows = viewport.window().y * viewport.scale_factor();
                cache.strips = if settings.high_quality() || is_sudden || now.flash > 0.0 {
                    1
                } else {
                    3
                };
                cache.scale = if settings.high_quality() {
                    1.0
                } else {
                    (CLOUD_ROWS / rows).min(0.5)
                };
                // A little more than is shown, for the filter to read.
                cache.heights = [
                    cloud_base(clouds) - 4.0 * viewport.units_per_pixel() / cache.scale,
                    f32::MAX,
                ];
            }
        }
    }
}
