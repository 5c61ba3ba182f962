// Places the corners of a material that covers the whole window.
#define_import_path thunderhead::cover

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // The place in the window, from -1 to 1 each way, with y up.
    @location(0) across: vec2<f32>,
}

fn cover(corner: vec3<f32>) -> Fragment {
    return Fragment(vec4(corner.xy, 0.0, 1.0), corner.xy);
}
