// A fire's smoke, flames and embers. Each starts from a joint of the tree, which is 100 high.

#import bevy_sprite::mesh2d_functions::get_world_from_local
#import thunderhead::light::{now, looks, noise, hash}
#import thunderhead::pixel::to_clip
#import thunderhead::stroke::StrokeVertex

// Places in the crowd: smoke comes first, so that it is drawn behind.
const LAST_SMOKE = 0.18;
const LAST_FLAME = 0.66;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) corner: vec2<f32>,
    @location(1) grain: vec2<f32>,
    // Premultiplied. Its alpha is negative for a flame, and then gives the heat.
    @location(2) colour: vec4<f32>,
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    // The heat, 1 in grass, the charring, and the fire's own number.
    let fire = looks(in.instance);
    let placed = get_world_from_local(in.instance);
    let is_smoke = in.paint.w < LAST_SMOKE;
    let is_flame = !is_smoke && in.paint.w < LAST_FLAME;
    let lap = now.time * select(0.45, 0.17, is_smoke) * (0.8 + 0.4 * in.paint.z) + in.paint.y + 3.0 * fire.w;
    let age = fract(lap);
    let chance = hash(vec2(floor(lap) + 50.0 * fire.w, 900.0 * in.paint.x));
    let lean = clamp(0.045 * now.wind, -1.0, 1.0) * sign(placed[0].x);

    // The fire starts at the top, where the bolt came, and follows the limbs from there.
    let front = 100.0 - 42.0 * fire.x - 260.0 * fire.z;
    let heat = fire.x * saturate((in.centre.y - front) / 14.0);
    var at = in.centre.xy + vec2(lean * 0.0006 * in.centre.y * in.centre.y, 0.0);
    var size: vec2<f32>;
    var colour: vec4<f32>;
    var grain = chance.xy + in.corner * 0.17 - vec2(0.0, 0.3 * age);
    if is_smoke {
        let crown = mix(vec2(0.5 * at.x, 88.0), at + vec2(0.0, 12.0), fire.y);
        at = crown + vec2(lean * 200.0 * age * age + 26.0 * (chance.z - 0.5) * age, 120.0 * age);
        size = vec2(12.0 + 26.0 * age);
        let lit = now.paints.firelight.rgb * 0.3 * exp(-6.0 * age) * (1.0 - 0.7 * in.corner.y);
        let soot = now.palette.ambient.rgb * 0.1 + now.palette.mist.rgb * 0.07 * age;
        colour = vec4(soot + lit, 1.0) * saturate(8.0 * age) * (1.0 - age) * min(2.0 * fire.x, 1.0);
    } else if is_flame {
        // In grass, a few tall tongues stand among low ones, and each swells and sinks.
        let surge = 0.75 + 0.25 * sin(now.time * 2.1 + 40.0 * (in.paint.y + fire.w));
        let own = fract(in.paint.z + fire.w);
        size = vec2(9.0, 19.0) * mix(0.55 + 0.7 * own, (0.3 + 1.3 * own * own * own) * surge, fire.y) * sqrt(heat);
        at += fire.y * vec2(26.0 * (in.paint.x - 0.5), -16.0 * in.paint.y);
        let up = 0.5 + 0.5 * in.corner.y;
        at += vec2(1.3 * lean * up, 0.8) * size.y;
        grain = in.paint.xy + fire.w + in.corner * vec2(0.085, 0.1) - vec2(0.0, now.time * (0.2 + 0.14 * now.flicker));
        colour = vec4(vec3(0.0), -0.001 - heat);
    } else {
        at += vec2(lean * 160.0 * age + 5.0 * sin(9.0 * age + 20.0 * chance.z), 75.0 * age * (0.4 + chance.z));
        size = vec2(1.0);
        colour = vec4(now.paints.firelight.rgb * 3.0 * (1.0 - age) * heat, 0.0);
    }
    let world = placed * vec4(at + in.corner * size, 0.0, 1.0);
    return Fragment(to_clip(world.xyz), in.corner, grain, colour);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let grain = noise(in.grain);
    if in.colour.a >= 0.0 {
        let body = saturate(1.0 - dot(in.corner, in.corner));
        return in.colour * smoothstep(0.0, 0.8, body * (1.0 + 0.9 * grain.x) - 0.1);
    }
    // Rising noise, warped more with height, and cut by a threshold into tongues.
    let up = 0.5 + 0.5 * in.corner.y;
    let across = (in.corner.x + 0.85 * up * grain.x) / (0.82 - 0.5 * up);
    let fuel = (1.0 - across * across) * sqrt(saturate(up * 6.0)) * (1.0 - up) * saturate(5.0 * (1.0 - abs(in.corner.x)));
    let heat = fuel * (1.15 + (0.35 + 1.5 * up) * grain.y) - 0.16;
    var flame = mix(vec3(0.42, 0.03, 0.003), vec3(0.8, 0.17, 0.008), smoothstep(0.0, 0.22, heat));
    flame = mix(flame, vec3(0.95, 0.45, 0.04), smoothstep(0.25, 0.6, heat));
    flame = mix(flame, vec3(1.1, 0.9, 0.5), smoothstep(0.65, 1.05, heat * -in.colour.a));
    // A tongue's foot is clear, and its edge hides little, so that many merge into one fire.
    let body = smoothstep(0.0, 0.09, heat) * smoothstep(0.0, 0.22, up);
    return vec4(flame, 0.3 + 0.35 * saturate(2.0 * heat)) * body;
}
