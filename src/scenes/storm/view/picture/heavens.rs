//! Where the sun, the moon and the rainbow stand at an hour.
//!
//! The view is to the west. The sun rises behind the viewer, and comes into the picture only to set.

use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;

use crate::scenes::storm::model::WORLD;
use crate::scenes::storm::model::land::Composition;
use crate::support::curves::smoothstep;

const SUNRISE_H: f32 = 5.8;
const SUNSET_H: f32 = 18.3;
/// The sun's elevation changes at this rate near the horizon. It also sets a rainbow's height.
const SUN_DEGREES_PER_H: f32 = 11.0;
const UNITS_PER_DEGREE: f32 = 10.0;
const RAINBOW_DEGREES: f32 = 42.0;

/// The lights in the sky. The layout must match `Heavens` in `light.wgsl`.
#[derive(ShaderType, Clone, Default)]
pub(super) struct Heavens {
    /// The sun, the moon and the rainbow each have x, y, a radius, and how much of them shows.
    pub sun: Vec4,
    pub moon: Vec4,
    pub rainbow: Vec4,
    /// The direction to the sun, or at night the moon: to the side, up, and toward the viewer.
    to_light: Vec3,
    /// This is 1 when the light is within the picture, and so falls from the left on some things
    /// and from the right on others.
    is_ahead: f32,
    /// The x of the light within the picture, and the height of the sky's brightest band.
    glow: Vec2,
    /// The land under this height over the horizon lies in shadow.
    shadow_line: f32,
    stars: f32,
}

impl Heavens {
    /// `may_bow` says how well the weather suits a rainbow, from 0 to 1.
    pub fn new(hour: f32, it: &Composition, may_bow: f32) -> Self {
        let (since_rise, until_set) = (hour - SUNRISE_H, SUNSET_H - hour);
        let elevation = SUN_DEGREES_PER_H * since_rise.min(until_set);
        let glow_y = it.horizon + it.glow_height;
        let sun = vec2(
            it.sun_x - 50.0 * until_set,
            glow_y + UNITS_PER_DEGREE * SUN_DEGREES_PER_H * until_set,
        );
        let is_ahead = smoothstep(16.7, 17.6, hour).max(smoothstep(5.2, 4.0, hour));

        let past_midnight = (hour + 12.0) % 24.0 - 12.0;
        let rise = 0.52 - 0.012 * past_midnight * past_midnight;
        let moon = vec2(
            it.sun_x + 28.0 * past_midnight,
            it.horizon.lerp(WORLD.y, rise),
        );
        let night = smoothstep(20.2, 21.8, hour).max(smoothstep(5.4, 4.0, hour));

        // A rainbow is centred opposite the sun, as far below the horizon as the sun is above it.
        let opposite = vec2(
            WORLD.x / 2.0 + 170.0 * it.side,
            it.horizon - UNITS_PER_DEGREE * elevation,
        );
        let is_behind = smoothstep(-1.0, 2.0, elevation) * smoothstep(17.5, 17.1, hour);
        let bow =
            may_bow * is_behind * smoothstep(RAINBOW_DEGREES, RAINBOW_DEGREES - 8.0, elevation);

        let height = smoothstep(0.0, 55.0, elevation);
        let side = -it.side * (0.5 + 0.3 * (1.0 - height));
        let front = (0.75 - 0.3 * height).lerp(0.25 * night, is_ahead);
        Self {
            sun: sun
                .extend(17.0)
                .extend(smoothstep(17.2, 17.7, hour) * smoothstep(19.2, 18.6, hour)),
            moon: moon.extend(19.0).extend(night),
            rainbow: opposite
                .extend(RAINBOW_DEGREES * UNITS_PER_DEGREE)
                .extend(bow),
            to_light: vec3(side, 0.2 + 0.55 * height + 0.3 * night, front),
            is_ahead,
            glow: vec2(it.sun_x.lerp(moon.x, night), glow_y),
            shadow_line: 150.0 * smoothstep(16.0, 0.0, elevation) * (1.0 - is_ahead) - 70.0,
            stars: smoothstep(19.4, 21.6, hour).max(smoothstep(5.6, 4.0, hour)),
        }
    }
}
