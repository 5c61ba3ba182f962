// Life on the water or the plain: lanterns that lie in perspective, and glow on what is under them.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput
#import thunderhead::life_cells::{Placement, to_texel, read_cells, read_light, beyond_square, colour_of_age}

struct Water {
    vanishing: vec2<f32>,
    near_middle: vec2<f32>,
    near_y: f32,
    far_y: f32,
    scale: f32,
    depth_px: f32,
    time_s: f32,
    daylight: f32,
    is_upright: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> water: Water;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> placement: Placement;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var cells: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var blend: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var light: texture_2d<f32>;

// These colours are in linear light.
const NEWBORN = vec3(0.85, 1.0, 1.1);
const YOUNG = vec3(0.42, 0.74, 1.05);
const GROWN = vec3(0.95, 0.42, 0.62);
const SETTLED = vec3(1.1, 0.56, 0.2);
const YOUNG_GLOW = vec3(0.1, 0.3, 0.85);
const OLD_GLOW = vec3(0.85, 0.28, 0.08);
const DEEP = vec3(0.004, 0.006, 0.025);
const UPRIGHT_WATER = vec3(0.01, 0.04, 0.13);
const UPRIGHT_GRID = vec3(0.05, 0.12, 0.26);

// How much the board darkens the water, so that cells stand out from the sunset in it.
const VEIL: f32 = 0.42;

fn tint_of(age: f32) -> vec3<f32> {
    return colour_of_age(age, NEWBORN, YOUNG, GROWN, SETTLED);
}

// Draws the upright board as deep water with a grid, since the mountain may cover most of the lake.
fn upright(pixel: vec2<f32>) -> vec4<f32> {
    let texel = to_texel(placement, pixel);
    let cell = read_cells(placement, cells, blend, texel);
    // The nudge keeps a line that falls exactly on a pixel from taking two, or none.
    let past_line = fract(texel + 0.01 / placement.texel_px) * placement.texel_px;
    let on_line = f32(min(past_line.x, past_line.y) < 1.0 && placement.texel_px > 3.5) * placement.is_close;
    let alive = mix(saturate(cell.x + cell.y), step(0.5, cell.x), placement.is_close) * (1.0 - on_line);
    return mix(vec4(mix(UPRIGHT_WATER, UPRIGHT_GRID, on_line), 0.88), vec4(1.0), alive);
}

// Maps a point of the world to the flat picture. Keep it in step with `board_plane.rs`.
fn to_flat(at: vec2<f32>) -> vec2<f32> {
    let distances = (water.vanishing.y - water.near_y) / (water.vanishing.y - vec2(at.y, water.far_y));
    return water.near_middle + vec2((at.x - water.vanishing.x) * distances.x * water.scale, -(distances.x - 1.0) / (distances.y - 1.0) * water.depth_px);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let world = in.world_position.xy;
    let level = to_texel(placement, to_flat(world));
    // The size of a pixel, in cells.
    let pixel = vec2(abs(dpdx(level.x)), abs(dpdy(level.y)));
    if water.is_upright > 0.5 {
        return upright(in.position.xy);
    }
    // `near` is 0 at the far waterline and 1 at the shore. Waves crowd together with distance.
    let near = (water.far_y - world.y) / (water.far_y - water.near_y);
    let depth = 1.0 / (near + 0.55);
    let swell = sin(depth * 19.0 + world.x * 0.017 + water.time_s * 1.1);
    let ripple = sin(depth * 210.0 + 2.4 * sin(world.x * 0.09 + depth * 40.0) + water.time_s * 2.3);

    let texel = level + swell * vec2(0.05, 0.04);
    let cell = read_cells(placement, cells, blend, texel);
    let within = fract(texel) - 0.5;
    let half_side = 0.41 * mix(0.3, 1.0, cell.x);
    let outside = beyond_square(within, half_side, 0.75 * half_side);
    let softness = length(pixel * within) / max(length(within), 0.01);
    let shape = saturate(0.5 - outside / max(softness, 0.01)) * saturate(cell.x * 1.6);
    let cover = mix(saturate(cell.x + cell.y), shape, placement.is_close);
    let heart = saturate(1.0 - 4.5 * dot(within + vec2(0.0, 0.08), within + vec2(0.0, 0.08)));
    let tint = tint_of(cell.y * placement.is_close);
    let lantern = mix(tint * tint * 0.8, tint * 1.15 + 0.12, heart);

    // Each lantern throws a broken streak of light toward the shore.
    let source = texel + vec2(0.2 * ripple, -0.95);
    let above = read_cells(placement, cells, blend, source);
    let across = saturate(1.0 - 2.3 * abs(fract(source.x) - 0.5));
    let streak = above.x * across * (1.0 - 0.6 * fract(source.y)) * smoothstep(-0.7, 0.7, ripple) * placement.is_close;

    let shine = read_light(placement, light, blend, texel + vec2(0.3 * ripple, -0.8));
    let eased = shine / (0.45 + 2.6 * (shine.x + shine.y)) * (1.0 + 0.4 * ripple);
    let wake = cell.z * cell.z * saturate(1.0 - 2.6 * length(within)) * placement.is_close;
    let mooring = saturate(1.1 - length(within / pixel)) * (1.0 - smoothstep(0.14, 0.3, pixel.y)) * placement.is_close;
    let glow = YOUNG_GLOW * (eased.x + 0.55 * wake + 0.1 * mooring) + OLD_GLOW * eased.y + tint_of(above.y) * 0.42 * streak;

    // Mist takes the far rows. Blending only mixes, so light is added by mixing in that much more.
    let clear = smoothstep(0.0, 0.06, near);
    let veil = (VEIL + 0.3 * water.daylight) * smoothstep(0.0, 0.3, near);
    let added = mix(DEEP * veil + glow * clear, lantern * mix(0.8, 1.0, near), cover * clear);
    let alpha = saturate(max(mix(veil, 1.0, cover * clear), max(added.r, max(added.g, added.b))));
    return vec4(added / max(alpha, 1e-4), alpha);
}
