// Draws dusk over a lake. Lengths are in window heights, from the middle of the window's lower edge.

#import bevy_sprite::mesh2d_view_bindings::view
#import thunderhead::cover::{Fragment, cover}
#import thunderhead::palette::{AMBER, INDIGO}
#import thunderhead::pixel::dither

// This must match the constant in backdrop.rs.
const RIDGE_POINTS = 513;

struct Weather {
    flash: vec4<f32>,
    time_s: f32,
    afterglow: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> weather: Weather;
// Red is the cloud's thickness, and green how much it faces the sunset.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var clouds: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var cloud_sampler: sampler;
// Each texel of this one row holds the heights of four ridges, far to near.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var ridges: texture_2d<f32>;

const SHORE = 0.24;
const RANGE_WIDTH = 2.0;
const HIGHEST_PEAK = 0.26;
// The sun's distance from the middle, in window widths.
const SUN_X = -0.33;

const HIGH_SKY = vec3(0.062, 0.055, 0.19);
const MIST = vec3(0.15, 0.125, 0.28);
const AFTERGLOW = vec3(0.5, 0.15, 0.23);
const CLOUD_SHADE = vec3(0.009, 0.009, 0.036);
const CLOUD_LIGHT = vec3(0.075, 0.058, 0.17);
const DEEP_WATER = vec3(0.008, 0.012, 0.04);

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    return cover(corner);
}

// Falls from 1 at no offset toward 0, roughly as a Gaussian does.
fn bell(offset: vec2<f32>) -> f32 {
    let fall = 1.0 / (1.0 + 0.25 * dot(offset, offset));
    return fall * fall * fall * fall;
}

// Returns the colour of the sky and the clouds. `p.y` counts from the shore.
fn sky(p: vec2<f32>, sun_x: f32, cloud: vec2<f32>) -> vec3<f32> {
    let from_sun = p - vec2(sun_x, 0.13);
    var colour = mix(mix(MIST, HIGH_SKY, smoothstep(0.1, 0.33, p.y)), INDIGO, smoothstep(0.3, 0.8, p.y));
    colour = mix(colour, AFTERGLOW, weather.afterglow * bell(from_sun / vec2(0.95, 0.115)));
    colour = mix(colour, AMBER, weather.afterglow * bell(from_sun / vec2(0.4, 0.055)));

    let thickness = cloud.r + 1.3 * (min(p.y, 0.62) - 0.41);
    let warmth = weather.afterglow * bell(from_sun / vec2(0.75, 0.4));
    let thin = 1.0 - smoothstep(0.5, 0.95, thickness);
    let lit = cloud.g * cloud.g * (0.7 + 1.3 * thin);
    var deck = CLOUD_SHADE + (CLOUD_LIGHT + 0.75 * AFTERGLOW * warmth) * lit;
    deck += weather.flash.rgb * weather.flash.a * (0.03 + 0.35 * lit) * bell((p - vec2(0.0, 0.6)) / vec2(0.9, 0.4));
    return mix(colour, deck, smoothstep(0.47, 0.55, thickness));
}

fn mountains(behind: vec3<f32>, p: vec2<f32>, sun_x: f32, blur: f32) -> vec3<f32> {
    // The range is mirrored beyond its ends, for very wide windows.
    let along = abs(fract(p.x / (2.0 * RANGE_WIDTH) + 0.75) * 2.0 - 1.0) * (f32(RIDGE_POINTS) - 1.001);
    let left = textureLoad(ridges, vec2(i32(along), 0), 0);
    let heights = mix(left, textureLoad(ridges, vec2(i32(along) + 1, 0), 0), fract(along));
    let covered = saturate(0.5 + (heights - p.y) / blur);
    // Mist lies in the valleys, so it goes mostly by height above the lake.
    let misty = saturate((mix(vec4(0.17, 0.12, 0.07, 0.025), heights, 0.2) - p.y) / vec4(0.1, 0.085, 0.065, 0.05));
    let mist = MIST + 0.3 * AFTERGLOW * weather.afterglow * bell(vec2((p.x - sun_x) / 0.5, 0.0));

    var colour = mix(behind, mix(vec3(0.1, 0.088, 0.23), mist, 0.25 + 0.7 * misty.x), covered.x);
    colour = mix(colour, mix(vec3(0.045, 0.048, 0.14), mist, 0.7 * misty.y * misty.y), covered.y);
    colour = mix(colour, mix(vec3(0.02, 0.026, 0.078), MIST, 0.45 * misty.z * misty.z), covered.z);
    return mix(colour, mix(vec3(0.008, 0.012, 0.036), MIST, 0.12 * misty.w), covered.w);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let aspect = view.viewport.z / view.viewport.w;
    let at = 0.5 * vec2(in.across.x * aspect, in.across.y + 1.0);
    let sun_x = SUN_X * aspect;
    let depth = max(SHORE - at.y, 0.0);
    var p = vec2(at.x, at.y - SHORE);
    if depth > 0.0 {
        // Waves crowd together towards the far shore.
        let phase = 9.0 / (depth + 0.09);
        let swell = sin(phase * 3.1 + 2.5 * sin(p.x * 5.0 + phase * 0.7) + weather.time_s) + sin(phase * 1.3 - p.x * 9.0);
        p = vec2(p.x + swell * depth * 0.03, depth * (1.35 + 0.035 * swell));
    }
    let distance = 1.0 / (p.y + 0.3);
    let on_deck = vec2(0.5 + p.x * distance * 0.26 + weather.time_s * 0.002, (distance - 0.9) * 0.72);
    var colour = sky(p, sun_x, textureSampleLevel(clouds, cloud_sampler, on_deck, 0.0).rg);
    if p.y < HIGHEST_PEAK {
        colour = mountains(colour, p, sun_x, 1.3 / view.viewport.w + depth * 0.06);
    }
    if depth > 0.0 {
        colour = mix(colour, DEEP_WATER, 0.25 + 2.6 * depth);
    }
    colour += MIST * 0.22 * bell(vec2((at.y - SHORE) / 0.004, 0.0));
    // The picture darkens at the top and the bottom, where the score and the hints are.
    colour *= 1.0 - 0.68 * smoothstep(0.62, 1.0, at.y) - 0.55 * (1.0 - smoothstep(0.0, 0.16, at.y));
    return vec4(dither(colour, in.clip.xy), 1.0);
}
