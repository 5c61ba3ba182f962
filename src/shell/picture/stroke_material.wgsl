// Draws strokes in the colours of their points.

#import thunderhead::pixel::to_clip
#import thunderhead::stroke::{StrokeVertex, widen, coverage}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tint: vec4<f32>;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) edge: vec3<f32>,
    @location(1) colour: vec4<f32>,
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    let widened = widen(in, 0.0);
    return Fragment(to_clip(widened.world), widened.edge, in.paint * tint);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return vec4(in.colour.rgb, in.colour.a * coverage(in.edge));
}
