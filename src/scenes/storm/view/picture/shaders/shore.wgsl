// Draws the near shore into its cache: turf, sand or snow, and the char that fire has left on it.

#import thunderhead::light::{Sheet, sheet, now, noise, profile, cover, finish}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Sheet {
    return sheet(instance, local);
}

@fragment
fn fragment(in: Sheet) -> @location(0) vec4<f32> {
    let ground = profile(in.world.x, 0.0);
    let depth = ground.x + now.land.horizon - in.world.y;
    // The ground darkens toward the viewer, which frames the picture.
    let farness = saturate(1.0 - depth * 0.005);
    let openness = 0.12 + 0.6 * farness * farness * farness;
    let turf = noise(vec2(in.world.x * 0.0016, (0.5 * depth - 0.5 * in.world.y) * 0.008));
    let burnt = saturate(ground.y * (1.2 + 0.9 * turf.y) * saturate(1.0 + 0.5 * turf.z - depth * 0.025));
    let colour = now.paints.shore.rgb * openness * (1.0 + 0.3 * turf.x) * (1.0 - 0.88 * burnt);
    return finish(colour, cover(depth), in.clip.xy);
}
