// Shows the sky's cache, and adds the flash to it.

#import thunderhead::light::{sheet, baked_texel, flash_light, to_flash}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) flash: vec3<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let placed = sheet(instance, local);
    return Fragment(placed.clip, flash_light(to_flash(placed.world), 150.0));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let sky = baked_texel(in.clip.xy);
#ifdef SUDDEN
    return vec4(min(sky.rgb + in.flash * (0.05 + 0.85 * sky.a), vec3(1.0)), 1.0);
#else
    return vec4(sky.rgb, 1.0);
#endif
}
