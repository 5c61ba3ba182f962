// Strokes in their own colours, with an optional glow.

#import thunderhead::pixel::{pixel_size, to_clip}
#import thunderhead::stroke::{StrokeVertex, widen, beyond_edge, coverage}

struct Ink {
    tint: vec4<f32>,
    glow_reach: f32,
    glow: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> ink: Ink;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) edge: vec3<f32>,
    @location(1) colour: vec4<f32>,
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    let widened = widen(in, ink.glow_reach);
    return Fragment(to_clip(widened.world), widened.edge, in.paint * ink.tint);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let nearness = saturate(1.0 - beyond_edge(in.edge) * pixel_size() / max(ink.glow_reach, 1e-9));
    let glow = ink.glow * nearness * nearness * nearness;
    return vec4(in.colour.rgb, in.colour.a * mix(glow, 1.0, coverage(in.edge)));
}
