// Shows the backdrop above the horizon, and adds the flash to it.

#import thunderhead::light::{sheet, baked_texel, flash_light, to_flash}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // The flash's light in the air, and the side from which it comes.
    @location(0) flash: vec4<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let placed = sheet(instance, local);
    let way = to_flash(placed.world);
    return Fragment(placed.clip, vec4(flash_light(way, 150.0), way.x / (abs(way.x) + 30.0)));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let backdrop = baked_texel(in.clip.xy);
    let on_land = 0.035 + 0.17 * saturate(0.3 + 0.7 * (4.0 * backdrop.a - 1.0) * in.flash.a);
    let caught = select(on_land, 1.7 * backdrop.a - 0.8, backdrop.a > 0.5);
    return vec4(min(backdrop.rgb + in.flash.rgb * caught, vec3(1.0)), 1.0);
}
