// Gives the fractal explorer's canvas its colours and its glow, over the evening sky.

#import thunderhead::cover::{Fragment, cover}
#import thunderhead::palette::{GLOW, INDIGO, dusk}
#import thunderhead::pixel::dither
#import thunderhead::plain_sky::sky

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> glow_extent: vec4<f32>;
// Colour, its tint, light and body.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var inks: texture_2d<f32>;
// The square roots of colour and light, blurred a little and then much.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var glows: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var smoothly: sampler;

const LIGHT = vec3(0.95, 0.92, 1.0);

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    return cover(corner);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let place = 0.5 + 0.5 * in.across;
    let ink = textureLoad(inks, vec2<u32>(place * vec2<f32>(textureDimensions(inks))), 0);
    let root = textureSampleLevel(glows, smoothly, place * glow_extent.xy, 0.0);
    let glow = root * root;
    let hue = dusk(0.25 + 0.75 * place.y);

    let outside = sky(in.across) + hue * (0.07 * glow.x + 0.15 * glow.z + 0.6 * glow.w) + GLOW * (0.55 * glow.y);
    let body = INDIGO * 0.7 + hue * (0.015 + 2.2 * glow.y + 4.0 * glow.w);
    var colour = mix(outside, body, ink.w);
    colour = mix(colour, dusk(ink.y), ink.x);
    colour = mix(colour, LIGHT, ink.z);
    return vec4(dither(colour, in.clip.xy), 1.0);
}
