//! Points the camera where the viewport says, at the chosen quality.

use bevy::camera::{CameraUpdateSystems, Hdr, ScalingMode};
use bevy::post_process::bloom::{Bloom, BloomPrefilter};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use crate::shell::options::{Options, Quality};
use crate::shell::settings::Settings;
use crate::shell::ui::theme;
use crate::shell::viewport::Viewport;
use crate::shell::window::MainCamera;

/// Bloom is off in a window that is thinner than this, where Bevy's chain of mipmaps would fail.
const MAX_BLOOM_ASPECT: f32 = 6.0;

/// Only what is brighter than white blooms, so panels and white boards stay crisp.
const BLOOM: Bloom = Bloom {
    intensity: 0.1,
    prefilter: BloomPrefilter {
        threshold: 1.1,
        threshold_softness: 0.05,
    },
    ..Bloom::OLD_SCHOOL
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(theme::to_bevy(theme::NIGHT)))
        .add_systems(PreStartup, pick_default_quality)
        .add_systems(
            PostUpdate,
            (copy_viewport, apply_quality)
                .run_if(resource_changed::<Viewport>.or_else(resource_changed::<Settings>))
                .before(TransformSystems::Propagate)
                .before(CameraUpdateSystems),
        );
}

fn pick_default_quality(
    adapter: Res<RenderAdapterInfo>,
    options: Res<Options>,
    mut settings: ResMut<Settings>,
) {
    let software = adapter.device_type == wgpu::DeviceType::Cpu;
    settings
        .quality
        .get_or_insert(if software || options.is_handheld {
            Quality::Low
        } else {
            Quality::High
        });
}

fn copy_viewport(
    viewport: Res<Viewport>,
    camera: Single<(&mut Transform, &mut Projection), With<MainCamera>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    (*transform, *projection) = look_at(viewport.visible());
}

pub(super) fn look_at(area: Rect) -> (Transform, Projection) {
    let projection = OrthographicProjection {
        scaling_mode: ScalingMode::Fixed {
            width: area.width(),
            height: area.height(),
        },
        ..OrthographicProjection::default_2d()
    };
    (
        Transform::from_translation(area.center().extend(0.0)),
        Projection::Orthographic(projection),
    )
}

fn apply_quality(
    settings: Res<Settings>,
    viewport: Res<Viewport>,
    camera: Single<Entity, With<MainCamera>>,
    mut commands: Commands,
) {
    let window = viewport.window();
    let mut camera = commands.entity(*camera);
    if settings.high_quality() && window.max_element() < MAX_BLOOM_ASPECT * window.min_element() {
        // Bevy would blur at 512 rows, however small the window.
        let rows = (window.y * viewport.scale_factor() / 2.0) as u32;
        let bloom = Bloom {
            max_mip_dimension: rows.clamp(32, BLOOM.max_mip_dimension),
            ..BLOOM
        };
        camera.insert((Msaa::Sample4, Hdr, bloom));
    } else {
        camera.insert(Msaa::Off).remove::<(Bloom, Hdr)>();
    }
}
