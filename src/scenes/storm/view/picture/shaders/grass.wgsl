// Grass, reeds and flowers, with waves of wind running through them.

#import thunderhead::light::{now, sunward, local_light, flash_light, to_flash}
#import thunderhead::pixel::to_clip
#import thunderhead::stroke::{StrokeVertex, widen, coverage}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) edge: vec3<f32>,
    @location(1) colour: vec3<f32>,
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    let height = in.paint.x;
    let nearness = in.paint.y;
    let own = in.paint.z;
    var blade = widen(in, 0.0);
    let wave = sin(now.time * 2.6 - in.centre.x * 0.02 * sign(now.wind) + own * 2.0);
    blade.world.x += height * min(height / 16.0, 1.0) * (now.wind * 0.02 + wave * (0.03 + abs(now.wind) * 0.006));

    let at = in.centre.xy;
    let flash = flash_light(to_flash(at), 220.0);
    var light = now.palette.grass.rgb * (0.35 + 0.9 * own) + now.palette.sunlight.rgb * 0.03 * sunward(at.x) * own;
    light += flash * vec3(0.05, 0.09, 0.05) + now.palette.firelight.rgb * local_light(at).z * 0.5;
    let exposure = mix(0.5, saturate(height / 22.0) * (1.0 - 0.55 * nearness), saturate(8.0 * nearness));
    let petal = mix(now.palette.mists[2].rgb, now.palette.mists[0].rgb * 0.6, step(0.6, own)) + 0.2 * flash;
    let colour = mix(now.palette.bark.rgb * 0.6 + light * exposure, petal * (0.3 + 0.5 * own), in.paint.w);
    return Fragment(to_clip(blade.world), blade.edge, colour);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return vec4(in.colour, 1.0) * coverage(in.edge);
}
