// A gradient over the whole window, wherever the camera looks.

#import thunderhead::pixel::dither

struct Backdrop {
    top: vec4<f32>,
    bottom: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> backdrop: Backdrop;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) across: vec2<f32>,
}

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    return Fragment(vec4(corner.xy, 0.0, 1.0), corner.xy);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let down = 0.5 - 0.5 * in.across.y;
    let glow = down * down * (1.0 - 0.35 * in.across.x * in.across.x);
    return vec4(dither(mix(backdrop.top.rgb, backdrop.bottom.rgb, glow), in.clip.xy), 1.0);
}
