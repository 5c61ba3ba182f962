//! A camera that draws what is slow to shade into a texture, a strip in each frame.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, CameraUpdateSystems, RenderTarget};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use super::camera::look_at;
use super::readiness::Readiness;
use crate::shell::viewport::Viewport;
use crate::shell::window::MainCamera;

/// A new mesh or material takes this many frames to ask for its pipeline.
const SETTLING_FRAMES: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        aim.before(TransformSystems::Propagate)
            .before(CameraUpdateSystems),
    );
}

/// Its image shows the same part of the world as the window does.
#[derive(Component)]
pub(crate) struct Cache {
    /// The image's size as a share of the window's.
    pub scale: f32,
    /// It is all drawn anew in this many frames. With 0 it is not drawn.
    pub strips: u32,
    /// Only what is between these heights in the world is drawn.
    pub heights: [f32; 2],
    image: Handle<Image>,
    /// What the image was made for.
    shape: (UVec2, Rect),
    /// The share of the width that this sweep has drawn.
    swept: f32,
    whole_frames: u32,
}

impl Cache {
    /// A camera that draws the entities of this render layer into `image`.
    pub fn camera(layer: usize, image: Handle<Image>) -> impl Bundle {
        let camera = Camera {
            is_active: false,
            order: -(layer as isize),
            clear_color: Color::NONE.into(),
            output_mode: CameraOutputMode::Write {
                blend_state: None,
                clear_color: ClearColorConfig::None,
            },
            ..default()
        };
        let cache = Self {
            scale: 1.0,
            strips: 0,
            heights: [f32::MIN, f32::MAX],
            image: image.clone(),
            shape: default(),
            swept: 0.0,
            whole_frames: SETTLING_FRAMES,
        };
        (
            cache,
            Camera2d,
            camera,
            RenderTarget::from(image),
            RenderLayers::layer(layer),
            Msaa::Off,
        )
    }

    pub fn blank(size: UVec2) -> Image {
        Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None)
    }

    /// For a change that must not come in strips.
    pub fn redraw(&mut self) {
        self.whole_frames = SETTLING_FRAMES;
    }

    /// The shares of the width between which this frame draws.
    fn next_strip(&mut self, is_ready: bool) -> [f32; 2] {
        if self.whole_frames > 0 {
            self.whole_frames -= u32::from(self.whole_frames > 1 || is_ready);
            return [0.0, 1.0];
        }
        let start = if self.swept > 0.999 || self.strips == 1 {
            0.0
        } else {
            self.swept
        };
        self.swept = (start + 1.0 / self.strips as f32).min(1.0);
        [start, self.swept]
    }
}

fn aim(
    mut caches: Query<
        (&mut Cache, &mut Camera, &mut Transform, &mut Projection),
        Without<MainCamera>,
    >,
    main: Single<&Camera, With<MainCamera>>,
    (viewport, readiness, time): (Res<Viewport>, Res<Readiness>, Res<Time<Real>>),
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let visible = viewport.visible();
    for (mut cache, mut camera, mut transform, mut projection) in &mut caches {
        camera.is_active = main.is_active && cache.strips > 0;
        if !camera.is_active {
            cache.redraw();
            continue;
        }
        let size = (viewport.window() * viewport.scale_factor() * cache.scale)
            .round()
            .max(Vec2::ONE);
        if cache.shape != (size.as_uvec2(), visible) {
            cache.shape = (size.as_uvec2(), visible);
            images.insert(&cache.image, Cache::blank(size.as_uvec2()))?;
            cache.redraw();
        }
        // A frame outside time is a screenshot, which wants all of it as it is now.
        if time.delta().is_zero() {
            cache.whole_frames = cache.whole_frames.max(1);
        }
        let [left, right] = cache.next_strip(readiness.is_complete());
        let [bottom, top] = cache
            .heights
            .map(|y| ((visible.max.y - y) / visible.height()).clamp(0.0, 1.0));
        let corner = (vec2(left, top) * size).floor().min(size - 1.0);
        let end = (vec2(right, bottom) * size)
            .ceil()
            .clamp(corner + 1.0, size);
        camera.viewport = Some(bevy::camera::Viewport {
            physical_position: corner.as_uvec2(),
            physical_size: (end - corner).as_uvec2(),
            ..default()
        });
        let to_world =
            |texel: Vec2| visible.min + (texel / size * vec2(1.0, -1.0) + Vec2::Y) * visible.size();
        (*transform, *projection) = look_at(Rect::from_corners(to_world(corner), to_world(end)));
    }
    Ok(())
}
