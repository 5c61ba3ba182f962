//! Points the camera where the viewport says, at the chosen quality, on screen or off it.

use bevy::camera::{CameraUpdateSystems, Hdr, ImageRenderTarget, RenderTarget, ScalingMode};
use bevy::post_process::bloom::{Bloom, BloomPrefilter};
use bevy::prelude::*;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::render::{Render, RenderApp, RenderSystems};

use crate::shell::options::Options;
use crate::shell::playthrough::Phase;
use crate::shell::settings::{Quality, Settings};
use crate::shell::ui::theme;
use crate::shell::viewport::Viewport;

/// Bloom's chain of ever smaller pictures breaks down in a sliver of a window.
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
    if app.world().resource::<Options>().headless {
        app.add_systems(
            PreUpdate,
            draw_off_screen.before(bevy_egui::EguiPreUpdateSet::InitContexts),
        )
        .sub_app_mut(RenderApp)
        .add_systems(Render, wait_for_gpu.in_set(RenderSystems::Cleanup));
    }
}

fn pick_default_quality(adapter: Res<RenderAdapterInfo>, mut settings: ResMut<Settings>) {
    let software = adapter.device_type == wgpu::DeviceType::Cpu;
    settings.quality.get_or_insert(if software {
        Quality::Low
    } else {
        Quality::High
    });
}

fn copy_viewport(viewport: Res<Viewport>, camera: Single<(&mut Transform, &mut Projection)>) {
    let (mut transform, mut projection) = camera.into_inner();
    let visible = viewport.visible();
    transform.translation = visible.center().extend(0.0);
    *projection = Projection::Orthographic(OrthographicProjection {
        scaling_mode: ScalingMode::Fixed {
            width: visible.width(),
            height: visible.height(),
        },
        ..OrthographicProjection::default_2d()
    });
}

fn apply_quality(
    settings: Res<Settings>,
    viewport: Res<Viewport>,
    camera: Single<Entity, With<Camera>>,
    mut commands: Commands,
) {
    let window = viewport.window();
    let mut camera = commands.entity(*camera);
    if settings.high_quality() && window.max_element() < MAX_BLOOM_ASPECT * window.min_element() {
        camera.insert((Msaa::Sample4, Hdr, BLOOM));
    } else {
        camera.insert(Msaa::Off).remove::<(Bloom, Hdr)>();
    }
}

/// Keeps an image of the window's size as the camera's target, and draws only when it will be seen.
fn draw_off_screen(
    window: Single<&Window>,
    camera: Single<(&mut Camera, &mut RenderTarget)>,
    (options, phase): (Res<Options>, Res<Phase>),
    mut images: ResMut<Assets<Image>>,
    mut shape: Local<(UVec2, f32)>,
) {
    let (mut camera, mut target) = camera.into_inner();
    camera.is_active = options.draws_every_tick() || *phase == Phase::WritingOutputs;
    let (size, scale_factor) = (window.physical_size(), window.scale_factor());
    if *shape != (size, scale_factor) {
        *shape = (size, scale_factor);
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        *target = RenderTarget::Image(ImageRenderTarget {
            handle: images.add(image),
            scale_factor,
        });
    }
}

/// With no screen to wait for, frames would pile up in the driver and seem to cost nothing.
fn wait_for_gpu(device: Res<RenderDevice>) -> Result {
    device.poll(PollType::wait_indefinitely())?;
    Ok(())
}
