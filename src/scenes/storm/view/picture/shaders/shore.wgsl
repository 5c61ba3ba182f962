// The near shore: a meadow that the sky lights from behind.

#import thunderhead::light::{
    Sheet, sheet, now, noise, profile, cover, sunward, local_light, flash_light, to_flash, finish, WATER_LEVEL,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Sheet {
    return sheet(instance, local);
}

@fragment
fn fragment(in: Sheet) -> @location(0) vec4<f32> {
    let at = in.world;
    let depth = profile(at.x, 1.0).x + WATER_LEVEL - at.y;
#ifdef FINE
    let turf = noise(vec2(at.x * 0.002, depth * 0.008)).x;
#else
    let turf = 0.0;
#endif
    let nearness = saturate(1.0 - depth * 0.006);
    let openness = nearness * nearness * nearness * (0.62 + 0.45 * turf);
    var light = now.palette.grass.rgb * 0.6 + now.palette.sunlight.rgb * 0.012 * sunward(at.x);
    light += flash_light(to_flash(at), 220.0) * vec3(0.035, 0.06, 0.035);
    light += now.palette.firelight.rgb * local_light(at).z * 0.3;
    return finish(now.palette.bark.rgb * 0.6 + light * openness, cover(depth), in.clip.xy);
}
