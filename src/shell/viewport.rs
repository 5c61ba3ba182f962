//! The one conversion between window pixels and the world.

use bevy::prelude::*;

use super::options::Options;
use super::scene::SceneChanged;

pub(super) fn plugin(app: &mut App) {
    let window = app.world().resource::<Options>().window_size().as_vec2();
    app.insert_resource(Viewport {
        window,
        scale_factor: 1.0,
        framing: Framing::Pixels,
    })
    .add_systems(PreUpdate, follow_window)
    .add_observer(|_: On<SceneChanged>, mut viewport: ResMut<Viewport>| {
        viewport.framing = Framing::Pixels;
    });
}

/// How a scene wants its world shown. The world's y is up.
#[derive(Clone, Copy)]
pub(crate) enum Framing {
    /// One unit is one logical pixel, with the origin in the middle of the window.
    Pixels,
    /// A `field` of this size around the origin is shown as large as fits `room`, which is in
    /// logical pixels from the middle of the window, with y up.
    Fit { field: Vec2, room: Rect },
    /// The function returns the part of the world to show for a window size, in the window's shape.
    Custom(fn(Vec2) -> Rect),
}

/// Maps the window to the world. A scene's controller sets the `framing`, and the camera copies it.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Viewport {
    window: Vec2,
    scale_factor: f32,
    pub framing: Framing,
}

impl Viewport {
    /// Returns the window's size in logical pixels, which is never less than one.
    pub fn window(&self) -> Vec2 {
        self.window
    }

    /// Returns how many physical pixels make a logical one.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// Returns the part of the world that is in the window.
    pub fn visible(&self) -> Rect {
        match self.framing {
            Framing::Pixels => Rect::from_center_size(Vec2::ZERO, self.window),
            Framing::Fit { field, room } => {
                let units_per_pixel = (field / room.size().max(Vec2::ONE)).max_element();
                Rect::from_center_size(
                    -room.center() * units_per_pixel,
                    self.window * units_per_pixel,
                )
            }
            Framing::Custom(frame) => frame(self.window),
        }
    }

    /// Returns how many world units make a logical pixel.
    pub fn units_per_pixel(&self) -> f32 {
        self.visible().height() / self.window.y
    }

    /// Converts a place in logical pixels from the window's top left to world units.
    pub fn to_world(self, pixel: Vec2) -> Vec2 {
        let visible = self.visible();
        vec2(visible.min.x, visible.max.y) + vec2(pixel.x, -pixel.y) * self.units_per_pixel()
    }

    pub fn to_pixel(self, world: Vec2) -> Vec2 {
        let visible = self.visible();
        vec2(world.x - visible.min.x, visible.max.y - world.y) / self.units_per_pixel()
    }
}

fn follow_window(window: Single<&Window>, mut viewport: ResMut<Viewport>) {
    // A minimised window may report no size at all.
    let size = window.size().max(Vec2::ONE);
    if (size, window.scale_factor()) != (viewport.window, viewport.scale_factor) {
        viewport.window = size;
        viewport.scale_factor = window.scale_factor();
    }
}
