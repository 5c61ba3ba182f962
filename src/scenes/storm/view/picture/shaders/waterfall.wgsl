// A waterfall that swells with the rain, its spray, and its mirror image.
// `place.x` is in world units from the fall's middle, and `place.y` in its heights from its foot.

#import thunderhead::light::{sheet, now, noise, near_light, flash_light, to_flash}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) place: vec2<f32>,
    @location(1) colour: vec3<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Fragment {
    let placed = sheet(instance, local);
    let light = near_light(0.95, 0.5) + 0.15 * now.palette.mist.rgb + 0.5 * flash_light(to_flash(placed.world), 190.0);
    return Fragment(placed.clip, local.xy, min(light, vec3(0.9)));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let up = abs(in.place.y) * select(1.0, 1.3, in.place.y < 0.0);
    let ledges = noise(vec2(0.3, up * 0.3) + now.land.grain);
    let width = (3.0 + 5.0 * now.wetness) * (1.7 - 1.25 * up + 0.3 * ledges.y);
    let across = (in.place.x - 13.0 * ledges.x * up) / width;
    // The water speeds up as it falls.
    let rush = noise(vec2(across * 0.16, now.time * 0.2 - 0.8 * sqrt(1.02 - min(up, 1.0))));
    let stream = saturate(2.0 * (1.0 - abs(across) + 0.45 * rush.x)) * (0.62 + 0.4 * rush.y) * smoothstep(0.0, 0.06, 1.0 - up);
    let billows = noise(vec2(in.place.x / 260.0, up * 0.9 - now.time * 0.03)).z;
    let spray = saturate(1.0 - length(vec2(in.place.x / 56.0, up / (0.13 + 0.09 * now.wetness))));
    let opacity = saturate(stream + spray * spray * (1.0 + 0.7 * billows));
    return vec4(in.colour, 1.0) * opacity * select(0.9, 0.4 * saturate(1.0 + in.place.y / 0.3), in.place.y < 0.0);
}
