// Fireflies, which wander over the shore on a dry night, each with its own slow pulse.

#import thunderhead::light::{now, profile}
#import thunderhead::pixel::to_clip
#import thunderhead::stroke::StrokeVertex

const LIGHT = vec3(0.85, 1.0, 0.22);
const HALO = 8.0;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) corner: vec2<f32>,
    @location(1) light: f32,
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    let own = in.paint;
    let wander = sin(now.time * vec2(0.23, 0.37) * (0.6 + own.zy) + 60.0 * own.yx) * vec2(40.0, 16.0);
    let x = now.scenery.x + now.scenery.z * own.x + wander.x;
    let y = now.land.horizon + profile(x, 0.0).x - 25.0 + 120.0 * own.y * own.y + wander.y;
    let out_tonight = now.land.fireflies * (1.0 - now.daylight) * (1.0 - smoothstep(0.02, 0.2, now.rain));
    let light = smoothstep(0.1, 0.9, sin(now.time * (0.9 + own.z) + 90.0 * own.w)) * out_tonight;
    return Fragment(to_clip(vec3(vec2(x, y) + in.corner * HALO * step(0.01, light), 0.0)), in.corner, light);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let away = dot(in.corner, in.corner);
    return vec4(LIGHT * in.light * saturate(1.0 - away) * 1.6 / (1.0 + 70.0 * away), 0.0);
}
