// Shows a terrain's cache, and adds the light that changes too quickly to be cached.

#import thunderhead::light::{
    Sheet, sheet, now, baked_texel, coverage_of, facing_of, flash_light, to_flash, near_light, sudden_light, sunward,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Sheet {
    return sheet(instance, local);
}

@fragment
fn fragment(in: Sheet) -> @location(0) vec4<f32> {
    let cached = baked_texel(in.clip.xy);
#ifdef CACHEDSHORE
    // The shore is near enough for a fire to light it, so its cache holds only its own colours.
    let light = near_light(1.0, 0.85 * sunward(in.world.x)) + 0.7 * sudden_light(in.world, 0.0);
    return vec4(min(cached.rgb * light, vec3(1.0)), cached.a);
#else
    let way = to_flash(in.world);
    let turned = saturate(0.3 + 0.7 * facing_of(cached) * way.x / (abs(way.x) + 30.0));
    let coverage = coverage_of(cached);
    // What is pale under the sky is pale in a flash too, which keeps a forest's grain.
    let paleness = 0.5 * coverage + min(14.0 * cached.rgb, vec3(1.1));
    let flash = flash_light(way, 150.0) * (0.02 + 0.24 * turned * turned) * paleness;
    return vec4(min(cached.rgb + flash, vec3(1.0)), coverage);
#endif
}
