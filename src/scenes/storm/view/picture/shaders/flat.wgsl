// The sky, the ground, the water and the clouds of a land with flat colours.

#import thunderhead::light::{Sheet, sheet, now, profile, cover}
#import thunderhead::pixel::to_clip
#import thunderhead::stroke::{StrokeVertex, widen, coverage}

#ifdef FLATCLOUD

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) edge: vec3<f32>,
}

@vertex
fn vertex(in: StrokeVertex) -> Fragment {
    let disc = widen(in, 0.0);
    return Fragment(to_clip(disc.world), disc.edge);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return now.paints.cloud * coverage(in.edge);
}

#else

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) local: vec3<f32>) -> Sheet {
    return sheet(instance, local);
}

@fragment
fn fragment(in: Sheet) -> @location(0) vec4<f32> {
#ifdef FLATSKY
    return now.paints.sky;
#else
    let depth = profile(in.world.x, 0.0).x + now.land.horizon - in.world.y;
#ifdef FLATRIDGE
    return now.paints.rock[0] * cover(depth);
#else
    return now.paints.water * cover(-depth);
#endif
#endif
}

#endif
