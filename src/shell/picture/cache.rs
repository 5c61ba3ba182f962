//! A camera that draws what is slow to shade into a texture, a strip at a time.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, CameraUpdateSystems, RenderTarget};
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use super::camera::look_at;
use super::readiness::Readiness;
use crate::shell::viewport::Viewport;
use crate::shell::window::MainCamera;

/// A new mesh or material takes this many frames to ask for its pipeline.
const SETTLING_FRAMES: u32 = 3;
const EVERYWHERE: Rect = Rect {
    min: Vec2::MIN,
    max: Vec2::MAX,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        aim.in_set(AimCaches)
            .before(TransformSystems::Propagate)
            .before(CameraUpdateSystems),
    );
}

/// After this set, in `PostUpdate`, the cameras of the caches that draw in this frame are active.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AimCaches;

/// Makes a camera draw into an image that shows the same part of the world as the window.
#[derive(Component)]
pub(crate) struct Cache {
    /// The image's size as a share of the window's.
    pub scale: f32,
    /// One sweep from left to right takes this many strips. With 0 the cache is not drawn.
    pub strips: u32,
    pub turn: Turn,
    /// Only this part of the world is drawn.
    pub area: Rect,
    image: Handle<Image>,
    /// The size in pixels and the part of the world that the image was made for.
    made_for: (UVec2, Rect),
    sweeps: f64,
    whole_frames: u32,
    outdated: Rect,
}

/// The frames in which a cache draws: one of every `period`. Caches take turns, since every active
/// camera costs time.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub frame: u32,
    pub period: u32,
}

impl Turn {
    pub const ALWAYS: Self = Self {
        frame: 0,
        period: 1,
    };
}

impl Cache {
    /// Makes a camera that draws this render layer into `image`. Higher layers are drawn earlier.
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
            turn: Turn::ALWAYS,
            area: EVERYWHERE,
            image: image.clone(),
            made_for: default(),
            sweeps: 0.0,
            whole_frames: SETTLING_FRAMES,
            outdated: Rect::EMPTY,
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

    /// Draws everything anew at once, for a change that must not come in strips.
    pub fn redraw(&mut self) {
        self.whole_frames = SETTLING_FRAMES;
    }

    /// Draws this part of the world anew in this frame, ahead of the sweep.
    pub fn redraw_part(&mut self, part: Rect) {
        self.outdated = self.outdated.union(part);
    }

    /// Chooses the part of the world that this frame draws, if any.
    fn next_part(&mut self, visible: Rect, frame: u32, is_ready: bool) -> Option<Rect> {
        let outdated = std::mem::replace(&mut self.outdated, Rect::EMPTY);
        let part = if self.whole_frames > 0 {
            self.whole_frames -= u32::from(self.whole_frames > 1 || is_ready);
            self.sweeps += 1.0;
            visible
        } else if !outdated.is_empty() {
            outdated
        } else if frame % self.turn.period == self.turn.frame % self.turn.period {
            self.next_strip(visible)
        } else {
            return None;
        };
        Some(part.intersect(visible).intersect(self.area)).filter(|part| !part.is_empty())
    }

    fn next_strip(&mut self, visible: Rect) -> Rect {
        let start = if self.strips == 1 {
            0.0
        } else {
            self.sweeps.fract()
        };
        let end = start + 1.0 / f64::from(self.strips);
        // Rounding must not leave a sliver for one more strip.
        let end = if end > 0.999 { 1.0 } else { end };
        self.sweeps = self.sweeps.floor() + end;
        let [left, right] = [start, end].map(|it| visible.min.x.lerp(visible.max.x, it as f32));
        Rect::new(left, visible.min.y, right, visible.max.y)
    }
}

fn aim(
    mut caches: Query<
        (&mut Cache, &mut Camera, &mut Transform, &mut Projection),
        Without<MainCamera>,
    >,
    main: Single<&Camera, With<MainCamera>>,
    viewport: Res<Viewport>,
    readiness: Res<Readiness>,
    time: Res<Time<Real>>,
    frame: Res<FrameCount>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let visible = viewport.visible();
    for (mut cache, mut camera, mut transform, mut projection) in &mut caches {
        camera.is_active = false;
        if !main.is_active || cache.strips == 0 {
            cache.redraw();
            continue;
        }
        let size = (viewport.window() * viewport.scale_factor() * cache.scale)
            .round()
            .max(Vec2::ONE);
        if cache.made_for != (size.as_uvec2(), visible) {
            cache.made_for = (size.as_uvec2(), visible);
            images.insert(&cache.image, Cache::blank(size.as_uvec2()))?;
            cache.redraw();
        }
        // A frame in which no time passes is a screenshot, which needs the whole image up to date.
        if time.delta().is_zero() {
            cache.whole_frames = cache.whole_frames.max(1);
        }
        let Some(part) = cache.next_part(visible, frame.0, readiness.is_complete()) else {
            continue;
        };
        let top_left = vec2(visible.min.x, visible.max.y);
        let texel_size = visible.size() / size * vec2(1.0, -1.0);
        let texels = [part.min, part.max].map(|corner| (corner - top_left) / texel_size);
        let texels = Rect::from_corners(texels[0], texels[1]);
        let start = texels.min.floor().clamp(Vec2::ZERO, size - 1.0);
        let end = texels.max.ceil().clamp(start + 1.0, size);
        camera.is_active = true;
        camera.viewport = Some(bevy::camera::Viewport {
            physical_position: start.as_uvec2(),
            physical_size: (end - start).as_uvec2(),
            ..default()
        });
        let [start, end] = [start, end].map(|texel| top_left + texel * texel_size);
        (*transform, *projection) = look_at(Rect::from_corners(start, end));
    }
    Ok(())
}
