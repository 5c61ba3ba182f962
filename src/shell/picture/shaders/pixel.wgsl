// What shaders need to know about pixels.
#define_import_path thunderhead::pixel

#import bevy_sprite::mesh2d_view_bindings::view

// Returns the size of one physical pixel, in world units.
fn pixel_size() -> f32 {
    return 2.0 / (view.clip_from_view[1][1] * view.viewport.w);
}

fn to_clip(world: vec3<f32>) -> vec4<f32> {
    return view.clip_from_world * vec4(world, 1.0);
}

// Hides banding with noise of about one 8-bit sRGB step (Jimenez's interleaved gradient noise).
fn dither(colour: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5;
    return colour + sqrt(max(colour.g, 0.0)) * noise * (2.6 / 255.0);
}
