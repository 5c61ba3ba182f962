// Draws a Memory card: its back, its face, the flip between them, and the trace that a found pair leaves.

#import bevy_sprite::mesh2d_functions::get_world_from_local
#import thunderhead::palette::{GLOW, INDIGO, NIGHT}
#import thunderhead::pixel::{dither, pixel_size, to_clip}
#import thunderhead::shapes::{TAU, bolt_sign, inside, outline, rounded_box}

struct Pose {
    top_ink: vec4<f32>,
    bottom_ink: vec4<f32>,
    turned: f32,
    dissolved: f32,
    highlight: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> pose: Pose;
// Red is the figure, and green its glow.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var figure: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var figure_sampler: sampler;

// This must be half of `CARD_SIZE` in model/mod.rs.
const HALF = vec2(50.0, 60.0);
const CORNER = 9.0;
const EYE_DISTANCE = 320.0;

const PLUM = vec3(0.048, 0.03, 0.15);
const BRASS = vec3(0.87, 0.42, 0.2);
const GOLD = vec3(1.0, 0.72, 0.3);

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    // How squarely the card faces us: 1 for its back, −1 for its face.
    @location(1) @interpolate(flat) facing: f32,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) corner: vec3<f32>) -> Fragment {
    let angle = 0.5 * TAU * smoothstep(0.0, 1.0, pose.turned);
    let side = select(1.0, -1.0, pose.turned > 0.5);
    let lift = 1.0 + 0.08 * sin(angle) + 0.025 * saturate(2.0 * pose.highlight);
    // The clip position carries w, so that the GPU interpolates the picture in perspective.
    let w = 1.0 + side * corner.x * sin(angle) / EYE_DISTANCE;
    let local = vec2(corner.x * abs(cos(angle)), corner.y) * lift / w;
    let world = get_world_from_local(instance) * vec4(local, 0.0, 1.0);
    return Fragment(to_clip(world.xyz) * w, corner.xy, cos(angle));
}

// Draws the back: rays around a medallion with a bolt on it, in a double frame.
fn back(p: vec2<f32>, edge: f32, pixel: f32) -> vec3<f32> {
    let r = length(p);
    var colour = mix(INDIGO * 0.7, PLUM, saturate(0.35 - p.y / 170.0 + 0.5 * (1.0 - r / 60.0)));
    let spacing = TAU / 36.0;
    let to_ray = abs(fract(atan2(p.y, p.x) / spacing) - 0.5) * spacing * r;
    let field = inside(edge + 9.0, pixel) * inside(26.0 - r, pixel);
    colour += GLOW * outline(to_ray, 0.55, pixel) * field * 0.22 * saturate(1.15 - r / 68.0);
    colour = mix(colour, INDIGO * 0.42, inside(r - 20.0, pixel));
    let rings = outline(r - 20.0, 0.8, pixel) + 0.4 * outline(r - 23.0, 0.4, pixel);
    colour = mix(colour, BRASS, 0.55 * (rings + 0.7 * outline(edge + 5.5, 0.6, pixel)));
    let bolt = bolt_sign(p / 13.0) * 13.0;
    colour += BRASS * 0.07 * saturate(1.0 - r / 19.0);
    return mix(colour, mix(BRASS, GOLD, 0.5 + p.y / 26.0), inside(bolt, pixel));
}

// Draws the face. The result is premultiplied, since the card fades from under its figure.
fn face(p: vec2<f32>, edge: f32, pixel: f32) -> vec4<f32> {
    let drawn = textureSampleLevel(figure, figure_sampler, 0.5 + vec2(p.x, -p.y) / (2.0 * HALF.x), 0.0).rg;
    let ink = mix(pose.bottom_ink.rgb, pose.top_ink.rgb, smoothstep(-36.0, 36.0, p.y));
    let stays = 1.0 - smoothstep(0.0, 1.0, pose.dissolved);
    let pool = saturate(1.0 - length(p) / 80.0);
    var ground = NIGHT + ink * (0.035 * pool * pool + 0.2 * drawn.g * drawn.g + 0.04 * drawn.g);
    ground = mix(ground, ink, 0.3 * outline(edge + 5.5, 0.5, pixel) * stays);
    let card = vec4(ground, 1.0) * mix(0.45, 1.0, stays);
    // Coverage is squared, or thin lines on so dark a ground would look fat.
    return mix(card, vec4(ink * 1.05 + 0.03, 1.0), drawn.r * mix(drawn.r, 1.0, 0.4) * mix(0.3, 1.0, stays));
}

fn over(top: vec4<f32>, under: vec4<f32>) -> vec4<f32> {
    return top + under * (1.0 - top.a);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let p = in.at;
    let pixel = pixel_size() / sqrt(max(abs(in.facing), 0.1));
    let edge = rounded_box(p, HALF, CORNER);
    let stays = 1.0 - pose.dissolved;
    let ink = mix(pose.bottom_ink.rgb, pose.top_ink.rgb, 0.5 + p.y / (2.0 * HALF.y));

    var card: vec4<f32>;
    var rim = vec4(GLOW, 1.0) * (0.34 + 0.14 * p.y / HALF.y);
    if in.facing > 0.0 {
        card = vec4(back(p, edge, pixel) * (1.0 + 0.7 * pose.highlight), 1.0);
    } else {
        card = face(p, edge, pixel);
        rim = vec4(ink, 1.0) * mix(0.05, 0.85, stays);
    }
    card = vec4(card.rgb * (0.45 + 0.55 * abs(in.facing)), card.a) * inside(edge, pixel);
    card = over(rim * outline(edge + 0.5, 1.0, pixel), card);

    // Around the card go its shadow, the cursor, and the ring that spreads from a found pair.
    let shade = saturate(1.0 - (rounded_box(p + vec2(0.0, 3.0), HALF, CORNER) + 2.0) / 14.0);
    var around = vec4(0.0, 0.0, 0.0, 0.6 * shade * shade * stays * (1.0 - inside(edge, pixel)));
    let halo = saturate(1.0 - abs(edge - 2.5) / 10.0);
    let cursor = saturate(2.0 * pose.highlight - 1.0);
    around = over(vec4(GOLD, 1.0) * cursor * max(outline(edge - 2.5, 1.8, pixel), 0.2 * halo * halo * halo), around);
    let wave = saturate(1.0 - abs(edge - 13.0 * sqrt(pose.dissolved)) / 4.0);
    around = over(vec4(ink, 1.0) * wave * wave * stays * stays * saturate(12.0 * pose.dissolved), around);

    let whole = over(card, around);
    return vec4(dither(whole.rgb / max(whole.a, 1e-4), in.clip.xy), whole.a);
}
