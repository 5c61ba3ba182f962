// Shows a terrain's cache, and adds the light that changes too quickly to be cached.

#import thunderhead::light::{
    sheet, baked_texel, coverage_of, facing_of, flash_light, to_flash, near_light, sudden_light, sunward,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec2<f32>,
#ifdef CACHEDSHORE
    @location(1) light: vec3<f32>,
#endif
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let placed = sheet(instance, local);
    var out: Fragment;
    out.clip = placed.clip;
    out.world = placed.world;
#ifdef CACHEDSHORE
    out.light = near_light(1.0, 0.85 * sunward(placed.world.x));
#endif
    return out;
}

#ifdef CACHEDSHORE

// The shore is near enough for a fire to light it, so its cache holds only its own colours.
@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let cached = baked_texel(in.clip.xy);
    var light = in.light;
#ifdef SUDDEN
    light += 0.7 * sudden_light(in.world, 0.0);
#endif
    return vec4(min(cached.rgb * light, vec3(1.0)), cached.a);
}

#else

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let cached = baked_texel(in.clip.xy);
    var colour = vec4(cached.rgb, coverage_of(cached));
#ifdef SUDDEN
    let way = to_flash(in.world);
    let turned = saturate(0.3 + 0.7 * facing_of(cached) * way.x / (abs(way.x) + 30.0));
    // What is pale under the sky is pale in a flash too, which keeps a forest's grain.
    let paleness = 0.5 * colour.a + min(14.0 * cached.rgb, vec3(1.1));
    let flash = flash_light(way, 150.0) * (0.02 + 0.24 * turned * turned) * paleness;
    colour = vec4(min(colour.rgb + flash, vec3(1.0)), colour.a);
#endif
    return colour;
}

#endif
