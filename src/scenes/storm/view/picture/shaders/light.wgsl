// What every part of the storm shares: the palette, the weather, and the light.
#define_import_path thunderhead::light

#import bevy_sprite::mesh2d_functions::{get_world_from_local, get_tag}
#import thunderhead::pixel::{dither, to_clip}

struct Palette {
    sky: array<vec4<f32>, 5>,
    crests: array<vec4<f32>, 4>,
    mists: array<vec4<f32>, 4>,
    foliage: array<vec4<f32>, 7>,
    cloud_shade: vec4<f32>,
    cloud_lit: vec4<f32>,
    sunlight: vec4<f32>,
    water: vec4<f32>,
    grass: vec4<f32>,
    bark: vec4<f32>,
    scorch: vec4<f32>,
    lightning: vec4<f32>,
    firelight: vec4<f32>,
}

struct Conditions {
    palette: Palette,
    flash_source: vec4<f32>,
    flash: f32,
    time: f32,
    wind: f32,
    drift: f32,
    rain: f32,
    sun_x: f32,
    flicker: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> now: Conditions;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var noise_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var noise_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var light_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var light_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var baked_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var baked_sampler: sampler;

// As in `terrain.rs`, `picture/mod.rs`, `light_map.rs` and `ridges.rs`.
const WATER_LEVEL: f32 = 240.0;
const SCENERY_CORNER: vec2<f32> = vec2(-320.0, -60.0);
const SCENERY_WIDTH: f32 = 1920.0;
const LIGHT_MAP_SIZE = vec2(1920.0, 800.0);
const PROFILE_ROWS = 8.0;
// For the ridges from far to near: how high over the water their mist ends, and how deep it is.
const MIST_TOPS: vec4<f32> = vec4(132.0, 101.0, 70.0, 39.0);
const MIST_DEPTHS: vec4<f32> = vec4(78.0, 69.0, 60.0, 51.0);

// A fragment of a plain mesh that is painted by its place in the world.
struct Sheet {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec2<f32>,
    @location(1) @interpolate(flat) tag: u32,
}

fn sheet(instance: u32, local: vec3<f32>) -> Sheet {
    let world = (get_world_from_local(instance) * vec4(local, 1.0)).xyz;
    return Sheet(to_clip(world), world.xy, get_tag(instance));
}

// The entity's own four numbers.
fn looks(instance: u32) -> vec4<f32> {
    return unpack4x8unorm(get_tag(instance));
}

// Four independent fractal noises, mostly within ±1. They repeat with period 1.
fn noise(at: vec2<f32>) -> vec4<f32> {
    return (textureSampleLevel(noise_texture, noise_sampler, at, 0.0) - 0.5) * 2.5;
}

fn baked(at: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(baked_texture, baked_sampler, at, 0.0);
}

// Row 0: the ridges' heights over the water. Row 1: the ground's. From row 2: their slopes.
fn profile(x: f32, row: f32) -> vec4<f32> {
    return baked(vec2((x - SCENERY_CORNER.x) / SCENERY_WIDTH, (row + 0.5) / PROFILE_ROWS));
}

// x: the glow of bolts. y: their mirror image. z: firelight.
fn local_light(at: vec2<f32>) -> vec3<f32> {
    let root = textureSampleLevel(light_texture, light_sampler, (at - SCENERY_CORNER) / LIGHT_MAP_SIZE, 0.0).rgb;
    let waver = sin(now.time * 9.0 + at.x * 0.02) * sin(now.time * 5.3);
    return root * root * vec3(1.0, 1.0, 1.0 + 0.12 * now.flicker * waver);
}

// The way from here to the nearest point of the flash.
fn to_flash(at: vec2<f32>) -> vec2<f32> {
    let start = now.flash_source.xy - at;
    let along = now.flash_source.zw - now.flash_source.xy;
    return start + along * saturate(-dot(start, along) / (dot(along, along) + 1.0));
}

// The flash's light, which falls as 1 / (d² + c). It is at half strength `reach` away.
fn flash_light(way: vec2<f32>, reach: f32) -> vec3<f32> {
    return now.palette.lightning.rgb * (now.flash * reach * reach / (dot(way, way) + reach * reach));
}

// 1 over the place where the sun went down, and less to the sides.
fn sunward(x: f32) -> f32 {
    let away = (x - now.sun_x) / 440.0;
    return 1.0 / (1.0 + away * away);
}

fn sky_colour(at: vec2<f32>) -> vec3<f32> {
    let height = at.y - 322.0 + 105.0 * (1.0 - sunward(at.x));
    var colour = mix(now.palette.sky[0].rgb, now.palette.sky[1].rgb, smoothstep(0.0, 95.0, height));
    colour = mix(colour, now.palette.sky[2].rgb, smoothstep(45.0, 185.0, height));
    colour = mix(colour, now.palette.sky[3].rgb, smoothstep(130.0, 290.0, height));
    return mix(colour, now.palette.sky[4].rgb, smoothstep(240.0, 420.0, height));
}

// The share of a pixel that lies where `inside` is positive.
fn cover(inside: f32) -> f32 {
    return saturate(inside / max(length(vec2(dpdx(inside), dpdy(inside))), 1e-5) + 0.5);
}

// Dithers and premultiplies. Wide light stops at white, so that only bolts and flames bloom.
fn finish(colour: vec3<f32>, alpha: f32, pixel: vec2<f32>) -> vec4<f32> {
    return vec4(dither(min(colour, vec3(1.0)), pixel), 1.0) * alpha;
}

fn hash(at: vec2<f32>) -> vec3<f32> {
    var mixed = fract(at.xyx * vec3(0.1379, 0.1173, 0.0917));
    mixed += dot(mixed, mixed.yzx + 27.31);
    return fract((mixed.xxy + mixed.yzz) * mixed.zyx);
}
