// A burning tree's smoke, flames and embers. Each particle rises, fades, and starts again.
// Lengths are in tree heights.

#import bevy_sprite::mesh2d_functions::get_world_from_local
#import thunderhead::light::{now, looks, noise, hash}
#import thunderhead::pixel::to_clip
#import thunderhead::stroke::StrokeVertex

// Places in the crowd: smoke comes first, so that it is drawn behind.
const LAST_SMOKE = 0.16;
const LAST_FLAME = 0.56;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) corner: vec2<f32>,
    @location(1) grain: vec2<f32>,
    // Premultiplied. Its alpha is negative for a flame, and then gives the heat.
    @location(2) colour: vec4<f32>,
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    // The heat, the crown's half width, the charring, and the tree's own number.
    let fire = looks(in.instance);
    let is_smoke = in.paint.w < LAST_SMOKE;
    let is_flame = !is_smoke && in.paint.w < LAST_FLAME;
    let pace = select(select(0.45, 0.2, is_smoke), 1.0, is_flame) * (0.8 + 0.4 * in.paint.z);
    let lap = now.time * pace + in.paint.y + 3.0 * fire.w;
    let age = fract(lap);
    let chance = hash(vec2(floor(lap) + 50.0 * fire.w, 900.0 * in.paint.x));

    // The fire starts at the top, where the bolt came, and works its way down.
    let down = chance.y * min(0.3 + 0.2 * fire.x + 1.6 * fire.z, 0.72);
    let spread = fire.y * select(sqrt(saturate(down * 3.0)) * 0.8, 1.1 * down, fire.y < 0.25);
    var at = vec2((2.0 * chance.x - 1.0) * spread + 0.002 * now.wind, 0.92 - down);
    let lean = clamp(0.045 * now.wind, -1.2, 1.2);
    let swell = sin(3.1416 * age);
    var size: vec2<f32>;
    var colour: vec4<f32>;
    if is_smoke {
        at = vec2(0.5 * at.x, 0.85) + vec2(lean * 2.2 * age * age + 0.2 * (chance.z - 0.5) * age, 0.95 * age);
        size = vec2(0.1 + 0.24 * age);
        let lit = now.palette.firelight.rgb * 0.22 * exp(-6.0 * age);
        colour = vec4(now.palette.cloud_shade.rgb * 1.3 + lit, 1.0) * 0.85 * swell * (1.0 - age) * min(2.0 * fire.x, 1.0);
    } else if is_flame {
        size = vec2(0.075 + 0.09 * fire.y, 0.19) * (0.5 + 0.6 * chance.z) * (0.45 + 0.55 * fire.x) * sqrt(swell);
        at += vec2(lean, 1.0) * (0.1 * age + 0.35 * size.y) + vec2(lean * size.y * in.corner.y, 0.0);
        colour = vec4(vec3(0.0), -fire.x * (1.0 - 0.55 * age));
    } else {
        at += vec2(lean * 1.6 * age + 0.05 * sin(9.0 * age + 20.0 * chance.z), 0.75 * age * (0.4 + chance.z));
        size = vec2(0.011);
        colour = vec4(now.palette.firelight.rgb * 3.0 * (1.0 - age) * fire.x, 0.0);
    }
    let world = get_world_from_local(in.instance) * vec4(at + in.corner * size, 0.0, 1.0);
    let grain = chance.xy + in.corner * vec2(0.2, 0.15) - vec2(0.0, 0.6 * age);
    return Fragment(to_clip(world.xyz), in.corner, grain, colour);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let grain = noise(in.grain);
    if in.colour.a >= 0.0 {
        let body = saturate(1.0 - dot(in.corner, in.corner));
        return in.colour * body * saturate(body + 0.7 * grain.x);
    }
    // A tongue: round below and narrow above, licked aside and eaten away by the noise.
    let up = 0.5 + 0.5 * in.corner.y;
    let across = (in.corner.x + 0.6 * up * grain.x) / (1.0 - 0.6 * up);
    let shape = saturate(1.0 - across * across - in.corner.y * in.corner.y) * saturate(4.0 * (1.0 - abs(in.corner.x)));
    let heat = saturate(shape * (1.05 - 0.55 * up + 0.75 * grain.y) - 0.14) * -in.colour.a;
    let flame = now.palette.firelight.rgb * vec3(1.0, 0.3 + 2.4 * heat, 0.2 + 5.0 * heat * heat);
    return vec4(flame * (0.45 + 0.6 * heat), 0.22) * smoothstep(0.0, 0.45, heat);
}
