// The near shore: turf, sand or snow, and the char that fire has left on it.

#import thunderhead::light::{sheet, now, noise, profile, cover, sunward, near_light, sudden_light, finish}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec2<f32>,
    @location(1) colour: vec3<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let placed = sheet(instance, local);
    let at = placed.world;
    let depth = max(profile(at.x, 1.0).x + now.land.horizon - at.y, 0.0);
    // It darkens toward the viewer, which frames the picture.
    let nearness = saturate(1.0 - depth * 0.005);
    let openness = 0.12 + 0.6 * nearness * nearness * nearness;
    let light = near_light(openness, 0.85 * openness * sunward(at.x)) + sudden_light(at, 0.0) * 0.7 * openness;
    return Fragment(placed.clip, at, now.paints.shore.rgb * light);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let ground = profile(in.world.x, 1.0);
    let depth = ground.x + now.land.horizon - in.world.y;
    let turf = noise(vec2(in.world.x * 0.0016, (0.5 * depth - 0.5 * in.world.y) * 0.008));
    let burnt = saturate(ground.y * (1.2 + 0.9 * turf.y) * saturate(1.0 + 0.5 * turf.z - depth * 0.025));
    return finish(in.colour * (1.0 + 0.3 * turf.x) * (1.0 - 0.88 * burnt), cover(depth), in.clip.xy);
}
